"""A Quarto project: `_quarto.yml`, its profiles, and any `_metadata.yml` on the way down."""

from collections.abc import Iterator

from brenner_lint import paths
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node
from brenner_lint.toolchains import model
from brenner_lint.toolchains.front_matter import config_in, metadata_files
from brenner_lint.toolchains.model import Context, Globs, ProjectConfig, settings_in

_PROJECT = ("_quarto.yml", "_quarto.yaml")
_METADATA = ("_metadata.yml", "_metadata.yaml")


def _settings_files(project: File, path: str, context: Context) -> Iterator[File]:
    folder = paths.parent(project.path)
    above = context.project_files(paths.parent(path))
    profiles = context.children(folder, r"_quarto-.*\.ya?ml")
    metadata = (
        name for name in above if paths.name(name) in _METADATA and paths.within(name, folder)
    )
    for name in (project.path, *profiles, *metadata):
        if file := context.lasting_file(name):
            yield file
            yield from metadata_files(settings_in(file), paths.parent(name), context)


def _config_in(file: File) -> ProjectConfig:
    settings = settings_in(file)
    prefixes = [kind["key"].text or "" for kind in settings["crossref"]["custom"].items()]
    return config_in(settings, *paths.ancestors(file.path))._replace(label_prefixes=prefixes)


def _chapters(listed: Node) -> Iterator[str]:
    if listed.text:
        yield listed.text
    for inner in listed.items() or listed.members():
        yield from _chapters(inner)


def _chapters_in(file: File) -> set[str]:
    book = settings_in(file)["book"]
    parts = (book[key] for key in ("chapters", "appendices", "references"))
    return {paths.join("", chapter) for part in parts for chapter in _chapters(part)}


def _rendered_by(file: File) -> Globs:
    return Globs(settings_in(file)["project"]["render"].texts(), "")


def _is_rendered(path: str, folder: str, files: list[File]) -> bool:
    inner = model.path_within(path, folder)
    if books := list(filter(None, (file.once(_chapters_in) for file in files))):
        return any(inner in chapters for chapters in books)
    if lists := [globs for file in files if not (globs := file.once(_rendered_by)).is_empty]:
        return any(globs.has_page(inner) for globs in lists)
    return not model.is_hidden(path, folder)


def project_config(path: str, context: Context) -> ProjectConfig | None:
    if (project := model.nearest(_PROJECT, path, context)) is None:
        return None
    folder, files = paths.parent(project.path), list(_settings_files(project, path, context))
    config = ProjectConfig()
    for file in files:
        config = config.joined(file.once(_config_in))
    return config if _is_rendered(path, folder, files) else None

"""A Quarto project: `_quarto.yml`, its profiles, and any `_metadata.yml` on the way down."""

from collections.abc import Iterator

from brenner_lint import paths
from brenner_lint.formats.document import Context
from brenner_lint.sources.libraries.csl import entries_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node
from brenner_lint.toolchains import model
from brenner_lint.toolchains.including import includers
from brenner_lint.toolchains.model import ProjectConfig, libraries_in, settings_in

_PROJECT = ("_quarto.yml", "_quarto.yaml")
_METADATA = ("_metadata.yml", "_metadata.yaml")


def _settings_files(project: File, path: str, context: Context) -> Iterator[File]:
    folder = paths.parent(project.path)
    above = context.project_files(paths.parent(path))
    profiles = (
        name for name in context.children(folder) if paths.name(name).startswith("_quarto-")
    )
    metadata = (
        name for name in above if paths.name(name) in _METADATA and paths.within(name, folder)
    )
    for name in (project.path, *profiles, *metadata):
        if paths.suffix(name) in (".yml", ".yaml") and (file := context.lasting_file(name)):
            yield file
            extras = (
                paths.join(paths.parent(name), extra)
                for extra in settings_in(file)["metadata-files"].texts()
            )
            yield from filter(None, map(context.lasting_file, extras))


def _setup_in(file: File, folder: str) -> ProjectConfig:
    settings = settings_in(file)
    owners = [settings, settings["book"], *settings["format"].members()]
    starts = paths.parent(file.path), folder
    return ProjectConfig(
        libraries=[
            found for owner in owners for found in libraries_in(owner["bibliography"], *starts)
        ],
        entries=entries_in(settings["references"]),
        inputs=[file.path],
        label_prefixes=[kind["key"].text or "" for kind in settings["crossref"]["custom"].items()],
    )


def _chapters(listed: Node) -> Iterator[str]:
    if listed.text:
        yield listed.text
    for inner in listed.items() or listed.members():
        yield from _chapters(inner)


def _is_rendered(path: str, folder: str, every: list[Node]) -> bool:
    parts = (
        settings["book"][key]
        for settings in every
        for key in ("chapters", "appendices", "references")
    )
    if chapters := [chapter for part in parts for chapter in _chapters(part)]:
        return any(paths.join(folder, chapter) == path for chapter in chapters)
    globs = [glob for settings in every for glob in settings["project"]["render"].texts()]
    return model.matches(globs, path, folder) if globs else not model.is_hidden(path, folder)


def setup(path: str, context: Context) -> ProjectConfig | None:
    if (project := model.nearest(_PROJECT, path, context)) is None:
        return None
    folder, files = paths.parent(project.path), list(_settings_files(project, path, context))
    found = ProjectConfig()
    for file in files:
        found = found.joined(_setup_in(file, folder))
    if not found.has_library:
        return found

    def is_rendered(other: str) -> bool:
        return _is_rendered(other, folder, [settings_in(file) for file in files])

    if is_rendered(path):
        return found
    wholes = includers(path, folder, is_rendered, context)
    return (
        found.joined(ProjectConfig(inputs=wholes)) if wholes else ProjectConfig(inputs=found.inputs)
    )

"""A project of the MyST engine, which takes every `.bib` in it unless `myst.yml` lists some."""

from brenner_lint import paths
from brenner_lint.formats.document import Context
from brenner_lint.syntax.file import File
from brenner_lint.toolchains import model
from brenner_lint.toolchains.model import (
    Dialect,
    NamedLibrary,
    ProjectConfig,
    libraries_in,
    settings_in,
)


def _paths(files: list[File]) -> list[str]:
    return [file.path for file in files]


def setup(path: str, context: Context) -> ProjectConfig | None:
    project = model.nearest(("myst.yml",), path, context)
    if project is None or paths.suffix(path) not in (".md", ".ipynb"):
        return None
    folder, settings = paths.parent(project.path), settings_in(project)["project"]
    entries = settings["toc"].objects()
    contents = [
        name for entry in entries for key in ("file", "pattern") if (name := entry[key].text)
    ]
    is_listed = model.matches(
        [glob for name in contents for glob in (name, f"{name}.*")], path, folder
    )
    is_rendered = is_listed if contents else not model.is_hidden(path, folder)
    if not is_rendered or model.matches(settings["exclude"].texts(), path, folder):
        return None
    libraries = libraries_in(settings["bibliography"], folder) or [
        NamedLibrary(found, [found], settings)
        for found in context.of_files(_paths, folder, (".bib",))
        if not model.is_hidden(found, folder)
    ]
    return ProjectConfig(Dialect.MYST, libraries, inputs=[project.path])

"""A project of the MyST engine, which takes every `.bib` in it unless `myst.yml` lists some."""

import re
from functools import partial

from brenner_lint import paths
from brenner_lint.syntax.file import File
from brenner_lint.toolchains import model
from brenner_lint.toolchains.model import (
    Context,
    Dialect,
    Globs,
    Labels,
    NamedLibrary,
    ProjectConfig,
    libraries_in,
    settings_in,
)

_PAGES = (".md", ".markdown", ".ipynb")
# In a notebook each line stands in a JSON string.
_LABEL = re.compile(
    r"""\(([^()\s]+)\)=|\b(?:label|name):[ ]+["']?([^\s"'\\]+)"""
    r"""|\{#([^\s{}]+)|\\label\{([^{}]+)|\$\$[ ]*\(([^()\s]+)\)"""
)
_HEADING = re.compile(r'(?m)^(?:\s*")?#+ ([^\n\\"]+)')


def _paths(folder: str, files: list[File]) -> list[str]:
    return [file.path for file in files if not model.is_hidden(file.path, folder)]


def _contents(project: File) -> Globs:
    entries = settings_in(project)["project"]["toc"].objects()
    names = (entry[key].text for entry in entries for key in ("file", "pattern"))
    return Globs(filter(None, names), paths.parent(project.path))


def _labels(folder: str, files: list[File]) -> Labels:
    names = {"".join(label).casefold() for file in files for label in _LABEL.findall(file.preview)}
    headings = (heading for file in files for heading in _HEADING.findall(file.preview))
    return Labels(
        names | {re.sub(r"\W+", "-", heading.casefold()).strip("-") for heading in headings}
    )


def project_config(path: str, context: Context) -> ProjectConfig | None:
    project = model.nearest(("myst.yml",), path, context)
    if project is None or paths.suffix(path) not in _PAGES:
        return None
    folder, settings = paths.parent(project.path), settings_in(project)["project"]
    contents = project.once(_contents)
    is_rendered = (
        not model.is_hidden(path, folder) if contents.is_empty else contents.has_page(path)
    )
    if not is_rendered or path in Globs(settings["exclude"].texts(), folder):
        return None
    libraries = libraries_in(settings["bibliography"], folder) or [
        NamedLibrary(name, [name], settings) for name in context.of_files(_paths, folder, (".bib",))
    ]
    return ProjectConfig(
        Dialect.MYST, libraries, labels=partial(context.of_files, _labels, folder, _PAGES)
    )

"""A Manubot manuscript, which cites by identifier, or by an alias that any of its files defines."""

import re
from collections.abc import Iterator

from brenner_lint import paths
from brenner_lint.sources.libraries.entry import Entry, EntryField
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Text
from brenner_lint.toolchains.model import (
    Context,
    Dialect,
    NamedLibrary,
    ProjectConfig,
    is_about_the_project,
)

_ALIAS = re.compile(r"(?m)^\[@([^\]\s]+)\]:[ \t]*(\S+)")
_TAG = re.compile(r"(?m)^([^\t\n]+)\t(\S+)")
_TAGS = "citation-tags.tsv"


def _aliases_in(file: File) -> Iterator[Entry]:
    text, is_table = Text(file.path, file.preview), paths.name(file.path) == _TAGS
    for match in (_TAG if is_table else _ALIAS).finditer(text.value):
        target = EntryField(match[2].removeprefix("url:"), (text.span(*match.span(2))))
        key = f"tag:{match[1]}" if is_table else match[1]
        yield Entry(key, (text.span(*match.span(1))), {"url": target})


def _aliases(folder: str, files: list[File]) -> ProjectConfig:
    entries = [entry for file in files for entry in _aliases_in(file)]
    return ProjectConfig(Dialect.MANUBOT, entries=entries)


def project_config(path: str, context: Context) -> ProjectConfig | None:
    folder = paths.parent(path)
    metadata = paths.child(folder, "metadata.yaml")
    is_content = (
        paths.name(folder) == "content" and path.endswith(".md") and not is_about_the_project(path)
    )
    if not is_content or metadata not in context.project_files(folder):
        return None
    names = context.children(folder, r"manual-references.*\.(?:json|ya?ml|bib)")
    manual = [NamedLibrary(name, [name], None) for name in names]
    aliases = context.of_files(_aliases, folder, (".md", ".tsv"))
    return aliases._replace(libraries=manual)

"""A Manubot manuscript, which cites by identifier, or by an alias that any of its files defines."""

import re
from collections.abc import Iterator

from brenner_lint import paths
from brenner_lint.formats import library
from brenner_lint.formats.document import Surroundings
from brenner_lint.formats.projects.model import Dialect, NamedLibrary, Setup
from brenner_lint.sources.libraries.entry import At, Entry, Field
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Text

_ALIAS = re.compile(r"(?m)^\[@([^\]\s]+)\]:[ \t]*(\S+)")
_TAG = re.compile(r"(?m)^([^\t\n]+)\t(\S+)")
_TAGS = "citation-tags.tsv"


def _aliases_in(file: File) -> Iterator[Entry]:
    text, is_table = Text(file.path, file.preview), paths.name(file.path) == _TAGS
    for found in (_TAG if is_table else _ALIAS).finditer(text.value):
        target = Field(found[2].removeprefix("url:"), At(text.span(*found.span(2))))
        key = f"tag:{found[1]}" if is_table else found[1]
        yield Entry(key, At(text.span(*found.span(1))), {"url": target})


def _aliases(files: list[File]) -> Setup:
    entries = [entry for file in files for entry in _aliases_in(file)]
    return Setup(Dialect.MANUBOT, entries=entries, inputs=[file.path for file in files])


def setup(path: str, surroundings: Surroundings) -> Setup | None:
    folder = paths.parent(path)
    metadata = paths.child(folder, "metadata.yaml")
    is_content = paths.name(folder) == "content" and path.endswith(".md")
    if not is_content or metadata not in surroundings.project_files(folder):
        return None
    manual = [
        NamedLibrary(name, [name], None)
        for name in surroundings.children(folder)
        if paths.name(name).startswith("manual-references") and name.endswith(library.SUFFIXES)
    ]
    aliases = surroundings.of_files(_aliases, folder, (".md", ".tsv"))
    return Setup(libraries=manual, inputs=[metadata, paths.child(folder, _TAGS)]).joined(aliases)

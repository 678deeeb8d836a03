"""Which module reads which kind of file. Each is imported only when a file needs it.

A module that reads copies has `views(file)`, which yields each way to read the text, the quickest
first. One that reads documents has `read(file)` and `suppressions(file)`, and where it
applies `front_matter(file, wanted)` and `part_of(file, offset)`. All raise `Unreadable`.
"""

import importlib
import re
from collections.abc import Iterator
from functools import cache
from types import ModuleType

from brenner_lint.prose.model import Prose, Suppression
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Place, Span

COPIES = {
    **dict.fromkeys([".txt", ".text"], "plain"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    ".pdf": "pdf",
    **dict.fromkeys([".xml", ".nxml"], "jats"),
    ".docx": "docx",
    ".epub": "epub",
    **dict.fromkeys([".vtt", ".srt"], "captions"),
}
DOCUMENTS = {
    **dict.fromkeys([".md", ".qmd", ".rmd"], "markdown"),
    ".ipynb": "notebook",
    ".tex": "latex",
}


@cache
def _module(name: str) -> ModuleType:
    return importlib.import_module(f"brenner_lint.prose.{name}")


def _reader_of(document: File) -> ModuleType:
    return _module(DOCUMENTS.get(document.suffix, "markdown"))


def views_of(copy: File) -> Iterator[Prose]:
    """A source that is named by its path may have any suffix, and is then plain text."""
    views: Iterator[Prose] = _module(COPIES.get(copy.suffix, "plain")).views(copy)
    return views


def prose_of(document: File) -> Prose:
    if Prose not in document.documents:
        document.documents[Prose] = _reader_of(document).read(document)
    prose: Prose = document.documents[Prose]
    return prose


def suppressions_of(document: File) -> list[Suppression]:
    if document.suffix not in DOCUMENTS or "brenner-lint" not in document.preview:
        return []
    return list(_reader_of(document).suppressions(document))


def front_matter_of(document: File, wanted: re.Pattern[str]) -> Node | None:
    """Only front matter in which a pattern is found is parsed: others' files must stay silent."""
    read = getattr(_reader_of(document), "front_matter", None)
    return read(document, wanted) if read else None


def part_of(document: File, place: Span | Place) -> str | None:
    """What an author calls the part that a place lies in, where a line number is of little help."""
    if (
        document.suffix not in DOCUMENTS
        or isinstance(place, Place)
        or place.text.path != document.path
    ):
        return None
    name = getattr(_reader_of(document), "part_of", None)
    return name(document, place.start) if name else None

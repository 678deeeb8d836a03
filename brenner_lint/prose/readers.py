"""Which module reads which kind of file. Each is imported only when a file needs it.

A module that reads copies has `views(file)`, which yields each way to read the text, the quickest
first. One that reads documents has `read(file)` and `suppressions(file)`. All raise `Unreadable`.
"""

import importlib
from collections.abc import Iterator
from types import ModuleType

from brenner_lint.prose.model import Prose, Suppression
from brenner_lint.syntax.file import File

COPIES = {
    **dict.fromkeys([".txt", ".text"], "plain"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    ".pdf": "pdf",
}
DOCUMENTS = {
    ".md": "markdown",
}


def _module(name: str) -> ModuleType:
    return importlib.import_module(f"brenner_lint.prose.{name}")


def views_of(copy: File) -> Iterator[Prose]:
    """A source that is named by its path may have any suffix, and is then plain text."""
    views: Iterator[Prose] = _module(COPIES.get(copy.suffix, "plain")).views(copy)
    return views


def prose_of(document: File) -> Prose:
    if Prose not in document.documents:
        document.documents[Prose] = _module(DOCUMENTS.get(document.suffix, "markdown")).read(
            document
        )
    prose: Prose = document.documents[Prose]
    return prose


def suppressions_of(document: File) -> list[Suppression]:
    if document.suffix not in DOCUMENTS or "brenner-lint" not in document.preview:
        return []
    return list(_module(DOCUMENTS[document.suffix]).suppressions(document))

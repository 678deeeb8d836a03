"""Which module reads which kind of copy. Each is imported only when a file needs it.

It has `views(file)`, which yields each way to read the text, the quickest first, or raises
`Unreadable`.
"""

import importlib
from collections.abc import Iterator

from brenner_lint import limits
from brenner_lint.prose.model import Prose
from brenner_lint.syntax.file import File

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


def limit_of_copy(suffix: str) -> int:
    is_packed = suffix in (".docx", ".epub")
    return (
        limits.SOURCE_PDF_BYTES
        if suffix == ".pdf"
        else limits.ARCHIVE_BYTES
        if is_packed
        else limits.SOURCE_TEXT_BYTES
    )


def views_of(copy: File) -> Iterator[Prose]:
    """A source that is named by its path may have any suffix, and is then plain text."""
    reader = importlib.import_module(f"brenner_lint.prose.{COPIES.get(copy.suffix, 'plain')}")
    views: Iterator[Prose] = reader.views(copy)
    return views

"""The text layer of a PDF."""

import re
from collections.abc import Iterator
from itertools import accumulate

from brenner_lint import limits
from brenner_lint.prose.model import Parts, Prose
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Place, Unreadable


def _pages(file: File) -> list[str]:
    def refusal(message: str) -> Unreadable:
        return Unreadable(Cause.SYNTAX, Place(file.path), message)

    try:
        import pypdfium2
    except ImportError:
        raise refusal("reading PDF needs brenner-lint's pdf extra") from None
    content = file.content(limits.SOURCE_PDF_BYTES)
    file.blob.forget()
    try:
        with pypdfium2.PdfDocument(content) as document:
            pages = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError:
        raise refusal("the PDF is damaged or needs a password") from None
    if not any(page.strip() for page in pages):
        raise refusal("the PDF is a scan with no text")
    # PDFium marks a hyphen at the end of a line with a character of its own.
    return [re.sub(r"[\ufffe\x02](?:\r\n)?", "-\n", page).replace("\r\n", "\n") for page in pages]


def views(file: File) -> Iterator[Prose]:
    pages = [f"{page}\n" for page in _pages(file)]
    starts = [0, *accumulate(map(len, pages[:-1]))]
    names = [f"page {number}" for number in range(1, len(pages) + 1)]
    yield Prose("".join(pages), Parts(file.path, starts, names))

"""The text layer of a PDF."""

from collections.abc import Iterator

from brenner_lint import limits
from brenner_lint.prose import pdf_layout
from brenner_lint.prose.builder import in_parts
from brenner_lint.prose.model import Prose
from brenner_lint.prose.pdf_pages import pages_of
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Place, Unreadable


def views(file: File) -> Iterator[Prose]:
    """In the order in which it is stored, and then with its flows of text apart."""
    pages = pages_of(file.content(limits.SOURCE_PDF_BYTES))
    file.blob.forget()
    if pages is None:
        raise Unreadable(Cause.SYNTAX, Place(file.path), "the PDF is damaged or needs a password")
    if not (stored := pdf_layout.lines_of(pages)):
        raise Unreadable(Cause.SYNTAX, Place(file.path), "the PDF is a scan with no text")
    body = pdf_layout.without_furniture(stored)
    # Fewer than this are a paper's figures.
    is_scanned = 3 * sum(page.is_picture for page in pages) >= len(pages)
    for lines in (body, pdf_layout.in_flows(body)):
        pieces = ((f"page {line.page}", f"{line.text}\n") for line in lines)
        yield in_parts(file.path, pieces, is_partial=is_scanned)

"""The text layer of a PDF."""

import re
from collections.abc import Iterator

from brenner_lint import limits
from brenner_lint.prose import pdf_layout
from brenner_lint.prose.builder import in_parts
from brenner_lint.prose.extracted import Paragraph, assembled
from brenner_lint.prose.model import Prose
from brenner_lint.prose.pdf_joining import Joiner, in_paragraphs, in_rows
from brenner_lint.prose.pdf_layout import Line
from brenner_lint.prose.pdf_pages import Page, pages_of
from brenner_lint.prose.pdf_references import reference_list
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Place, Unreadable

_TITLE = Paragraph("References", level=1)  # for the list, whatever heading the journal gave it
_LINKS = (
    r"(?i)\[?\b(?:CrossRef|PubMed(?: Abstract)?(?!:)|Google Scholar)\]|"
    r"(?:PubMed Abstract|(?:Publisher|Free) Full Text|Reference Source)(?: \|)?"
)


def _pages_and_lines(file: File) -> tuple[list[Page], list[Line]]:
    pages = pages_of(file.content(limits.SOURCE_PDF_BYTES))
    file.blob.forget()
    if pages is None:
        fault = "is damaged or needs a password" if file.blob.size else "is empty"
        raise Unreadable(Cause.SYNTAX, Place(file.path), f"the PDF {fault}")
    if not (lines := pdf_layout.lines_of(pages)):
        raise Unreadable(Cause.SYNTAX, Place(file.path), "the PDF is a scan with no text")
    return pages, lines


def views(file: File) -> Iterator[Prose]:
    """In the order in which it is stored, and then with its flows of text apart."""
    pages, stored = _pages_and_lines(file)
    body = pdf_layout.without_running_heads(pdf_layout.without_line_numbers(stored))
    # Fewer than this are a paper's figures.
    is_scanned = 3 * sum(page.is_picture for page in pages) >= len(pages)
    for lines in (body, pdf_layout.in_flows(body)):
        pieces = ((f"page {line.page}", f"{line.text}\n") for line in lines)
        yield in_parts(file.path, pieces, is_partial=is_scanned)


def _as_printed(stored: list[Line]) -> list[Line]:
    """The numbers of a reference list count up as line numbers do, but only on a few pages."""
    unnumbered = pdf_layout.without_line_numbers(stored)
    numbered_pages = {line.page for line in set(stored).difference(unnumbered)}
    has_line_numbers = 2 * sum(line.page in numbered_pages for line in stored) > len(stored)
    return in_rows(pdf_layout.without_running_heads(unnumbered if has_line_numbers else stored))


def _paragraphs(file: File) -> list[Paragraph]:
    pages, stored = _pages_and_lines(file)
    if all(page.is_picture for page in pages):
        raise Unreadable(Cause.SYNTAX, Place(file.path), "the PDF is a scan with no text")
    lines = _as_printed(stored)
    entries, joiner = reference_list(lines), Joiner(lines)
    listed = {row for entry in entries for row in entry.rows}
    body = pdf_layout.in_flows([line for row, line in enumerate(lines) if row not in listed])
    paragraphs = [joiner.paragraph(own) for own in in_paragraphs(body)]
    paragraphs += [_TITLE] if entries else []
    for rows, number, label_length in entries:
        first, *rest = (lines[row] for row in rows)
        label = "" if number is None else f"[{number}] "
        own = [first._replace(text=label + first.text[label_length:].lstrip()), *rest]
        own = [line._replace(text=re.sub(_LINKS, "", line.text).strip()) for line in own]
        paragraphs.append(joiner.paragraph([line for line in own if line.text]))
    return paragraphs


def read(file: File) -> Prose:
    """As a manuscript: its paragraphs, and last its reference list, with each entry on one line."""
    paragraphs = file.cached("manuscript", lambda: _paragraphs(file))
    return assembled(file.path, map(Paragraph._make, paragraphs))

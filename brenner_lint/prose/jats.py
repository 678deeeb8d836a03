"""An article in JATS XML, as PubMed Central and publishers give it."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from brenner_lint import limits
from brenner_lint.matching.signs import GARBLED
from brenner_lint.prose.builder import in_parts, raised
from brenner_lint.prose.formulas import on_one_line
from brenner_lint.prose.html_names import INLINE_TAGS
from brenner_lint.prose.model import Prose
from brenner_lint.syntax.file import File
from brenner_lint.syntax.xml import read_xml, text_in

_INLINE = INLINE_TAGS | {
    *("italic", "bold", "sc", "underline", "overline", "monospace", "roman", "sans-serif", "xref"),
    *("ext-link", "uri", "email", "named-content", "styled-content", "abbrev", "inline-formula"),
    *("alternatives", "strike", "chem-struct"),
}
# These may interrupt a sentence in the file, though never on the page.
_FLOATING = {"fig", "table-wrap", "fn", "boxed-text", "supplementary-material"}
_UNSEEN = {"journal-meta", "processing-meta", "target", "index-term"}
_PICTURES = {"inline-graphic", "private-char", "tex-math"}  # of a sign or a formula
_FORMULAS = {"alternatives", "inline-formula", "disp-formula"}
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:p\w*\W*)?[0-9ivxl]+\W*")


def _write(element: Element, pieces: list[str], floats: list[Element]) -> None:
    if element.tag == "ref-list" and element.find("title") is None:
        pieces.append("References\n")
    pieces += filter(None, [element.text])
    for child in element:
        if child.tag in _FLOATING:
            floats.append(child)
        elif child.tag == "math":
            pieces.append(on_one_line(child))
        elif child.tag in _PICTURES:
            is_alternative = element.tag in _FORMULAS and element.find("math") is not None
            pieces += [] if is_alternative or pieces[-1] == GARBLED else [GARBLED]
        elif child.tag == "target" and not _PAGE_NUMBER.fullmatch(text_in(child)):
            _write(child, pieces, floats)
        elif child.tag == "sup":
            pieces.append(raised(text_in(child), pieces[-1]))
        elif child.tag in _INLINE:
            _write(child, pieces, floats)
        elif child.tag not in _UNSEEN:
            pieces.append("\n")
            _write(child, pieces, floats)
            pieces.append("\n")
        pieces += filter(None, [child.tail])


def words_in(element: Element) -> str:
    pieces, pending = ["\n"], [element]
    for part in pending:
        _write(part, pieces, pending)
        pieces.append("\n")
    return "".join(pieces)


def _sections(element: Element) -> Iterator[tuple[str, str]]:
    if element.tag in ("pmc-articleset", "article", "body") and not (element.text or "").strip():
        for child in element:
            yield from _sections(child)
            if child.tail and not child.tail.isspace():
                yield "the text", child.tail
    elif element.tag not in _UNSEEN:
        title = text_in(element.find("title")) if element.tag == "sec" else ""
        yield f'section "{title[:60]}"' if title else "the text", words_in(element)


def views(file: File) -> Iterator[Prose]:
    root = read_xml(file.path, file.content(limits.SOURCE_TEXT_BYTES))
    yield in_parts(file.path, _sections(root))

"""An article in JATS XML, as PubMed Central and publishers give it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from brenner_lint import limits
from brenner_lint.prose.builder import in_parts, raised
from brenner_lint.prose.html import INLINE_TAGS
from brenner_lint.prose.model import Prose
from brenner_lint.syntax.file import File
from brenner_lint.syntax.xml import read_xml, text_in

_INLINE = INLINE_TAGS | {
    *("italic", "bold", "sc", "underline", "overline", "monospace", "roman", "sans-serif", "xref"),
    *("ext-link", "uri", "email", "named-content", "styled-content", "abbrev", "inline-formula"),
    *("alternatives", "math", "mrow", "mi", "mn", "mo", "mtext", "msub", "msup", "semantics"),
}
# These may interrupt a sentence in the file, though never on the page.
_FLOATING = {"fig", "table-wrap", "fn", "boxed-text", "supplementary-material"}
_UNSEEN = {"tex-math", "annotation", "journal-meta", "processing-meta"}


def _write(element: Element, pieces: list[str], floats: list[Element]) -> None:
    pieces += filter(None, [element.text])
    for index, child in enumerate(element):
        if child.tag in _FLOATING:
            floats.append(child)
        elif child.tag == "sup" or (element.tag == "msup" and index):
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

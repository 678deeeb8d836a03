"""A saved web page."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree.ElementTree import Element

from brenner_lint import limits
from brenner_lint.matching.signs import GARBLED
from brenner_lint.prose.builder import raised
from brenner_lint.prose.formulas import on_one_line
from brenner_lint.prose.html_names import INLINE_TAGS, with_short_references
from brenner_lint.prose.model import Parts, Prose
from brenner_lint.prose.symbol_font import as_shown
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import decode_page
from brenner_lint.syntax.yaml import front_matter

_UNSEEN = {"script", "style", "template", "noscript"}
_VOID = {"br", "hr", "img", "wbr", "input", "meta", "link"}
# In `epub:type`, `role` or `class`. KaTeX draws a formula a second time, beside its MathML.
_MARKER = re.compile(
    r"(?i)(?<!\S)(?:(?:doc-)?(?:page-?break|noteref)|page-?(?:num(?:ber)?|no)|katex-html)(?!\S)"
)
_LONGEST_MARKER = 12

Attributes = list[tuple[str, str | None]]


class _Stretch(NamedTuple):
    """An open element whose text is changed when it ends."""

    tag: str
    depth: int  # among the open elements of that name
    start: int  # its first piece
    change: Callable[[str, str], str]  # of its text and the text before it


def _without_marker(text: str, before: str) -> str:
    """Some books put the words of a whole page in the element that marks its start."""
    return text if len(text.strip()) > _LONGEST_MARKER else " " * (text != text.strip())


def _change_for(tag: str, attributes: Attributes) -> Callable[[str, str], str] | None:
    kinds = " ".join(
        value or "" for name, value in attributes if name in ("epub:type", "role", "class")
    )
    if marker := _MARKER.search(kinds):
        return (lambda *_: "") if marker[0] == "katex-html" else _without_marker
    if tag in ("font", "span") and attributes:
        given = dict(attributes)
        styled = re.search(r"font-family:\W*([\w ]+)", given.get("style") or "")
        if font := given.get("face") or (styled and styled[1].strip()):
            return lambda text, _: as_shown(text, font)
    return raised if tag == "sup" else None


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces = ["\n"]
        self._unseen = 0
        self._depths: Counter[str] = Counter()
        self._stretches: list[_Stretch] = []
        self._formula: list[Element] = []  # its open elements

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        tag = tag.rpartition(":")[2]
        if self._formula or tag == "math":
            self._open_in_formula(Element(tag, {name: value or "" for name, value in attrs}))
        elif tag in _UNSEEN:
            self._unseen += 1
        elif tag == "img" and not self.pieces[-1].endswith("\n"):
            self.handle_data(GARBLED)  # within a line it may be a picture of a sign
        else:
            self._depths[tag] += 1
            if tag not in INLINE_TAGS:
                self.pieces.append("\n")
            change = None if tag in _VOID else _change_for(tag, attrs)
            if change and len(self._stretches) < limits.XML_NESTING:
                self._stretches.append(_Stretch(tag, self._depths[tag], len(self.pieces), change))

    def _open_in_formula(self, element: Element) -> None:
        if self._formula:
            self._formula[-1].append(element)
        if len(self._formula) < limits.XML_NESTING:
            self._formula.append(element)

    def _close_in_formula(self, tag: str) -> None:
        """The end of something outside it ends a formula that was left open."""
        whole = self._formula[0]
        while self._formula and self._formula.pop().tag != tag:
            pass
        if not self._formula:
            self.handle_data(on_one_line(whole))

    def handle_endtag(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if self._formula:
            self._close_in_formula(tag)
        elif tag in _UNSEEN:
            self._unseen = max(self._unseen - 1, 0)
        elif tag not in _VOID:
            if self._stretches and self._stretches[-1][:2] == (tag, self._depths[tag]):
                _, _, start, change = self._stretches.pop()
                text = change("".join(self.pieces[start:]), self.pieces[start - 1])
                self.pieces[start:] = filter(None, [text])
            self._depths[tag] -= 1
            if tag not in INLINE_TAGS:
                self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if self._formula:
            self._formula[-1].text = (self._formula[-1].text or "") + data
        elif not self._unseen:
            self.pieces.append(data)


def words_of(source: str) -> str:
    # Browsers take a stray "<![" for a comment. The parser raises an error, unless it is spaced.
    source = re.sub(r"<!\[(?!CDATA\[)", "<! [", source)
    page = _Page()
    page.feed(with_short_references(source))
    page.close()
    return "".join(page.pieces[1:])


def views(file: File) -> Iterator[Prose]:
    source = decode_page(file.content(limits.SOURCE_TEXT_BYTES))
    head = front_matter(source)
    yield Prose(words_of(source[head.end() if head else 0 :]), Parts(file.path))

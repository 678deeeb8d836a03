"""A saved web page."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree.ElementTree import Element

from brenner_lint import limits
from brenner_lint.matching.signs import GARBLED
from brenner_lint.prose.builder import raised, underlined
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
# What stands inside a sentence, and is no part of it: a reading aid, a deletion or a side note.
_ASIDE_TAGS = {"rt", "rp", "del", "s", "strike"}
_ASIDE = re.compile(
    r"(?i)(?:side|margin|foot)-?note|tooltip|sr-only|visually-?hidden|screen-reader|display:\s*none"
)

Attributes = list[tuple[str, str | None]]


class _Stretch(NamedTuple):
    """An open element whose text is changed when it ends."""

    tag: str
    depth: int  # among the open elements of that name
    start: int  # its first piece
    change: Callable[[str, str], str]  # of its text and the text before it


def _left_out(text: str, before: str) -> str:
    return ""


def _without_marker(text: str, before: str) -> str:
    """Some books put the words of a whole page in the element that marks its start."""
    return text if len(text.strip()) > _LONGEST_MARKER else " " * (text != text.strip())


def _change_for(tag: str, attributes: Attributes) -> Callable[[str, str], str] | None:
    kinds = " ".join(
        value or "" for name, value in attributes if name in ("epub:type", "role", "class")
    )
    if marker := _MARKER.search(kinds):
        return _left_out if marker[0] == "katex-html" else _without_marker
    if tag in ("font", "span") and attributes:
        given = dict(attributes)
        styled = re.search(r"font-family:\W*([\w ]+)", given.get("style") or "")
        if font := given.get("face") or (styled and styled[1].strip()):
            return lambda text, _: as_shown(text, font)
    if tag == "u":
        return lambda text, _: underlined(text)
    return raised if tag == "sup" else None


def _is_aside(tag: str, attributes: Attributes) -> bool:
    is_set_aside = (
        name == "hidden" or (name in ("class", "style") and _ASIDE.search(value or ""))
        for name, value in attributes
    )
    return tag in _ASIDE_TAGS or (tag in INLINE_TAGS and any(is_set_aside))


class _Page(HTMLParser):
    def __init__(self, source: str, *, keeps_asides: bool) -> None:
        super().__init__()
        self.has_asides = False
        self._keeps_asides = keeps_asides
        self.pieces = ["\n"]
        self._unseen = 0
        self._depths: Counter[str] = Counter()
        self._stretches: list[_Stretch] = []
        self._formula: list[Element] = []  # its open elements
        # Browsers take a stray "<![" for a comment. The parser fails on it, unless it is spaced.
        self.feed(with_short_references(re.sub(r"<!\[(?!CDATA\[)", "<! [", source)))
        self.close()

    @property
    def words(self) -> str:
        return "".join(self.pieces[1:])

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
            if _is_aside(tag, attrs):
                self.has_asides = True
                change = change if self._keeps_asides else _left_out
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
    return _Page(source, keeps_asides=True).words


def readings(sources: Sequence[str]) -> Iterator[list[str]]:
    """All the words of each page, since a note may be quoted too. Then without their asides."""
    pages = [_Page(source, keeps_asides=True) for source in sources]
    yield [page.words for page in pages]
    if any(page.has_asides for page in pages):
        yield [_Page(source, keeps_asides=False).words for source in sources]


def views(file: File) -> Iterator[Prose]:
    source = decode_page(file.content(limits.SOURCE_TEXT_BYTES))
    head = front_matter(source)
    for (words,) in readings([source[head.end() if head else 0 :]]):
        yield Prose(words, Parts(file.path))

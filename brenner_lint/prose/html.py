"""A saved web page."""

import re
from collections.abc import Iterator
from html import unescape
from html.parser import HTMLParser

from brenner_lint import limits
from brenner_lint.prose.builder import raised
from brenner_lint.prose.model import Parts, Prose
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import decode_page
from brenner_lint.syntax.yaml import front_matter

INLINE_TAGS = {
    *("a", "abbr", "b", "bdi", "cite", "code", "del", "dfn", "em", "font", "i", "ins", "kbd"),
    *("mark", "q", "s", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr"),
}
_UNSEEN = {"script", "style", "template", "noscript"}


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unseen = 0
        self._superscript: int | None = None  # the piece that it starts at

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _UNSEEN:
            self._unseen += 1
        elif tag == "sup":
            self._superscript = len(self.pieces)
        elif tag not in INLINE_TAGS:
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in _UNSEEN:
            self._unseen = max(self._unseen - 1, 0)
        elif tag == "sup" and (start := self._superscript) is not None:
            before = self.pieces[start - 1] if start else ""
            self.pieces[start:] = [raised("".join(self.pieces[start:]), before)]
            self._superscript = None
        elif tag not in INLINE_TAGS:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.pieces.append(data)


def _with_short_references(source: str) -> str:
    """Python refuses a number of thousands of digits. Like 0, it stands for no character."""
    return re.sub(r"&#[0-9]{100,}", "&#0", source)


def unescaped(text: str) -> str:
    return unescape(_with_short_references(text))


def words_of(source: str) -> str:
    # Browsers take a stray "<![" for a comment. The parser raises an error, unless it is spaced.
    source = re.sub(r"<!\[(?!CDATA\[)", "<! [", source)
    page = _Page()
    page.feed(_with_short_references(source))
    page.close()
    return "".join(page.pieces)


def views(file: File) -> Iterator[Prose]:
    source = decode_page(file.content(limits.SOURCE_TEXT_BYTES))
    head = front_matter(source)
    yield Prose(words_of(source[head.end() if head else 0 :]), Parts(file.path))

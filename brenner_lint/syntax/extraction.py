"""The words that a reader sees in Markdown, HTML and PDF."""

import re
from html.parser import HTMLParser

_LINK_TARGET = r"(?<=\])\((?:(?:https?:|mailto:|[#/.])(?:[^()\s]++|\([^()\s]*+\))*+|[\w/.-]+\.md)\)"
_LINK = rf"(\[)[^\[\]]*+(\]){_LINK_TARGET}"
_QUOTE_BLOCK = r"(?m)(?:\A\s*?|(?<=\n\n)|(?<=:\n))(?:^ {0,3}>.*\n?)+"

_UNSEEN = {"script", "style", "template", "noscript"}
_INLINE = {
    *("a", "abbr", "b", "bdi", "cite", "code", "del", "dfn", "em", "font", "i", "ins", "kbd"),
    *("mark", "q", "s", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr"),
}
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def markdown_words(source: str) -> str:
    """Without link targets and the marks of block quotes. Offsets stay as they were."""
    hidden: list[tuple[int, int]] = []
    for link in re.finditer(_LINK, source) if "](" in source else ():
        hidden += [link.span(1), (link.start(2), link.end())]
    for block in re.finditer(_QUOTE_BLOCK, source) if ">" in source else ():
        marks = re.compile(r"(?m)^[ >]+").finditer(source, *block.span())
        hidden += [mark.span() for mark in marks]
    # A zero-width space, so that "[word](url)," reads as "word," with nothing between.
    pieces, done = [], 0
    for start, end in sorted(hidden):
        pieces += [source[done:start], "\u200b" * (end - start)]
        done = end
    return "".join([*pieces, source[done:]])


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unseen = 0
        self._raised = False

    def _tag(self, tag: str, opens: bool) -> None:
        if tag in _UNSEEN:
            self._unseen = max(self._unseen + (1 if opens else -1), 0)
        elif tag not in _INLINE:
            self.pieces.append("\n")
        elif tag == "sup":
            # Flattening 10<sup>2</sup> to 102 would change a number. After a letter, a word
            # joiner tells the matcher that "m2" and "m²" are both fair copies.
            self._raised = opens and "".join(self.pieces[-1:])[-1:].isdigit()
            self.pieces += ["\u2060"] * (opens and not self._raised)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._tag(tag, True)

    def handle_endtag(self, tag: str) -> None:
        self._tag(tag, False)

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.pieces.append(data.translate(_RAISED) if self._raised else data)


def html_words(source: str) -> str:
    page = _Page()
    page.feed(source)
    page.close()
    return "".join(page.pieces)


def pdf_words(content: bytes) -> str:
    """The text of every page, parted by form feeds. Raises `ValueError` with the reason."""
    try:
        import pypdfium2
    except ImportError:
        raise ValueError("reading PDF needs brenner-lint's pdf extra") from None
    try:
        with pypdfium2.PdfDocument(content) as document:
            pages = [page.get_textpage().get_text_range() for page in document]
    except pypdfium2.PdfiumError:
        raise ValueError("the PDF is damaged or needs a password") from None
    if not any(page.strip() for page in pages):
        raise ValueError("the PDF is a scan with no text")
    # PDFium marks a hyphen at the end of a line with a character of its own.
    return re.sub(r"[\ufffe\x02](?:\r\n)?", "-\n", "\n\f".join(pages)).replace("\r\n", "\n")

"""Joins a PDF's lines into paragraphs, mending the words and addresses that their ends cut."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from brenner_lint.matching.signs import RAISED
from brenner_lint.prose.extracted import Paragraph
from brenner_lint.prose.pdf_layout import Line, is_same_size

_HYPHENS = str.maketrans("\u2010\u2011", "--", "\u00ad\u200b")
# PDFium may set an accent apart from its letter.
_ACCENTS = {"´": "\u0301", "¨": "\u0308", "ˇ": "\u030c", "˜": "\u0303", "˘": "\u0306"}
_LAST_ADDRESS = re.compile(r"(?i)(?:https?:|www\.|\bdoi(?::|\.org)|\b10\.[0-9]{4})\S*\Z")
_UNFINISHED = re.compile(r"(?i)(?:[-/_=(:]|\b(?:doi|dx|www|10)\.|\b10\.[0-9]*|/10)\Z")
_AFTER_AN_ADDRESS = re.compile(
    r"(?i:\(?(?:accessed|retrieved|last|pmid|pmc|isbn|issn|arxiv:|doi:|https?:|www\.|url))"
    r"|\[|\([0-9]{4}\)[.,]?(?:\s|\Z)"
)
_A_WORD = re.compile(r"[(“\"]?(?:[A-Z][a-z]+|[a-z]+|[A-Z]\.?)[,:;]?(?:\s|\Z)|[A-Z][a-z]+\.")
_SENTENCE_END = re.compile(rf"[.?!:][”’\")]?(?:{RAISED}\S*)?\Z")
_SHORT = 0.55  # of a usual line
_WIDEST_LEADING = 1.35  # of the usual one


def _mended(text: str) -> str:
    """With one kind of hyphen, and each accent that follows a letter put on it."""
    text = re.sub(r"(?<=[A-Za-z])[´¨ˇ˜˘]", lambda accent: _ACCENTS[accent[0]], text)
    return unicodedata.normalize("NFC", text).translate(_HYPHENS)


def in_rows(lines: Iterable[Line]) -> list[Line]:
    """PDFium starts a new line after some subscripts and superscripts."""
    rows: list[Line] = []
    for line in lines:
        last, text = rows[-1] if rows else None, _mended(line.text)
        is_level = last and last.page == line.page and abs(last.y - line.y) < 0.6 * last.size
        if last and is_level and line.x > last.x:
            is_raised = line.size < 0.9 * last.size and line.y > last.y + 0.2 * last.size
            sign = RAISED if is_raised else "" if last.text.endswith(RAISED) else " "
            longer = line if len(text) > len(last.text) and not is_raised else last
            rows[-1] = last._replace(text=last.text + sign + text, size=longer.size, y=longer.y)
        else:
            rows.append(line._replace(text=text))
    spaced = ((row, [word for word in row.text.split() if word not in _ACCENTS]) for row in rows)
    return [row._replace(text=" ".join(words)) for row, words in spaced if words]


def _goes_on(address: str, following: str) -> bool:
    if _AFTER_AN_ADDRESS.match(following):
        return False
    is_closed = address.endswith((").", ",", ";")) and not following[0].isdigit()
    return bool(_UNFINISHED.search(address)) or not (is_closed or _A_WORD.match(following))


class Joiner:
    def __init__(self, lines: Iterable[Line]) -> None:
        text = "\n".join(line.text for line in lines).lower()
        self._compounds = set(re.findall(r"\b(?=(\w+-\w+))", text))

    def _before(self, text: str, following: str) -> str:
        """What a line adds to its paragraph, with or without a space or its hyphen."""
        last_word = text.rpartition(" ")[2]
        if _LAST_ADDRESS.search(last_word) or last_word in ("10.", "doi.", "https", "http"):
            # Some typesetters hyphenate a DOI as they do a word. Few DOIs have a hyphen in a word.
            if re.search(r"10\.[0-9]{4}\S*[a-z.]-\Z", last_word) and re.match(
                "[a-z]{3}", following
            ):
                return text[:-1]
            return text if _goes_on(last_word, following) else f"{text} "
        if (cut := re.search(r"(\w+)-\Z", last_word)) and (rest := re.match(r"\w+", following)):
            is_one_word = cut[1][-1].isalpha() and rest[0].islower()
            is_compound = f"{cut[1]}-{rest[0]}".lower() in self._compounds
            return text[:-1] if is_one_word and not is_compound else text
        return text if last_word.endswith(("–", "−")) or following[0] == RAISED else f"{text} "

    def paragraph(self, lines: Sequence[Line]) -> Paragraph:
        pieces, parts, length, tail = list[str](), list[tuple[int, str]](), 0, ""
        for index, line in enumerate(lines):
            if not index or line.page != lines[index - 1].page:
                parts.append((length, f"on page {line.page}"))
            piece = line.text
            if index + 1 < len(lines):  # `tail` is the start of an address that is cut twice
                piece = self._before(tail + piece, lines[index + 1].text)[len(tail) :]
                tail = (tail + piece).rpartition(" ")[2][-500:]
            pieces.append(piece)
            length += len(piece)
        return Paragraph("".join(pieces), parts=parts)


def _usual(values: Iterable[float]) -> float:
    return next(iter(Counter(values).most_common(1)), (0, 0))[0]


def in_paragraphs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """A sentence runs on past the end of a column or a page."""
    steps = [before.y - line.y for before, line in pairwise(lines)]
    leading = _usual(round(step) for step in steps if step > 1)
    own: list[Line] = []
    for index, line in enumerate(lines):
        if own:
            last, step = own[-1], steps[index - 1]
            is_below = last.page == line.page and step > 0
            is_apart = is_below and step > _WIDEST_LEADING * max(leading, 1.2 * line.size)
            widest = max(len(near.text) for near in lines[max(index - 3, 0) : index + 2])
            is_short = len(last.text) < _SHORT * widest or widest < 25
            is_indented = is_below and line.size / 2 < line.x - last.x < 4 * line.size
            has_ended = bool(_SENTENCE_END.search(last.text))
            runs_on = not has_ended and (line.text[0].islower() or last.text[-1] in ",;(–-")
            is_new = is_apart or is_short or (is_indented and has_ended)
            if not is_same_size(last, line) or (is_new and not runs_on):
                yield own
                own = []
        own.append(line)
    if own:
        yield own

"""Cuts a copy into passages, each of which verifies as a quotation of it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from brenner_lint.matching.matcher import match
from brenner_lint.matching.signs import GARBLED, RAISED
from brenner_lint.phrases import one_line
from brenner_lint.prose.sentences import sentence_ends
from brenner_lint.sources.copies import Copy
from brenner_lint.syntax.text import Span

_LONGEST = 500
_FEWEST_WORDS = 4
_PARAGRAPH = re.compile(rf"(?:[^\n{GARBLED}]|\n(?![ \t]*\n))++")
_PIECE = re.compile(rf"(?s)\S(?:.{{0,{_LONGEST}}}\Z|.{{0,{_LONGEST}}}(?<=\D)(?=\s\D)|\S*)")
_LEAD = re.compile(r"\s*(?:(?:#+|[-*+>]|title:)\s+)*")


def _stretches(text: str) -> Iterator[tuple[int, int]]:
    for paragraph in _PARAGRAPH.finditer(text):
        for start, end in pairwise([0, *sentence_ends(paragraph[0])]):
            lead = _LEAD.match(paragraph[0], start, end)
            for piece in _PIECE.finditer(paragraph[0], lead.end() if lead else start, end):
                yield paragraph.start() + piece.start(), paragraph.start() + piece.end()


def passages_of(copy: Copy) -> Iterator[tuple[str, int | None, int | None]]:
    """The words of each, its page and its line."""
    if (view := copy.as_read) is None:
        return
    for start, end in _stretches(view.words.text):
        words = one_line(view.words.text[start:end].replace(RAISED, " "))
        if len(words.split()) >= _FEWEST_WORDS and match(words, view.words).holds:
            place = view.locate(start, end)[1]
            line = place.text.position(place.start)[0] if isinstance(place, Span) else None
            yield words, view.page_at(start), line

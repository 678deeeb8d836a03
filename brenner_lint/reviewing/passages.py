"""Chooses what to read of a source: its abstract, and the paragraphs most like a claim."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from brenner_lint.matching.nearest import nearest
from brenner_lint.matching.signs import RAISED
from brenner_lint.phrases import one_line
from brenner_lint.prose.reference_words import PLAIN_TITLES, YEAR
from brenner_lint.prose.sentences import sentence_ends
from brenner_lint.quantities.words import stems
from brenner_lint.sources.source import Passage

MOST_WORDS = 1500

_PARAGRAPH_WORDS = 120  # a longer one is cut between sentences, as is a PDF, which marks none
_FEWEST_WORDS = 12  # a shorter one, such as a heading, joins the next
_ABSTRACT_WORDS = 300
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75  # BM25's usual values
_HEADING = r"(?im)^[ \t#*]*(?:[0-9]+\.?[ ]*)?(?:{})[ \t*:]*$"
_ABSTRACT = re.compile(r"(?im)^[ \t#*]*(?:abstract|summary)\b")
_REFERENCES = re.compile(_HEADING.format("|".join(PLAIN_TITLES)))
_AFTER_REFERENCES = re.compile(
    _HEADING.format(r"(?:appendi|supplementary|chapter [0-9]).{0,60}|(?:online )?methods|figures")
)
# As a list without a heading shows: "Mill AB," or "Mill, A.", and a year.
_AUTHOR = re.compile(r"\b[A-Z][a-z]+(?: [A-Z]{1,3}[,.]|, [A-Z]\.)|\b[A-Z]\. [A-Z][a-z]+,")


class Paragraph(NamedTuple):
    text: str
    page: int | None
    start: int = 0  # in its source's text

    @property
    def words(self) -> int:
        return len(self.text.split())


def terms_in(text: str) -> list[str]:
    return [*stems(text), *re.findall(r"[0-9]+(?:\.[0-9]+)?", text)]


def _outside_references(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    # One near the start is a line of the contents.
    while heading := _REFERENCES.search(text, max(start, len(text) // 20)):
        yield start, heading.start()
        after = _AFTER_REFERENCES.search(text, heading.end())
        start = after.start() if after else len(text)
    yield start, len(text)


def _stretches(
    text: str, start: int, end: int, page_at: Callable[[int], int | None]
) -> Iterator[tuple[int, int]]:
    opened, words = start, 0
    for block in re.compile(r"(?:[^\n]|\n(?![ \t]*\n))++").finditer(text, start, end):
        for first, last in pairwise([0, *sentence_ends(block[0])]):
            # A table or a transcript may have no sentences.
            for piece in re.compile(r"\s*(?:\S+\s*){1,200}").finditer(block[0], first, last):
                if words and page_at(here := block.start() + piece.start()) != page_at(opened):
                    yield opened, here
                    opened, words = here, 0
                words += len(piece[0].split())
                is_last = block.start() + piece.end() >= block.end()
                if words >= (_FEWEST_WORDS if is_last else _PARAGRAPH_WORDS):
                    yield opened, (opened := block.start() + piece.end())
                    words = 0
    if words:
        yield opened, end


def _is_list_of_references(text: str) -> bool:
    is_dated = re.search(rf"\b{YEAR}\b", text)
    return bool(is_dated) and len(_AUTHOR.findall(text)) >= max(3, len(text.split()) / 20)


class SourceText:
    def __init__(self, passage: Passage) -> None:
        self._passage, text = passage, passage.words.text
        places = (
            one
            for part in _outside_references(text)
            for one in _stretches(text, *part, self._page_at)
        )
        every = (self._paragraph(*place) for place in places)
        self.paragraphs = [one for one in every if not _is_list_of_references(one.text)]
        self._terms = [Counter(terms_in(paragraph.text)) for paragraph in self.paragraphs]
        self._holders = Counter(term for terms in self._terms for term in terms)
        self._usual_length = sum(map(Counter.total, self._terms)) / (len(self._terms) or 1) or 1

    def _page_at(self, offset: int) -> int | None:
        """Of the first word from there on."""
        word = re.compile(r"\s*").match(self._passage.words.text, offset)
        return self._passage.page_at(word.end() if word else offset)

    def _paragraph(self, start: int, end: int) -> Paragraph:
        text = self._passage.words.text[start:end].replace(RAISED, " ")
        return Paragraph(one_line(text).strip(), self._page_at(start), start)

    @property
    def abstract(self) -> list[Paragraph]:
        """Or else its opening."""
        text = self._passage.words.text
        heading = _ABSTRACT.search(text, 0, max(len(text) // 4, 3000))
        before = sum(one.start <= heading.start() for one in self.paragraphs) if heading else 0
        return within(self.paragraphs[max(before - 1, 0) :][:20], _ABSTRACT_WORDS, may_skip=False)

    def ranked(self, claim: str) -> list[tuple[float, Paragraph]]:
        total = len(self.paragraphs)
        rarity = {
            term: math.log(1 + (total - holders + 0.5) / (holders + 0.5))
            for term in dict.fromkeys(terms_in(claim))
            if (holders := self._holders[term])
        }

        def score(terms: Counter[str]) -> float:
            length = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * terms.total() / self._usual_length
            uses = ((weight, terms[term]) for term, weight in rarity.items())
            return sum(weight * count / (count + _SATURATION * length) for weight, count in uses)

        return list(zip(map(score, self._terms), self.paragraphs, strict=True))

    def around(self, excerpt: str) -> list[Paragraph]:
        """Those that an excerpt lies in."""
        if (window := nearest(excerpt, self._passage.words)) is None:
            return []
        start, end = window
        following = [*(one.start for one in self.paragraphs[1:]), math.inf]
        pairs = zip(self.paragraphs, following, strict=False)
        return [one for one, next_start in pairs if one.start < end and start < next_start]


def within(paragraphs: Sequence[Paragraph], room: int, *, may_skip: bool = True) -> list[Paragraph]:
    """The first of them that fit into a number of words."""
    kept = []
    for paragraph in paragraphs:
        if paragraph.words <= room:
            kept.append(paragraph)
            room -= paragraph.words
        elif not may_skip or room < _FEWEST_WORDS:
            break
    return kept


def to_read(claim: str, texts: Sequence[SourceText], first: Sequence[Paragraph]) -> list[Paragraph]:
    """The likeliest come first, though the abstract always has its room."""
    scored = (pair for text in texts for pair in text.ranked(claim))
    best = [paragraph for _, paragraph in sorted(scored, key=lambda pair: -pair[0])]
    abstract = texts[0].abstract if texts else []
    once = {paragraph.text: paragraph for paragraph in (*first, *abstract, *best)}
    chosen = set(within(list(once.values()), MOST_WORDS))
    return [paragraph for paragraph in dict.fromkeys((*first, *best)) if paragraph in chosen]

"""Finds the quotations in prose, and the citations that each is attributed to."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial

from brenner_lint.citations.attribution import quotation_marks
from brenner_lint.citations.attribution.masking import REFERENCE_WORD, masked
from brenner_lint.citations.attribution.quotation_marks import Pair, is_long_enough
from brenner_lint.citations.model import Citation, Quotation
from brenner_lint.matching.signs import ASIDE, CITATION, LOCATOR, MASKS
from brenner_lint.prose.model import Block, Prose, Stretch

Between = Callable[[int, int], Sequence[Citation]]

_MOST_LOOSE = 6  # on each side; more would make a long sentence cost its length squared
_UNIT = rf"[{MASKS}]++"
_JOINER = r"[\s*_,;&]*+(?:(?:and|or|see|cf\.)\s[\s*]*+)?"
_PAGE = r"(?:pp?\.|pages?)\s?[0-9]++(?:[-–][0-9]++)?"
_UNITS = rf"(?:{_JOINER}(?:{_UNIT}|{_PAGE}))++"
_STRAIGHT_AFTER = re.compile(
    rf"""[*_]{{0,3}}(?P<stop>[.,;:]?)[*_]{{0,3}}
         (?:\s*+[-–—]{{1,2}}(?:\s?(?:the\ \w+|{REFERENCE_WORD})[.,]?){{0,8}})?
         (?P<units>{_UNITS})""",
    re.VERBOSE,
)
_SINGLE_CLOSING = rf"['’](?=[*_.,;:\s–—-]{{0,20}}[{MASKS}])"
_ASIDES = re.compile(f"{ASIDE}{ASIDE}*")  # `re` skips ahead to a literal, but not to a repeat
_SUBJECT = re.compile(rf"\s*+{CITATION}++{LOCATOR}?\s++[a-z]")
_PAGE_AFTER = rf"[*_.,]{{0,4}}\s*+[(\[]{_PAGE}"
_SAYS = r"""(?: writes? | wrote | says? | said | puts?\ it | finds? | found | point(?:s|ed)?\ out
    | (?:stat|not|argu|observ|conclud|declar)e[sd]?
    | (?:report|claim|explain|remark|assert|add|suggest|warn|insist|maintain)(?:s|ed)? )"""
_INTRODUCTION = rf"""(?x) (?:
      (?P<subject>(?:{_UNIT}[\s,;]*+)++) (?:(?:also|ha[sd]|have|\w+ly)\s++)? {_SAYS} (?:\s++that)?
    | [Aa]ccording\sto\s[^{CITATION}{ASIDE}]{{0,40}}? (?P<authority>(?:{_UNIT}\s*+)++)
    ) [\s,:*_]*+\Z"""
_FEWEST_SAID_WORDS = 8


def sourced(citations: Sequence[Citation]) -> list[Citation]:
    return [citation for citation in citations if citation.form.names_a_source]


class MaskedBlock:
    """One block, in which offsets count from its start."""

    def __init__(self, prose: Prose, block: Block, between: Between) -> None:
        self._prose = prose
        self._shift = block.start
        # An inline note's own citation covers all its text, which is looked at here.
        own = [
            citation
            for citation in between(block.start, block.end)
            if not (citation.form.is_indirect and citation.offsets == block.offsets)
        ]
        self._citations = own
        first, last = (
            bisect_left(prose.marks, at, key=lambda mark: mark.start) for at in block.offsets
        )
        self.text = masked(prose, block, own, prose.marks[first:last])

    @cached_property
    def _outer(self) -> list[Citation]:
        """Without those inside a note, for which the note stands."""
        outer: list[Citation] = []
        for citation in self._citations:
            if not (outer and outer[-1].form.is_indirect and citation.start < outer[-1].end):
                outer.append(citation)
        return outer

    def _index(self, offset: int) -> int:
        return bisect_left(self._outer, self._shift + offset, key=lambda citation: citation.start)

    def citations(self, start: int, end: int) -> list[Citation]:
        return self._outer[self._index(start) : self._index(end)]

    def stretch(self, start: int, end: int, *, with_markup: bool = False) -> Stretch:
        return Stretch(self._prose, self._shift + start, self._shift + end, with_markup)

    @cached_property
    def pairs(self) -> list[Pair]:
        return quotation_marks.pairs(self.text)

    @cached_property
    def _sentence_ends(self) -> list[int]:
        """No sentence ends inside a quotation, though one may end with it."""
        from brenner_lint.prose.sentences import sentence_ends

        pieces, done = [], 0
        for opening, closing in self.pairs:
            last = max(closing - 1, opening + 1)
            pieces += [self.text[done : opening + 1], "X" * (last - opening - 1)]
            done = last
        return list(sentence_ends("".join([*pieces, self.text[done:]])))

    def sentence_at(self, offset: int) -> tuple[int, int]:
        ends = self._sentence_ends
        index = min(bisect_right(ends, offset), len(ends) - 1)
        return ends[index - 1] if index else 0, ends[index]

    def sentences(self) -> Iterator[tuple[int, int]]:
        return zip([0, *self._sentence_ends], self._sentence_ends, strict=False)

    def texts(self, start: int, end: int) -> list[str]:
        """The words there, where a citation that the author put in may stand for the source's."""
        stretch = self.stretch(start, end, with_markup=True)
        pieces, done = [], start
        for aside in _ASIDES.finditer(self.text, start, end):
            if not all(citation.form.may_be_quoted for citation in self.citations(*aside.span())):
                pieces += [self.stretch(done, aside.start()).text, " … "]
                done = aside.end()
        shown = "".join([*pieces, self.stretch(done, end).text])
        first, last = (
            self._prose.source_before(stretch.start),
            self._prose.source_after(stretch.end),
        )
        if shown == stretch.text and last - first == len(shown):
            return [shown]
        return [shown, stretch.span.value]

    def _straight_after(self, closing: int) -> list[Citation]:
        if not (tail := _STRAIGHT_AFTER.match(self.text, closing + 1)):
            return []
        has_ended = tail["stop"] == "." or self.text[closing - 1] in ".!?"
        if has_ended and _SUBJECT.match(self.text, tail.start("units")):
            return []  # it starts the next sentence
        return sourced(self.citations(closing, tail.end()))

    def _introducing(self, pair: Pair) -> list[Citation]:
        """As in `@mill writes that "…"`. Fewer words may be a term, or the author's own phrase."""
        if len(self.text[pair.opening : pair.closing].split()) < _FEWEST_SAID_WORDS:
            return []
        lead = re.compile(_INTRODUCTION).search(self.text, max(pair.opening - 200, 0), pair.opening)
        return sourced(self.citations(*lead.span(lead.lastindex or 0))) if lead else []

    def _has_page(self, pair: Pair) -> bool:
        after = self.stretch(pair.closing + 1, min(pair.closing + 30, len(self.text)))
        return bool(re.match(_PAGE_AFTER, after.text))

    def _elsewhere_in(self, sentence: tuple[int, int], pair: Pair) -> list[Citation]:
        first, opening, closing, last = map(self._index, (sentence[0], *pair, sentence[1]))
        before = self._outer[max(first, opening - _MOST_LOOSE) : opening]
        after = self._outer[closing : min(last, closing + _MOST_LOOSE)]
        # A link or a number inside the marks is the source's own. An author's citation is not.
        inside = self._outer[max(opening, closing - _MOST_LOOSE) : closing]
        own = [
            citation
            for citation in inside
            if not citation.form.may_be_quoted or citation.end > self._shift + pair.closing
        ]
        return sourced([*before, *own, *after])

    def _single_pairs(self) -> Iterator[Pair]:
        floor = 0
        for closing in re.compile(_SINGLE_CLOSING).finditer(self.text):
            index = bisect_left(self.pairs, (closing.start(),))
            earlier = self.pairs[index - 1].closing if index else 0
            if pair := quotation_marks.single_pair(self.text, max(floor, earlier), closing.start()):
                yield pair
            floor = closing.end()

    def quotations(self) -> Iterator[Quotation]:
        """Those that have a citation. A quotation without one is not of a source."""
        has_singles = "'" in self.text or "’" in self.text
        singles = list(self._single_pairs()) if has_singles else []
        for pair in sorted([*self.pairs, *singles]) if singles else self.pairs:
            opening, closing = pair
            if not is_long_enough(self.stretch(opening + 1, closing).text):
                continue
            firm = self._straight_after(closing)
            if not firm and self.text[closing] in "'’":
                continue
            firm = firm or self._introducing(pair)
            if citations := firm or self._elsewhere_in(self.sentence_at(opening), pair):
                yield Quotation(
                    self.texts(opening + 1, closing),
                    self.stretch(opening + 1, closing, with_markup=True),
                    citations,
                    bool(firm) or self._has_page(pair),
                    partial(self._sentence_text, opening),
                )

    def _sentence_text(self, offset: int) -> str:
        return self.stretch(*self.sentence_at(offset)).text

"""Numbers in square brackets, and which of them cite."""

import re
from functools import cached_property
from typing import NamedTuple

from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.prose.model import Stretch

_PART = r"[0-9]{1,6}(?:[ ]?(?:--?|[–—])[ ]?[0-9]{1,6})?"
_REMARK = r"(?:(?:e\.g\.,?|see(?: also)?|cf\.|[a-z][^][;\n]{2,80};)[ ])"
_GROUP = rf"\[(?:cite:\s?|{_REMARK})?({_PART}(?:[,;]\s*+{_PART})*+)\]"
_INTERVAL = (
    r"(?:\b(?:intervals?|ranges?|ranging|scales?|bounds?|bounded|domain|window|limits|between"
    r"|CIs?|IQR)\b(?:\s+(?:of|is|was|from|by|to|in))?|[∈=])\W{0,3}\Z"
)
# After these, a rising pair may be an interval or a citation: "x lay in [1, 2]", "as in [1, 2]".
_MAY_BE_INTERVAL = r"\b(?:in|within|of|on|over|to|from|is|are|be|was|were)\W{0,3}\Z"
_YEARS = range(1500, 2200)
_WIDEST_RANGE = 500


def numbers_in(group: str) -> list[int]:
    """Empty if a range runs backwards or is vast."""
    numbers: list[int] = []
    for part in re.split(r"[,;]", group):
        first, *rest = map(int, re.findall(r"[0-9]+", part))
        last = rest[0] if rest else first
        if not 0 <= last - first <= _WIDEST_RANGE:
            return []
        numbers += range(first, last + 1)
    return numbers


class Bracket(NamedTuple):
    numbers: list[int]
    inside: Stretch
    is_glued: bool  # to the word before it, as an index is

    def is_pair_after(self, words: str) -> bool:
        prose, start, _, _ = self.inside
        pair = re.fullmatch(r"(\d+),\s*(\d+)", self.inside.text)
        is_rising = pair is not None and int(pair[1]) < int(pair[2])
        before = prose.text[max(start - 30, 0) : start - 1]
        return is_rising and bool(re.search(words, before, re.IGNORECASE))


class Brackets:
    """The bracketed numbers of a document, and which of them are citations."""

    def __init__(self, document: ProseDocument) -> None:
        self._document = document
        self._entries = document.references.by_number.keys()

    @cached_property
    def _all(self) -> list[Bracket]:
        prose, in_entries = self._document.prose, self._document.references.ranges
        brackets: list[Bracket] = []
        for match in re.finditer(_GROUP, prose.words) if self._entries else ():
            before = prose.words[match.start() - 1 : match.start()]
            is_chained = bool(brackets) and match.start() - brackets[-1].inside.end <= 3
            is_link = before == "]" and not is_chained
            numbers = numbers_in(match[1])
            # After a remark, only the number of an entry shows that it is a citation.
            is_remark = " " in prose.words[match.start() : match.start(1)].removeprefix("[cite: ")
            if (
                numbers
                and not is_link
                and not (is_remark and not self._entries >= set(numbers))
                and match.start() not in in_entries
            ):
                is_glued = brackets[-1].is_glued if is_chained else bool(re.match(r"\w", before))
                brackets.append(Bracket(numbers, Stretch(prose, *match.span(1)), is_glued))
        return brackets

    def _has_entry(self, bracket: Bracket) -> bool:
        return not self._entries.isdisjoint(bracket.numbers)

    def _may_cite(self, bracket: Bracket) -> bool:
        if 0 in bracket.numbers or bracket.is_pair_after(_INTERVAL):
            return False
        is_pair = len(re.findall("[0-9]+", bracket.inside.text)) == 2
        is_years = all(number in _YEARS for number in bracket.numbers)
        return self._has_entry(bracket) or not (is_pair or is_years)

    @cached_property
    def _are_mostly_glued(self) -> bool:
        known = [
            bracket for bracket in self._all if self._has_entry(bracket) and self._may_cite(bracket)
        ]
        return 2 * sum(bracket.is_glued for bracket in known) > len(known)

    @cached_property
    def citing(self) -> list[Bracket]:
        """In order. Without entries there are none."""
        return [
            bracket
            for bracket in filter(self._may_cite, self._all)
            if self._are_mostly_glued or not bracket.is_glued or self._has_entry(bracket)
        ]

    @property
    def has_doubtful(self) -> bool:
        """Whether any bracket with an entry's number may or may not be a citation."""
        return any(
            (bracket.is_glued and not self._are_mostly_glued)
            or bracket.is_pair_after(f"{_INTERVAL}|{_MAY_BE_INTERVAL}")
            for bracket in self._all
            if 0 not in bracket.numbers and self._has_entry(bracket)
        )

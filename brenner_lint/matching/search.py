"""Finds a quotation in a source: literally first, then reading its ellipses and brackets."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from brenner_lint.matching import meaning
from brenner_lint.matching.meaning import Edge
from brenner_lint.matching.negation import NEGATION, negation_before
from brenner_lint.matching.searchable import Searchable
from brenner_lint.matching.skeleton import Skeleton
from brenner_lint.matching.typography import is_same
from brenner_lint.matching.verdict import Match, Verdict

_DOTS = r"(?:\.(?:[ \xa0]?\.){2,}|…+|⋯+)"
_ELLIPSIS = re.compile(rf"\[\s*{_DOTS}\s*\]|\(\s*{_DOTS}\s*\)|{_DOTS}")
_BRACKETS = re.compile(r"\\?\[([^\[\]]*)\]")
_SENTENCE_END = re.compile(r"[.!?][\"'”’)\]]*\s+[\"'“‘(\[]?[^\W\da-z]|[。！？]|\n[ \t]*\r?\n")
_ADDED_NEGATION = re.compile(rf"{NEGATION}|\A(?:un|non)-?\Z")
_MOST_REPLACED_WORDS = 3
_REPLACED_LETTERS = 90
_RETRIES = 20
_RETRIED_FRAGMENTS = 2000  # in all, since each retry finds every fragment again


class _Hit(NamedTuple):
    key_start: int
    key_end: int
    start: int
    end: int
    verdict: Verdict
    added: str = ""


class _Fragment(NamedTuple):
    """What stands between two ellipses: pieces, with brackets before, between and after them."""

    text: str
    pieces: list[Skeleton]
    brackets: list[str]  # one more than there are pieces; empty where there are none


def _fragment(text: str) -> _Fragment:
    plain = re.sub(r"(?<!\w)\\?\[([^\W\d])\\?\](?=[^\W\d])", r"\1", text)  # "[T]he"
    plain = re.sub(r"(?<=[a-z])\[[a-z]{1,2}\](?=[a-z])", "", plain)
    fragment = _Fragment(text.strip(), [], [""])
    for index, part in enumerate(_BRACKETS.split(plain)):
        if index % 2:
            fragment.brackets[-1] = f"{fragment.brackets[-1]} {part}".strip(" \\")
        elif (piece := Skeleton(part)).key:
            fragment.pieces.append(piece)
            fragment.brackets.append("")
    return fragment


def _added_negation(brackets: str) -> str:
    match = _ADDED_NEGATION.search(brackets)
    return match[0] if match else ""


def _bracket_verdict(brackets: str, gap: str) -> tuple[Verdict, str]:
    """Judge brackets against what the source has in their place."""
    original = Skeleton(gap).key
    if not original:
        return Verdict.SAME, _added_negation(brackets)
    if original == Skeleton(brackets).key:
        return Verdict.SAME, ""
    both = f"{brackets} {gap}"
    stands_in = len(gap.split()) <= _MOST_REPLACED_WORDS and not re.search(r"[\d\[<>≤≥]", both)
    return Verdict.INEXACT if stands_in and not re.search(NEGATION, both) else Verdict.DIFFERENT, ""


class _Search:
    def __init__(self, text: str, skeleton: Skeleton) -> None:
        """The skeleton may lack parts of the text. What lies between hits is judged on the text."""
        self._source = skeleton
        self._text = text
        # Bounds the work on a source that repeats itself, which keeps the time linear.
        self._budget = 20 * len(self._source.key) + 100_000

    def piece(self, piece: Skeleton, low: int = 0, high: int | None = None) -> Iterator[_Hit]:
        """Each place where a piece is the same or inexact."""
        position = low - 1
        while self._budget > 0:
            position = self._source.key.find(piece.key, position + 1, high)
            if position < 0:
                return
            self._budget -= len(piece.key)
            if hit := self._grade(piece, position):
                yield hit

    def _grade(self, piece: Skeleton, position: int) -> _Hit | None:
        source, key_end = self._source, position + len(piece.key)
        start, end = source.start_of(position), source.end_of(key_end)
        if start is None or end is None or not meaning.starts_cleanly(self._text, start):
            return None
        edge = meaning.ending(self._text, end)
        if edge is Edge.BROKEN or not meaning.keeps_signs_and_units(piece, source, position):
            return None
        quoted = piece.text[piece.starts[0] : piece.ends[-1]]
        same = edge is Edge.CLEAN and is_same(quoted, self._text[start:end])
        return _Hit(position, key_end, start, end, Verdict.SAME if same else Verdict.INEXACT)

    def _continue(self, hit: _Hit, brackets: str, piece: Skeleton) -> _Hit | None:
        reach = hit.key_end + _REPLACED_LETTERS + 2 * len(brackets) + len(piece.key)
        for following in self.piece(piece, hit.key_end, reach):
            verdict, added = _bracket_verdict(brackets, self._text[hit.end : following.start])
            if verdict is not Verdict.DIFFERENT:
                worst = max(hit.verdict, verdict, following.verdict)
                return following._replace(
                    key_start=hit.key_start,
                    start=hit.start,
                    verdict=worst,
                    added=hit.added or added,
                )
        return None

    def _with_outer_brackets(self, hit: _Hit, fragment: _Fragment) -> _Hit | None:
        """Brackets at an edge are an insertion, unless the source has its own there."""
        before = self._text[max(hit.start - 300, 0) : hit.start]
        after = self._text[hit.end : hit.end + 300]
        sides = (
            (fragment.brackets[0], before, r"\[([^\[\]]*)\]\W*\Z", r"(\S+)\s*\Z"),
            (fragment.brackets[-1], after, r"\A[^\w\[]*\[([^\[\]]*)\]", r"\A\s*(\S+)"),
        )
        for brackets, beside, own_brackets, neighbour in sides:
            if not brackets:
                continue
            own, word = re.search(own_brackets, beside), re.search(neighbour, beside)
            if own and Skeleton(own[1]).key == Skeleton(brackets).key:
                continue
            if own and re.search(r"\d", own[1]) and re.search(r"\d", brackets):
                return None
            if not (word and re.search(NEGATION, word[1])):
                hit = hit._replace(added=hit.added or _added_negation(brackets))
        return hit

    def fragment(self, fragment: _Fragment, low: int, high: int | None = None) -> Iterator[_Hit]:
        for first in self.piece(fragment.pieces[0], low, high):
            hit: _Hit | None = first
            for brackets, piece in zip(fragment.brackets[1:], fragment.pieces[1:], strict=False):
                hit = hit and self._continue(hit, brackets, piece)
            hit = hit and self._with_outer_brackets(hit, fragment)
            if hit and (high is None or hit.key_end <= high):
                yield hit

    def _chain(self, fragments: Sequence[_Fragment], low: int, worst: Verdict) -> list[_Hit]:
        """The fragments in order, with as little between them as may be. Empty if they are not."""
        hits: list[_Hit] = []
        for fragment in fragments:
            hit = next((hit for hit in self.fragment(fragment, low) if hit.verdict <= worst), None)
            if hit is None:
                return []
            hits.append(hit)
            low = hit.key_end
        for index in reversed(range(len(hits) - 1)):
            window = hits[index].key_start + 1, hits[index + 1].key_start
            for later in self.fragment(fragments[index], *window):
                hits[index] = later if later.verdict <= worst else hits[index]
        return hits

    def _as_match(self, hits: list[_Hit]) -> Match:
        gaps = ((self._text[a.end : b.start], self._text[b.start]) for a, b in pairwise(hits))
        negations = (
            re.search(NEGATION, gap) for gap, first in gaps if not _SENTENCE_END.search(gap + first)
        )
        return Match(
            max(hit.verdict for hit in hits),
            hits[0].start,
            hits[-1].end,
            dropped=next((" ".join(match[0].split()) for match in negations if match), ""),
            added=next((hit.added for hit in hits if hit.added), ""),
            clipped=negation_before(self._text, hits[0].start),
        )

    def in_order(self, fragments: Sequence[_Fragment]) -> Match | None:
        """The most faithful reading: a false alarm is worse than a miss."""
        matches: list[Match] = []
        retries = min(_RETRIES, _RETRIED_FRAGMENTS // len(fragments) + 1)
        for worst in (Verdict.SAME, Verdict.INEXACT):
            low = 0
            while len(matches) < retries and (hits := self._chain(fragments, low, worst)):
                matches.append(self._as_match(hits))
                if not matches[-1].is_altered:
                    return matches[-1]
                low = hits[0].key_start + 1
        return min(matches, key=lambda match: match.rank, default=None)


def _search(quotation: str, text: str, skeleton: Skeleton) -> Match:
    whole = Skeleton(quotation)
    if not whole.key:
        return Match(Verdict.EMPTY)
    # Many ellipses are the quoting author's, and a literal reading would only take long to fail.
    is_cut_up = len(parts := _ELLIPSIS.split(quotation)) > _RETRIED_FRAGMENTS
    as_one = [_Fragment(quotation, [whole], ["", ""])]
    literal = None if is_cut_up else _Search(text, skeleton).in_order(as_one)
    if literal and literal.verdict is Verdict.SAME:
        return literal
    if "[" not in quotation and len(parts) == 1:
        return literal or Match(Verdict.DIFFERENT, absent=quotation)
    distinct = {part: _fragment(part) for part in dict.fromkeys(parts)}
    fragments = [distinct[part] for part in parts if distinct[part].pieces]
    if not fragments:
        return literal or Match(Verdict.EMPTY)
    read = _Search(text, skeleton).in_order(fragments)
    if readings := [match for match in (read, literal) if match]:
        return min(readings, key=lambda match: match.rank[::-1])
    anywhere = _Search(text, skeleton)
    for fragment in distinct.values():
        if fragment.pieces and next(anywhere.fragment(fragment, 0), None) is None:
            return Match(Verdict.DIFFERENT, absent=fragment.text)
    return Match(Verdict.DIFFERENT, out_of_order=True)


def search(quotation: str, source: Searchable) -> Match:
    match = _search(quotation, source.text, source.skeleton)
    if match.verdict is Verdict.DIFFERENT and (skeleton := source.skeleton_without_markers):
        again = _search(quotation, source.text, skeleton)
        return again if again.holds else match
    return match

"""Pairs the quotation marks of one block. A mark without its partner is left alone."""

import re
from typing import NamedTuple

from brenner_lint.matching.signs import ASIDE, CITATION

MARKS = re.compile('["“”„«»「」『』]')
_LEAST_WORDS = 4
_UNSPACED = r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]"
_UNSPACED_START = "\u0e00"
# Each closing mark, with the marks that may open it in some language.
_OPENERS = {'"': '"“„', "”": '“"„”', "“": "„", "»": "«»", "«": "»", "」": "「", "』": "『"}
_ONE_SIDED = ("«»", "“”", "„”", "「」", "『』")  # the second mark opens nothing after the first
_BEFORE_OPENING = "([{*_~—–-/:=>‘'“\"«"
_DEEPEST = 8


class Pair(NamedTuple):
    opening: int
    closing: int


def is_long_enough(text: str) -> bool:
    has_words = len(text.split(maxsplit=_LEAST_WORDS)) >= _LEAST_WORDS
    if has_words or max(text, default="") < _UNSPACED_START:  # the pattern is slow to compile
        return has_words
    return len(re.findall(_UNSPACED, text)) >= 2 * _LEAST_WORDS


def _looks_like_opening(text: str, at: int) -> bool:
    before, after = text[at - 1 : at], text[at + 1 : at + 2]
    starts_word = not before.strip() or before in _BEFORE_OPENING
    return starts_word and bool(after.strip()) and after not in f",;:){ASIDE}"


def _closes(text: str, at: int, opening: int) -> bool:
    mark, opener = text[at], text[opening]
    if opener not in _OPENERS.get(mark, ""):
        return False
    if opener + mark in _ONE_SIDED or not _looks_like_opening(text, at):
        return True
    # After emphasis or a dash, as in "*pH*" or "and so—", only what follows can tell.
    return not text[at - 1].isspace() and not text[at + 1].isalnum()


def _may_open(text: str, at: int) -> bool:
    if text[at] in "“„«「『":
        return True
    return _looks_like_opening(text, at) or bool(re.match(_UNSPACED, text[at + 1 : at + 2]))


def _cites_between(text: str, start: int, end: int) -> bool:
    return text.find(CITATION, start, end) >= 0 or text.find(ASIDE, start, end) >= 0


def pairs(text: str) -> list[Pair]:
    """The outermost pairs, in order. Citations in the text are masked."""
    pairs: list[Pair] = []
    open_at: list[int] = []
    for mark in MARKS.finditer(text):
        at = mark.start()
        may_be_inches = text[at - 1 : at].isdigit()
        if open_at and _closes(text, at, open_at[-1]):
            opening = open_at.pop()
            if (
                may_be_inches
                and pairs
                and pairs[-1].opening > opening
                and _cites_between(text, pairs[-1].closing, at)
            ):
                continue  # the earlier mark was never closed
        elif _may_open(text, at):
            open_at = [*open_at[-_DEEPEST:], at]
            continue
        elif pairs and text[pairs[-1].closing - 1].isdigit() and text[at] in '"”':
            opening, closing = pairs[-1]  # which was an inch mark, unless a citation follows it
            if may_be_inches or _cites_between(text, closing, at):
                continue
        else:
            continue
        while pairs and pairs[-1].opening >= opening:
            pairs.pop()
        pairs.append(Pair(opening, at))
    return pairs


def single_pair(text: str, floor: int, closing: int) -> Pair | None:
    """Single marks are mostly apostrophes, so one is paired only when a citation follows it."""
    starts = re.compile(r"(?<![^\W_])['‘](?=\S)").finditer(text, floor, closing)
    openings = [match.start() for match in starts]
    return Pair(openings[-1], closing) if openings else None

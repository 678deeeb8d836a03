"""Raised numbers and `(3)`. Powers, isotopes and lists look like them, so the style must show."""

import re
from collections.abc import Collection
from typing import NamedTuple

from brenner_lint.citations.brackets import numbers_in
from brenner_lint.matching.signs import FROM_SUPERSCRIPT, GARBLED, RAISED, SUPERSCRIPTS
from brenner_lint.prose.model import Prose

_PART = r"[0-9]{1,3}(?:[a-z](?:[,–−-][a-z])*\b)?"  # chemists cite the parts of an entry: 3a,b
_PARTS = rf"{_PART}(?:(?:[ ]?{RAISED})?[,–−—-]{RAISED}?[ ]?{RAISED}?{_PART})*+"
_RAISED = (
    rf"{RAISED}[ ]?(?:\[(?P<bracketed>{_PARTS})\]|(?P<plain>{_PARTS})\)?)"
    rf"(?![^\W_{SUPERSCRIPTS}]|[+−]|\.[0-9])"
    rf"|(?P<signs>[{SUPERSCRIPTS}]{{1,3}}(?:[,˒⁻–−][ ]?[{SUPERSCRIPTS}]{{1,3}})*+)(?![\w⁺⁻])"
)
# What takes a power: a unit, a symbol, a sum in brackets, or a number that is no year or name.
_BASE = (
    r"(?:(?<![^\W\d_])(?:[kcmµμnd]?m|ft|in|mi|s|sp|Å|[A-Zα-ω]|[a-z]|[Cc]hi|eta|adj|ms|Hz|cos|sin)"
    r"|[-+−/*][\w ]{1,8}\))\Z"
)
_NUMBER = r"(?<![\w.-])(?![12][0-9]{3}\Z)[0-9.]*[0-9]\Z|[⁻−]\Z"
_ROUND = rf"(?<=[\w.,%)’”\"'][ \n\xa0])\((?P<plain>{_PARTS})\)"
_NUMBERED_THING = r"(?i)(?:\b(?:eqs?|eqn|equations?|formulae?|steps?|models?|items?)\.?|[0-9%])\s\Z"
_MOST_BEYOND = 5  # past the last entry, a number is more likely something else than a slip
_TITLE_PAGE = 3000  # characters


class Numbers(NamedTuple):
    start: int
    end: int
    written: str  # in plain digits, such as "1,3-5"


def _numbers(match: re.Match[str]) -> Numbers:
    plain = match[match.lastindex or 0].translate(FROM_SUPERSCRIPT).replace("˒", ",")
    plain = re.sub(rf"[a-z](?:[,–−-][a-z])*|[{RAISED} ]", "", plain)
    return Numbers(*match.span(), re.sub("[–−—]", "-", plain))


def _is_affiliation(words: str, at: int) -> bool:
    """It follows a name in a row of names."""
    line = words[max(words.rfind("\n", 0, at) + 1, at - 200) : at + 200].partition("\n")[0]
    own = re.findall(r"[^\W\d_]{2,}", line)
    is_names = sum(word[0].isupper() for word in own) > 0.7 * len(own)
    return is_names and (at < _TITLE_PAGE or line.count(RAISED) > 2)


def _manner(match: re.Match[str]) -> str:
    """A number that follows a space belongs to what follows it, as an isotope's does."""
    before = match.string[max(match.start() - 6, 0) : match.start()]
    is_apart = re.search(rf"(?<!ref\.)(?<!refs\.)[\s({{{GARBLED}]\Z", before)
    return "bracketed" if match["bracketed"] else "apart" if is_apart else "attached"


def _may_cite(match: re.Match[str]) -> bool:
    words = match.string
    before = words[max(match.start() - 12, 0) : match.start()]
    if not before.rpartition("\n")[2].strip() or _is_affiliation(words, match.start()):
        return False
    is_square = _numbers(match).written in ("2", "3") and re.search(_BASE, before)
    return bool(match["bracketed"]) or not (is_square or re.search(_NUMBER, before))


def raised_numbers(prose: Prose) -> list[Numbers]:
    """Those that are set in the manner which reaches most numbers."""
    manners: dict[str, list[Numbers]] = {}
    if any(sign in prose.words for sign in (RAISED, *SUPERSCRIPTS)):
        for match in filter(_may_cite, re.finditer(_RAISED, prose.words)):
            manners.setdefault(_manner(match), []).append(_numbers(match))
    return max(manners.values(), key=lambda own: len({one.written for one in own}), default=[])


def round_numbers(prose: Prose) -> list[Numbers]:
    """Citations mostly end a clause, where the items of a list start one."""
    words = prose.words
    matches = [
        match
        for match in re.finditer(_ROUND, words)
        if not re.search(_NUMBERED_THING, words[max(match.start() - 12, 0) : match.start()])
    ]
    closing = sum(words[match.end() : match.end() + 1] in ".,;:" for match in matches)
    return list(map(_numbers, matches)) if 2 * closing > len(matches) else []


def plausible(groups: list[Numbers], entries: Collection[int]) -> list[Numbers]:
    last = max(entries) + _MOST_BEYOND
    read = ((group, numbers_in(group.written)) for group in groups)
    return [group for group, own in read if own and min(own) > 0 and max(own) <= last]

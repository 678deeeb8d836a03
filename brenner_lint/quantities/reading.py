"""The one reader of quantities."""

import re
from decimal import Decimal
from typing import NamedTuple

from brenner_lint.matching.signs import FROM_SUPERSCRIPT, SUPERSCRIPTS
from brenner_lint.matching.units import NO_UNIT, PERCENT, Unit, unit_at
from brenner_lint.prose.reference_words import YEAR
from brenner_lint.quantities.words import NUMBER_WORDS, SMALL, TENS

_SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9}
_ONES = "|".join(SMALL[1:10])
_UNDER_100 = rf"(?:{'|'.join(TENS)})(?:[-‐‑ ](?:{_ONES}))?|{'|'.join(SMALL[::-1])}"
_FLAT = FROM_SUPERSCRIPT | str.maketrans("−–", "--")
_RAISED = rf"[⁻⁺]?[{SUPERSCRIPTS}]{{1,3}}|\^[({{]?[-−–+]?[0-9]{{1,3}}[)}}^]?"
_THOUSANDS = r"[1-9][0-9]{0,2}(?:(?:[,\s]|\\,|\{,\})[0-9]{3}){1,6}(?![0-9])(?:\.[0-9]{1,30})?"
_PLAIN = r"[0-9]{1,30}(?:[.·][0-9]{1,30}|,[0-9]{1,2}(?![0-9,]))?|(?<![\w.)])\.[0-9]{1,30}"
_HUNDREDS = rf"(?:{_ONES})[ ]hundred[ ](?:and[ ])?"
_INITIALS = "".join(sorted({word[0] for word in NUMBER_WORDS}))  # to pass other letters quickly
_NUMBER = re.compile(
    rf"""(?x) (?=[-−0-9.{_INITIALS}{_INITIALS.upper()}]) (?:
      (?P<sign>(?<![\w%)\]-])[-−])?
      (?: 10(?P<power>{_RAISED})
        | (?P<digits>{_THOUSANDS}|{_PLAIN})
          (?: [eE](?P<e>[-−+]?[0-9]{{1,3}})\b
            | \s?(?:[x×*·]|\\times)\s?10(?P<times>{_RAISED}|[-−–][0-9]{{1,3}}) )? )
      | \b(?P<words>(?i:(?:{_HUNDREDS})?(?:{_UNDER_100})))(?=\b|fold)
    ) (?:[ ](?P<scale>{"|".join(_SCALES)})\b)?"""
)
_HEDGE_BEFORE = re.compile(
    r"(?i)(?:(?P<about>\b(?:about|approx(?:imately|\.)?|around|roughly|nearly|almost|some|circa"
    r"|ca\.|estimated|close\sto)|[~∼≈]|\\approx|\\sim)"
    r"|\b(?:under|over|above|below|within|exceed\w*|up\sto|at\s(?:least|most)|than"
    r"|as\s(?:many|much|few|little|high|low)\sas)|[<>≤≥]=?|\\[lg][et]q?)[\s*_($€£]*\Z"
)
_LEVEL = re.compile(r"[\s-]?[*_]*(?:CIs?\b|CrIs?\b|HPD|UI\b|(?i:confidence|credib|uncertainty))")
_HEDGE_AFTER = re.compile(r"\+(?!/)|\sor\s(?:more|less|fewer|so|higher|lower|older|younger)\b")
_NAMED = re.compile(
    r"(?:(?i:\b(?:types?|fig(?:ure)?s?|tables?|pages?|pp?|chapters?|sections?|eq(?:uation)?s?|phases?"
    r"|grades?|stages?|class(?:es)?|groups?|levels?|steps?|study|experiments?|versions?|v|no|vol|refs?"
    r"|chromosomes?|exons?|introns?|codons?|factors?|days?|weeks?|parts?|items?|lines?)\.?)"
    r"|\w[A-Z]\w*|(?<=\w\s)[A-Z]\w+)[\s~]\Z"
)
_GLUED_BEFORE = re.compile(r"(?:[^\W_]|[^\W\d][-‑–_./:,]|[#§¶]|[0-9][.:])\Z")
_GLUED_AFTER = re.compile(r"[^\W_]|[.:][0-9]|[-‑][A-Z]")
_OPENS_MARKER = re.compile(r"[\[(][0-9,–\s-]*\Z")  # a source's own, such as [3]
_CLOSES_MARKER = re.compile(r"[0-9,–\s-]{0,40}[\])]")
_JOINED = re.compile(r"\s?(?:[-–—−±]|--|\+/-|to|and|or|,|vs\.?|versus)\s?")
_RANGE = re.compile(r"\s?(?:[-–—−±]|--|\+/-|to|and)\s?")
_LOOK_BACK = 24


class Quantity(NamedTuple):
    start: int
    end: int  # of the number; `after` is the end of its unit
    after: int
    value: Decimal
    step: Decimal  # one in its last digit
    unit: Unit = NO_UNIT
    is_hedged: bool = False
    is_name: bool = False  # a year, a page, an interval's level, or part of a name such as IL-6
    is_approximate: bool = False  # hedged by "about", and not by a bound such as "under"

    def shows(self, value: Decimal) -> bool:
        """Whether it is this value, rounded to its digits. A tie may go either way."""
        return abs(self.value - value) <= self.step / 2


def _from_words(words: str) -> Decimal:
    total = 0
    for word in re.findall(r"[a-z]+", words.lower()):
        total = total * 100 if word == "hundred" else total + NUMBER_WORDS.get(word, 0)
    return Decimal(total)


def _from_digits(digits: str) -> Decimal:
    with_point = re.sub(r"·|,(?=[0-9]{1,2}\Z)", ".", digits)
    return Decimal(re.sub(r"[^0-9.]", "", with_point))


def _value(match: re.Match[str]) -> Decimal:
    """Its exponent is that of the last digit shown."""
    if match[0].isdecimal():
        return Decimal(match[0])
    number = (
        _from_words(words) if (words := match["words"]) else _from_digits(match["digits"] or "1")
    )
    raised = match["power"] or match["e"] or match["times"] or "0"
    power = int(re.sub(r"[^-0-9]", "", raised.translate(_FLAT))) + _SCALES.get(match["scale"], 0)
    return (-number if match["sign"] else number).scaleb(power)


def _is_name(match: re.Match[str], unit: Unit, before: str) -> bool:
    if _GLUED_BEFORE.search(before[-2:]):
        is_of_range = unit.name and re.search(r"[0-9]\s?[^\W\d]{1,6}[-–]\Z", before)
        if not is_of_range:
            return True
    text = match.string
    if unit.name == PERCENT and match[0] in ("80", "90", "95", "99"):
        return bool(_LEVEL.match(text, unit_at(text, match.end())[1]) or before.endswith("CI "))
    if unit.name:
        return match[0].isdecimal() and text.startswith("s", match.end())  # the 1990s
    is_bullet = (
        text.startswith((". ", ") "), match.end()) and not before.rpartition("\n")[2].strip()
    )
    is_marker = bool(
        match[0].isdecimal()
        and _OPENS_MARKER.search(before)
        and _CLOSES_MARKER.match(text, match.end())
    )
    return (
        is_bullet
        or is_marker
        or bool(
            re.fullmatch(rf"{YEAR}|0[0-9]+|(?i:one)|[0-9]+,[0-9]{{1,2}}", match[0])
            or _GLUED_AFTER.match(text, match.end())
            or (match[0].isdecimal() and _NAMED.search(before))
        )
    )


def _alone(match: re.Match[str]) -> Quantity:
    text, value = match.string, _value(match)
    unit, after = unit_at(text, match.end())
    before = text[max(match.start() - _LOOK_BACK, 0) : match.start()]
    hedge, is_open_ended = _HEDGE_BEFORE.search(before), bool(_HEDGE_AFTER.match(text, after))
    return Quantity(
        *match.span(),
        after,
        value,
        Decimal(1).scaleb(int(value.as_tuple().exponent)),
        unit,
        is_hedged=bool(hedge) or is_open_ended,
        is_name=_is_name(match, unit, before),
        is_approximate=bool(hedge and hedge["about"]) and not is_open_ended,
    )


def quantities_in(text: str) -> list[Quantity]:
    """Each end of a range, and each side of "±", is a quantity. They share a unit and a hedge."""
    quantities = [_alone(number) for number in _NUMBER.finditer(text)]
    for at in range(1, len(quantities)):
        first, second = quantities[at - 1], quantities[at]
        gap = text[first.after : second.start] if second.start - first.after < 9 else ""
        if _RANGE.fullmatch(gap) or gap == "/":
            quantities[at - 1] = first._replace(is_approximate=False)
            quantities[at] = second._replace(
                is_hedged=first.is_hedged or second.is_hedged,
                is_name=second.is_name or (first.is_name and not second.unit.name),
            )
    for at in range(len(quantities) - 1, 0, -1):
        first, second = quantities[at - 1], quantities[at]
        if not first.unit.name and _JOINED.fullmatch(text, first.after, second.start):
            quantities[at - 1] = first._replace(unit=second.unit)
    return quantities


def only_quantity(text: str) -> Quantity | None:
    """Where a text is one number in digits, with at most its unit and some emphasis."""
    match = _NUMBER.search(text)
    if not match or match["words"] or text[: match.start()].strip(" *_`$€£+\\"):
        return None
    quantity = _alone(match)
    return None if text[quantity.after :].strip(" *_`$") else quantity

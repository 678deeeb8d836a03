"""The one reader of statistics. It takes text that has been respelt, and passes over any doubt."""

import re
from collections.abc import Iterator
from decimal import Decimal

from brenner_lint.matching.units import NO_UNIT, unit_at
from brenner_lint.stats.model import Distribution, Estimate, Figure, Kind, PValue, Test

_DIGITS = (
    r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]{1,12})(?:[.·][0-9]{1,12})?|[.·][0-9]{1,12}"
)
_FIGURE = rf"(?:[-–+][ ]?)?(?>{_DIGITS})(?![0-9]|[.·][0-9])"
_POWER = r"(?:[eE]|[ ]?[×x·][ ]?10[ ]?)[-–][ ]?[0-9]{1,3}"
_P = re.compile(
    rf"""(?:[,;:()\[\] ]|and\b|with\b){{0,6}} [pP](?:[- ]?values?)?[ ]?(?P<relation>[=<>≤≥])[ ]?
         (?P<p>(?>[01]?[.·][0-9]{{1,12}}|[1-9](?:[.·][0-9]+)?(?={_POWER}))(?:{_POWER})?)
         (?![0-9%]|[.,·][0-9]|[ ]?[×x·][ ]?10|[ ]?[-–/][ ]?[.0-9])
         (?![ ,]*for[ ](?:\w+[ ])?(?:interaction|trend|heterogeneity))""",
    re.VERBOSE,
)
_RELATIONS = {"≤": "<", "≥": ">"}

_DF = r"[0-9]{1,7}(?:[.·][0-9]{1,4})?"
_DF_WORD = r"(?i:d\.?[ ]?f\.?|degrees[ ]of[ ]freedom)"
_FREEDOM = rf"(?P<first>{_DF})(?:[ ]?[,;/][ ]?(?P<second>{_DF}))?"
_SAMPLE = r"(?:[,;][ ]?[Nn][ ]?=[ ]?[0-9][0-9,]*)?"
_TEST = re.compile(
    rf"""(?<![\w-]) (?P<name>[tFr] | [χX][ ]?2 | [Cc]hi[- ]?(?:squared?|2))
         (?:[- ](?:value|test))? [ ]?
         (?: (?P<bracket>[(\[][ ]?)? (?:{_DF_WORD}[ ]?=?[ ]?)? {_FREEDOM} {_SAMPLE}
             (?(bracket)[ ]?[)\]]) )?
         [ ]?=[ ]? (?P<statistic>{_FIGURE}) (?!,[0-9]+\b(?![ ]?{_DF_WORD}))""",
    re.VERBOSE,
)
_LATER_FREEDOM = re.compile(
    rf"[,;( ]+{_DF_WORD}[ ]?[=:]?[ ]?{_FREEDOM}|(?:[,;( ]|with|on)+(?P<only>{_DF})[ ]?{_DF_WORD}"
)
_ASIDES = re.compile(rf"(?:[,;][ ]?(?:MS ?[Ee]?|[Nn]|d|η[ 2p]{{1,4}}|SE)[ ]?=[ ]?{_FIGURE})*")
_FEWEST_UNBRACKETED = 3  # "t1" and "t2" are more often times

_LEVEL = r"[5-9][0-9](?:[.·][0-9]+)?"
_UNIT = r"(?:[ ]?(?:%|[^\W\d][^\s\d,;:()\[\]=–-]{0,15}))"
_INTERVAL = re.compile(
    rf"""(?: (?P<level>{_LEVEL}) [ ]?(?:%|per[ ]?cent)[- ]? )?
         (?: \bCIs?(?![a-zA-Z]) | (?<=%)CI
           | [Cc]onfidence[ ](?:[Ii]ntervals?|limits)(?:,?[ ]?[(\[]?CI[)\]]?)? )
         (?: [ ]?(?P<later_level>{_LEVEL})[ ]?% (?![ ]?(?:to|[-–])) )?
         (?:[ :=,;(\[]|of\b|from\b|was\b)*
         (?P<first>{_FIGURE}) (?P<unit>[ ]?%)? [ ]?(?:to|[-–,;]) [ ]? (?P<second>{_FIGURE})
         (?![0-9]|,[0-9]|[ ]?[-–][ ]?[0-9]|[eE][-+]?[0-9]|[ ]?[×x][ ]?10) (?P<last_unit>[ ]?%)?""",
    re.VERBOSE,
)
_POINT = re.compile(
    rf"(?<![\w.·±/–-])(?<![0-9],)(?P<point>{_FIGURE})(?P<unit>{_UNIT})?"
    r"(?:[ ,;:(\[]|with\b|a\b)+\Z"
)
_RATIO = (
    r"(?<![A-Za-z])(?:[aAcm]|adj)?(?:OR|HR|RR|IRR)s?\b"
    r"|(?i:(?:odds?|hazards?|risk|rate|prevalence)[- ]ratios?|relative (?:risks?|hazard))"
)
_DIFFERENCE = (
    r"(?i:\b(?:means?|differences?|coefficients?|beta|slope)\b)|\b[SW]?MD\b|(?<!\w)[bBβ](?= ?[=:])"
    r"|(?<!\w)M(?: ?diff)?(?= ?=)"
)
_LABEL = re.compile(
    rf"(?:(?P<ratio>{_RATIO})|{_DIFFERENCE})"
    rf"(?P<between>(?:(?!{_RATIO}|{_DIFFERENCE})[^0-9;.]){{0,80}})\Z"
)
_LEADS_TO_A_FIGURE = re.compile(r"(?:\A[ )\]]*|[=:,(\[]|\b(?:was|is|of))[ ]*\Z")
_ANOTHER_QUANTITY = re.compile(
    r"\b(?:[pPdgrztFnN]|SE|SEM|SD|ES|NNT|ICC)\b"
    r"|(?i:effect size|standard|reduction|\bvs\b|versus)|[<>±η]"
)
# After the means of two groups, an interval is most often that of their difference.
_EARLIER_MEAN = r"\bM ?=(?:(?!CI|\. ).)*M\Z"
_REACH = 160


def _figure(written: str) -> Figure:
    plain = re.sub(r"[ ,+]", "", written).replace("·", ".").replace("–", "-")
    exact = Decimal(re.sub(r"[×x]10|(?<=[0-9])\.10(?=-)", "e", plain))
    return Figure(written, float(exact), 10.0 ** int(exact.as_tuple().exponent) / 2)


def _p_at(text: str, offset: int) -> PValue | None:
    if not (match := _P.match(text, offset)):
        return None
    p = PValue(
        _RELATIONS.get(match["relation"], match["relation"]), _figure(match["p"]), match.end()
    )
    return p if p.figure.value <= 1 else None


def _test(match: re.Match[str]) -> Test | None:
    text, end, written = match.string, match.end(), [match["first"], match["second"]]
    if not match["first"] and (later := _LATER_FREEDOM.match(text, end)):
        end, written = later.end(), [later["first"] or later["only"], later["second"]]
    freedom = tuple(float(degrees.replace("·", ".")) for degrees in written if degrees)
    name = match["name"]
    distribution = Distribution(name) if len(name) == 1 else Distribution.CHI_SQUARED
    if len(freedom) != 1 + (distribution is Distribution.F) or not all(freedom):
        return None
    is_index = match["first"] and not match["bracket"] and freedom[0] < _FEWEST_UNBRACKETED
    asides = _ASIDES.match(text, end)
    p = _p_at(text, asides.end() if asides else end)
    is_ambiguous = "," in match["statistic"]  # 2,752 may have a decimal comma
    if p is None or is_ambiguous or (is_index and name in "tr"):
        return None
    return Test(match.start(), distribution, freedom, _figure(match["statistic"]), p)


def tests_in(text: str) -> Iterator[Test]:
    """Those that come with their degrees of freedom and a p."""
    return filter(None, map(_test, _TEST.finditer(text)))


def _estimate(interval: re.Match[str]) -> Estimate | None:
    text = interval.string
    point = _POINT.search(text, max(interval.start() - 50, 0), interval.start())
    label = point and _LABEL.search(text, max(point.start() - _REACH, 0), point.start())
    if not point or not label or _ANOTHER_QUANTITY.search(label["between"]):
        return None
    is_ratio = bool(label["ratio"])
    has_unit = point["unit"] or interval["unit"] or interval["last_unit"]
    if not _LEADS_TO_A_FIGURE.search(label["between"]) or (is_ratio and has_unit):
        return None
    units = {unit_at(text, end)[0] for end in (point.end("point"), interval.end("second"))}
    is_second_mean = re.search(
        _EARLIER_MEAN, text[max(label.start() - _REACH, 0) : label.start() + 1]
    )
    if len(units - {NO_UNIT}) > 1 or is_second_mean:
        return None
    level = interval["level"] or interval["later_level"]
    return Estimate(
        label.start(),
        interval.end("second"),
        Kind.RATIO if is_ratio else Kind.DIFFERENCE,
        _figure(point["point"]),
        _figure(interval["first"]),
        _figure(interval["second"]),
        level=_figure(level).value if level else None,
        is_percentage="%" in f"{point['unit']}{interval['unit']}{interval['last_unit']}",
        p=_p_at(text, interval.end()),
    )


def estimates_in(text: str) -> Iterator[Estimate]:
    """Those that have a label, and a confidence interval straight after them."""
    return filter(None, map(_estimate, _INTERVAL.finditer(text)))

"""Units, their spellings, and which convert to which."""

import re
from typing import NamedTuple


class Unit(NamedTuple):
    name: str
    measures: str
    size: float = 1  # in the first unit of what it measures


PERCENT, FOLD = "%", "fold"
NO_UNIT = Unit("", "")

_DAY = 86_400
# Each row is what is measured, a size and its spellings. A word may take an "s" and any case.
_TABLE: list[tuple[str, float, str]] = [
    (PERCENT, 1, "% percent per·cent pct"),
    ("points", 1, "percentage·point"),
    (FOLD, 1, "fold times ×"),
    ("time", 1, "s sec second"),
    ("time", 1e-3, "ms msec millisecond"),
    ("time", 60, "min minute"),
    ("time", 3600, "h hr hrs hour"),
    ("time", _DAY, "d day"),
    ("time", 7 * _DAY, "wk wks week"),
    ("time", 30.4375 * _DAY, "mo month"),
    ("time", 365.25 * _DAY, "y yr yrs year"),
    ("heat", 1, "°C ºC ℃ °·C degrees·Celsius degrees·C"),
    ("heat in F", 1, "°F ℉"),
    ("angle", 1, "° degree"),
    ("pressure", 133.322, "mmHg mm·Hg"),
    *(("bases", size, names) for size, names in ((1, "bp"), (1e3, "kb"), (1e6, "Mb"))),
    *((name, 1, name) for name in ("IU", "U", "rpm", "ppm", "kcal", "dB", "K")),
]
_PREFIXES = {
    "": ("", 1),
    "k": ("kilo", 1e3),
    "c": ("centi", 1e-2),
    "m": ("milli", 1e-3),
    "µ": ("micro", 1e-6),
    "n": ("nano", 1e-9),
}
_METRIC = {
    "g": "gram",
    "m": "metre meter",
    "L": "litre liter",
    "mol": "mole",
    "M": "molar",
    **dict.fromkeys(("Hz", "Pa", "V", "W", "J", "Gy", "Da"), ""),
}
# These are units in a quotation, where case matters. After a number in prose they may be words.
_RARER_PREFIXES = "PTGMhdpfμu"
_RARER_BASES = ("eV", "bp", "Sv", "Bq", "Wh", *"sAKNCFSTHbBU")
SYMBOL = (
    rf"(?:[{''.join(_PREFIXES)}{_RARER_PREFIXES}]?(?:{'|'.join([*_METRIC, *_RARER_BASES])})|h|min)"
)
_RARER_PREFIX_WORDS = {
    "mega": "M",
    "giga": "G",
    "tera": "T",
    "deci": "d",
    "hecto": "h",
    "pico": "p",
}
_OTHER_WORDS = {
    "celsius": "°C",
    "degreecelsius": "°C",
    "kelvin": "K",
    "hertz": "Hz",
    "pascal": "Pa",
    "volt": "V",
    "watt": "W",
    "joule": "J",
    "newton": "N",
    "ampere": "A",
    "tesla": "T",
    "ohm": "Ω",
    "gray": "Gy",
    "dalton": "Da",
    "electronvolt": "eV",
    "decibel": "dB",
    "angstrom": "Å",
    "um": "µm",
    "ug": "µg",
    "ul": "µL",
    "us": "µs",
}
_SPELT_OTHERWISE = {"µ": "µμu", "L": "Ll"}


def _metric() -> list[tuple[str, float, str]]:
    rows = []
    for base, words in _METRIC.items():
        for prefix, (long, size) in _PREFIXES.items():
            starts, ends = (
                _SPELT_OTHERWISE.get(prefix, [prefix]),
                _SPELT_OTHERWISE.get(base, [base]),
            )
            symbols = [start + end for start in starts for end in ends]
            rows.append(
                (base, size, " ".join([*symbols, *(long + word for word in words.split())]))
            )
    return rows


_UNITS = {
    spelling.replace("·", " "): Unit(spellings.split()[0], measures, size)
    for measures, size, spellings in [*_metric(), *_TABLE]
    for spelling in spellings.split()
}
_UNIT = re.compile(
    r"[*_]*+(?:[ \u00a0\u2009\u202f\n~-]|\\,)?\\?"
    r"(%|×(?!\s?\d)|(?i:per\scent|percentage\spoints?)|degrees\sC(?:elsius)?\b|mm\sHg"
    r"|[°º]\s?[CF]\b|[°℃℉]|[^\W\d_]++)(?P<per>(?:/[^\W\d_]++)*+)"
)


def unit_at(text: str, offset: int) -> tuple[Unit, int]:
    """The unit that follows a number, and where it ends."""
    if match := _UNIT.match(text, offset):
        written = " ".join(match[1].split())
        word = written.lower().removesuffix("s") if len(written) > 2 else written
        if unit := _UNITS.get(written) or (_UNITS.get(word) if len(word) > 2 else None):
            per = match["per"].lower()
            return Unit(unit.name + per, unit.measures + per, unit.size), match.end()
    return NO_UNIT, offset


def symbol_of(word: str) -> tuple[str, bool]:
    """The symbol of a unit or a prefix that is spelt out, and whether it is a prefix."""
    prefixes = {long: short for short, (long, _) in _PREFIXES.items()} | _RARER_PREFIX_WORDS
    if word in prefixes:
        return prefixes[word], True
    unit = _UNITS.get(word.lower())
    # siunitx's own short forms, such as \mg, are their symbols.
    return _OTHER_WORDS.get(word.lower()) or (unit.name if unit and len(word) > 2 else word), False

"""A text boiled down to what may never differ: its letters, digits and symbols.

Case, accents, spaces and punctuation are gone, so one substring search finds every place where a
quotation could be the same or inexact. Each token remembers where it came from.
"""

import re
import unicodedata
from array import array
from bisect import bisect_right
from functools import lru_cache
from html import unescape

from brenner_lint.matching.signs import SUPERSCRIPTS

DASHES = "-‐‑‒–—―−⁻﹣－"
_DASH = f"[{DASHES}]"

_TOKEN = re.compile(
    rf"""
      (?P<word>[A-Za-z]+)
    | (?P<digits>[0-9]+ | (?<![\w.)\]%])\.[0-9]+ | [{SUPERSCRIPTS}]+)
    | (?P<tag></?(?:[biu]|em|strong|span|sub|sup)> | ~~ | \((?:R|TM)\))
    | (?P<entity>&(?:[a-z]{{2,6}}|\#[0-9]{{2,5}}|\#x[0-9A-Fa-f]{{2,4}});)
    | (?P<spelt>\+/{_DASH} | {_DASH}{{1,2}}> | [<>](?:/|\s*or\s*)?= | !=)
    | [^\s,.;:()\[\]'"*_`]
    """,
    re.VERBOSE,
)
_SPELLINGS = {
    "≤": "<=",
    "⩽": "<=",
    "≦": "<=",
    "≥": ">=",
    "⩾": ">=",
    "≧": ">=",
    "×": "x",
    "∼": "~",
    "&": "and",
    "°": "degrees",
    "º": "degrees",
    "˚": "degrees",
    "%": "%",
    "‰": "‰",
    "λ": "lambda",
    "ς": "sigma",
    "∆": "delta",
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "æ": "ae",
    "œ": "oe",
    "ı": "i",
    "⟶": "→",
    "⁄": "/",
    **dict.fromkeys("®™©|ʼʹ\ufffd" + DASHES, ""),
}


def _is_accent(character: str) -> bool:
    return "\u0300" <= character <= "\u036f"


@lru_cache(maxsize=1 << 16)
def _fold(character: str) -> str:
    if character in _SPELLINGS:
        return _SPELLINGS[character]
    category = unicodedata.category(character)
    if _is_accent(character) or "\ufe00" <= character <= "\ufe0f":
        return ""
    # Symbols are not taken apart: that would leave "=" of "≠".
    plain = unicodedata.normalize("NFKD" if category[0] == "L" else "NFKC", character).casefold()
    if plain != character:
        return "".join(map(_fold, plain))
    if "α" <= character <= "ω":
        return unicodedata.name(character).rpartition(" ")[2].lower()
    return character if category[0] in "LMN" or category in ("Sm", "Sc", "So") else ""


def _symbol(spelt: str) -> str:
    if spelt[0] in "<>":
        return spelt[0] + "="
    return {"+": "±", "!": "≠"}.get(spelt[0], "→")


def _between_numbers(gap: str, digits: str) -> str:
    """What stands for the gap between two runs of digits, so that 1.5, 15 and 1-5 all differ."""
    mark = gap.strip().strip("*_`\\") if len(gap) > 1 else gap.strip()
    if "^" in mark or (digits[0] in SUPERSCRIPTS and mark in ("", "⁻")):
        return "^"
    if mark in (".", "·", "⋅", "．"):
        return "."
    if mark in ("", ",") and len(digits) == 3:
        return ""
    if any(dash in mark for dash in DASHES):
        return "-"
    return mark if mark in ("/", ":") else "|"


class Skeleton:
    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = array("I")
        self.ends = array("I")
        self.key_starts = array("I")
        self.key_ends = array("I")
        pieces: list[str] = []
        length, number_end = 0, None
        for token in _TOKEN.finditer(text):
            kind, written = token.lastgroup, token[0]
            if kind == "word":
                key = written.lower()
            elif kind == "digits":
                key = unicodedata.normalize("NFKC", written)
            elif kind == "spelt":
                key = _symbol(written)
            elif kind == "entity":
                key = "".join(map(_fold, unescape(written)))
            else:
                key = "" if kind == "tag" else _fold(written)
            if not key:
                if self.ends and self.ends[-1] == token.start() and _is_accent(written):
                    self.ends[-1] += 1
                continue
            start, end = token.span()
            if number_end is not None and kind == "digits":
                pieces.append(_between_numbers(text[number_end:start], written))
                length += len(pieces[-1])
            number_end = end if kind == "digits" else None
            pieces.append(key)
            self.starts.append(start)
            self.ends.append(end)
            self.key_starts.append(length)
            self.key_ends.append(length := length + len(key))
        self.key = "".join(pieces)

    def _inside(self, token: int, position: int) -> int | None:
        """The offset of a key position within a token, where one letter stands for one."""
        start, key_start = self.starts[token], self.key_starts[token]
        is_even = self.ends[token] - start == self.key_ends[token] - key_start
        if is_even and position < self.key_ends[token] and self.text[start].isalpha():
            return start + position - key_start
        return None

    def start_of(self, position: int) -> int | None:
        """Where the text starts whose key starts here. None is the middle of a number or symbol."""
        token = bisect_right(self.key_starts, position) - 1
        if self.key_starts[token] == position:
            return self.starts[token]
        return self._inside(token, position)

    def end_of(self, position: int) -> int | None:
        token = bisect_right(self.key_starts, position - 1) - 1
        if self.key_ends[token] == position:
            return self.ends[token]
        return self._inside(token, position)

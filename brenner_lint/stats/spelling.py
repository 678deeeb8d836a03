"""One spelling for the many in which Markdown, LaTeX, Word and journals set a statistic."""

import re
from typing import NamedTuple

from brenner_lint.matching.signs import FROM_SUPERSCRIPT, RAISED, SUPERSCRIPTS

_COMMANDS = {
    "chi": "χ",
    "beta": "β",
    "eta": "η",
    "times": "×",
    "cdot": "·",
    "pm": "±",
    "lt": "<",
    "textless": "<",
    "le": "≤",
    "leq": "≤",
    "gt": ">",
    "textgreater": ">",
    "ge": "≥",
    "geq": "≥",
}
_SIGNS = {"−": "-", "‐": "-", "‑": "-", "‒": "–", "—": "–", "--": "–", "⩽": "≤", "⩾": "≥"}
_SIGNS |= {"＝": "=", "＜": "<", "＞": ">", "<=": "≤", ">=": "≥", "𝜒": "χ", "ᵡ": "χ", "Χ": "χ"}
_MARKUP = re.compile(
    rf"""\\(?P<command>[A-Za-z]+) | (?P<space>(?:\\[,;:! ]|[\s~^_{RAISED}])+) | [*${{}}] | \\[()]?
       | (?P<raised>[⁻{SUPERSCRIPTS}]+) | (?P<sign>{"|".join(_SIGNS)})""",
    re.VERBOSE,
)


class Respelt(NamedTuple):
    """Text without markup. A subscript or a superscript follows a space."""

    text: str
    offsets: list[int]  # of each character in the original

    def original(self, start: int, end: int) -> tuple[int, int]:
        return self.offsets[start], self.offsets[end - 1] + 1


def _plain(markup: re.Match[str]) -> str:
    if markup["raised"]:
        return " " + markup[0].translate(FROM_SUPERSCRIPT).replace("−", "-")
    if markup["command"]:
        return _COMMANDS.get(markup["command"], "")
    return " " if markup["space"] else _SIGNS.get(markup[0], "")


def respelt(text: str) -> Respelt:
    pieces, offsets, done = [""], list[int](), 0
    for markup in _MARKUP.finditer(text):
        if markup.start() > done:
            pieces.append(text[done : markup.start()])
            offsets += range(done, markup.start())
        plain = _plain(markup)
        if plain := plain.lstrip(" ") if pieces[-1].endswith(" ") else plain:
            pieces.append(plain)
            offsets += [markup.end() - 1] * len(plain)
        done = markup.end()
    return Respelt("".join([*pieces, text[done:]]), [*offsets, *range(done, len(text))])

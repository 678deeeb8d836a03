"""The commands of siunitx, as they print."""

import re

from brenner_lint.matching.signs import TO_SUPERSCRIPT
from brenner_lint.matching.units import symbol_of

# For each command, what its arguments are: numbers, and then perhaps a unit.
COMMANDS = {
    **dict.fromkeys(["SI", "qty", "SIlist", "qtylist"], "nu"),
    **dict.fromkeys(["SIrange", "qtyrange"], "nnu"),
    **dict.fromkeys(["num", "numlist", "ang"], "n"),
    **dict.fromkeys(["si", "unit"], "u"),
    "numrange": "nn",
}
_POWERS = {"squared": "²", "cubed": "³"}
_LEADING_POWERS = {"square": "²", "cubic": "³"}


def _number(written: str) -> str:
    plain = re.sub(r"\+-|\\pm\b", " ± ", re.sub(r"[\s{}]|\\,", "", written))
    power = re.fullmatch(r"([^eEdD]*)[eEdD]\+?(-?[0-9]+)", plain)
    if not power:
        return plain.replace("\\", "")
    return f"{power[1]}{' × ' if power[1] else ''}10{power[2].translate(TO_SUPERSCRIPT)}"


def _unit(written: str) -> str:
    shown, power = "", ""
    for name, other in re.findall(r"\\([A-Za-z]+)\s*|([^\\{}]+|\\.)", written):
        if name in _LEADING_POWERS:
            power = _LEADING_POWERS[name]
            continue
        sign, is_prefix = symbol_of(name) if name else (other.lstrip("\\"), False)
        shown += _POWERS.get(name) or ("/" if name == "per" else re.sub("[.~]", " ", sign))
        if not is_prefix:
            shown, power = shown + power, ""
    return shown


def printed(command: str, arguments: list[str]) -> str:
    kinds = COMMANDS[command]
    unit = "°" if command == "ang" else _unit(arguments[-1]) if "u" in kinds else ""
    written = ";".join(arguments[: kinds.count("n")]).split(";") if "n" in kinds else [""]
    gap = " " if unit and "n" in kinds and unit not in ("%", "°") else ""
    *others, last = (_number(number) + gap + unit for number in written)
    joint = " to " if "range" in command else " and "
    return ", ".join(others) + joint + last if others else last

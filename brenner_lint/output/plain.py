"""Keeps users' text as text, whatever reads our output."""

import json
import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from brenner_lint.report import Diagnostic

_COLOURS = ("red", "green", "yellow", "blue", "magenta", "cyan")
# Controls, line separators, direction overrides, and what is not a character at all.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def safe(text: str) -> str:
    """One line that neither a terminal nor GitHub's runner will act on."""
    if not text.isprintable():
        text = re.sub(_UNSAFE, lambda match: ascii(match[0])[1:-1], text)
    text = text.replace("##[", "##\\[")
    return text.replace("::", "\\::", 1) if text.lstrip().startswith("::") else text


def as_json(value: Any) -> str:
    return json.dumps(value, indent=2).replace("##[", "#\\u0023[") + "\n"


def location(path: str, line: int | None, column: int | None) -> str:
    return safe(path if line is None else f"{path}:{line}:{column}")


def unique_fingerprints(problems: tuple["Diagnostic", ...]) -> list[str]:
    """Services merge problems whose fingerprints are equal, so twins are numbered."""
    import hashlib

    seen: dict[tuple[str, str], int] = {}
    fingerprints = []
    for problem in problems:
        key = (problem._path_from_root, problem._fingerprint)
        seen[key] = seen.get(key, 0) + 1
        fingerprints.append(hashlib.sha256(ascii((key, seen[key])).encode()).hexdigest()[:32])
    return fingerprints


def style(text: str, colour: str = "", *, bold: bool = False) -> str:
    """Importing click for this would add a tenth to the time of a commit that warns."""
    codes = [f"\x1b[{31 + _COLOURS.index(colour)}m"] if colour else []
    return "".join([*codes, "\x1b[1m" * bold, text, "\x1b[0m"])

"""A source's own reference markers, such as [3,7] or a raised 12. A quotation may drop them."""

import re

from brenner_lint.matching.signs import RAISED, SUPERSCRIPTS

_NUMBERS = r"[1-9][0-9]{0,2}(?:\s?[,;–—−-]\s?[1-9][0-9]{0,2})*+"
_RAISED_NUMBERS = rf"[{SUPERSCRIPTS}]{{1,3}}(?:[,˒⁻–-][{SUPERSCRIPTS}]{{1,3}})*+"
# A raised number after a short word, a digit or a bracket may be a power: cm², 10⁷, (a + b)².
_AFTER_WORD = r"(?:(?<=[^\W\d]{4})|(?<=[.,;:%”\"\s]))"
_MARKER = re.compile(
    rf"""(?<=[\s.,;:{RAISED}]) (?:\[\^?{_NUMBERS}\](?:[,–-]?[ ]?(?=\[\^?[1-9]))?)++
       | \[\^[\w-]{{1,40}}\]
       | {_AFTER_WORD} (?:{_RAISED_NUMBERS} | (?:{RAISED}{_NUMBERS}(?![0-9]),?)++)
       | (?<=\)) (?:{RAISED}(?![23](?![0-9,–-])){_NUMBERS})""",
    re.VERBOSE,
)


def without_markers(text: str) -> str | None:
    """The text with spaces in their place. None if it has none."""
    if not any(sign in text for sign in f"[{RAISED}{SUPERSCRIPTS}"):
        return None
    blanked, count = _MARKER.subn(lambda match: " " * len(match[0]), text)
    return blanked if count else None

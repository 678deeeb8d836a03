"""Quick searches. `re` skips ahead to a literal, but tries any other pattern at every character."""

import re
from collections.abc import Iterable, Iterator


def near(pattern: str, text: str, signs: Iterable[str], lead: int) -> Iterator[re.Match[str]]:
    """Like `finditer`, where each match holds one of the signs within `lead` of its start."""
    present = (re.escape(sign) for sign in signs if sign in text)
    places = sorted(match.start() for sign in present for match in re.finditer(sign, text))
    if not places:
        return  # and the pattern is never compiled
    compiled, done = re.compile(pattern), 0
    for place in places:
        starts = range(max(place - lead, done), place + 1)
        if match := next(filter(None, (compiled.match(text, start) for start in starts)), None):
            yield match
            done = match.end()

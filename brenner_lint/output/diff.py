"""Fixes as a unified diff."""

import re
from collections.abc import Iterable, Iterator
from difflib import unified_diff

from brenner_lint.engine.fixer import Change
from brenner_lint.output.plain import safe
from brenner_lint.syntax.text import decode_anyhow


def _lines(content: bytes | None) -> list[str]:
    """UTF-8 keeps its line ends and mark, so that the diff applies as a patch."""
    try:
        text = (content or b"").decode()
    except UnicodeDecodeError:
        text = decode_anyhow(content or b"")
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _diff(change: Change, for_terminal: bool) -> Iterator[str]:
    old = "/dev/null" if change.before is None else safe(f"a/{change.path}")
    for line in unified_diff(
        _lines(change.before), _lines(change.after), old, safe(f"b/{change.path}")
    ):
        body = line.removesuffix("\n")
        yield (safe(body.removesuffix("\r").expandtabs()) if for_terminal else body) + "\n"
        if body == line:
            yield "\\ No newline at end of file\n"


def render(changes: Iterable[Change], for_terminal: bool) -> str:
    return "".join(line for change in changes for line in _diff(change, for_terminal))

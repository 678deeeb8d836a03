"""One table of a TOML file. tomllib keeps no places, so keys are found by their names."""

import json
import re
import tomllib
from collections.abc import Sequence

from brenner_lint.syntax.node import Extent, Node, Steps
from brenner_lint.syntax.text import Cause, Text, Unreadable


def _locate(source: str, steps: Steps) -> Extent:
    extent, offset = Extent(0, 0), 0
    for step in steps:
        key = re.compile(rf"""(?<![\w/-])["']?{re.escape(str(step))}["']?(?=\s*[=.\]])""")
        if isinstance(step, str) and (match := key.search(source, offset)):
            extent, offset = Extent(*match.span()), match.end()
    return extent


def read_table(text: Text, keys: Sequence[str]) -> Node | None:
    try:
        document = tomllib.loads(text.value)
    except (tomllib.TOMLDecodeError, ValueError, RecursionError) as error:
        reason, _, place = str(error).partition(" (at ")
        line, column = [*map(int, re.findall(r"\d+", place)), 1, 1][:2]
        offset = text.line_starts[min(line, len(text.line_starts)) - 1] + column - 1
        raise Unreadable(
            Cause.SYNTAX, text.span(offset, offset), f"invalid TOML: {reason}"
        ) from None
    root = Node(document, text, lambda steps: _locate(text.value, steps)).at(keys)
    # Dates and times become text, as they are in JSON.
    return None if root.missing else root.holding(json.loads(json.dumps(root.value, default=str)))

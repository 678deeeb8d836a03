"""`brenner-lint: ignore[RULE] reason`, in whatever kind of comment a file has."""

import re
import sys
from collections.abc import Iterator

from brenner_lint.prose.model import Origin, Suppression
from brenner_lint.syntax.text import Span

DIRECTIVE = r"brenner-lint\s*:\s*ignore(?P<whole_file>-file)?\s*\[(?P<names>[^\]]*)\]"


def named_in(
    comment: re.Match[str], covered: tuple[int, int], origin: Origin
) -> Iterator[Suppression]:
    stretch = origin.place(*covered)
    for name in re.compile(r"[^,\s]+").finditer(comment.string, *comment.span("names")):
        span = origin.place(*name.span())
        assert isinstance(stretch, Span) and isinstance(span, Span)
        if comment["whole_file"]:
            yield Suppression(name[0], span, 0, sys.maxsize)
        else:
            yield Suppression(name[0], span, stretch.start, stretch.end)

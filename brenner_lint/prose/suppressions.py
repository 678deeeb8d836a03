"""`brenner-lint: ignore[RULE] reason`, in whatever kind of comment a file has."""

import re
import sys
from collections.abc import Iterator

from brenner_lint.prose.model import Lines, Origin, Suppression
from brenner_lint.syntax.text import Span, Text

DIRECTIVE = r"brenner-lint\s*:\s*ignore(?P<whole_file>-file)?\s*\[(?P<names>[^\]]*)\]"
_NEXT_PARAGRAPH = r"\s*+(?:[^\n]++|\n(?![ \t]*\n))*+"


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


def in_line_comment(comment: re.Match[str], text: Text) -> Iterator[Suppression]:
    """It covers its own line. One that stands alone covers the paragraph after it too."""
    line = text.line_at(comment.start())
    paragraph = re.compile(_NEXT_PARAGRAPH).match(text.value, line.end)
    stands_alone = not text.value[line.start : comment.start()].strip()
    end = paragraph.end() if paragraph and stands_alone else line.end
    return named_in(comment, (line.start, end + 1), Lines(text))

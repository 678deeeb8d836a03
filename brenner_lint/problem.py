"""What a rule yields."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from brenner_lint.syntax.text import Edit, Place, Span


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    OFF = "off"


class Fix(NamedTuple):
    """Edits to one file, or the whole content of a generated one."""

    path: str
    edits: Sequence[Edit] = ()
    content: str | None = None
    inputs: Sequence[str] = ()  # other files that the result was worked out from
    only_adds_lines: bool = False  # to sorted JSON Lines, so several such fixes are joined

    @classmethod
    def replacing(cls, span: Span, replacement: str, inputs: Sequence[str] = ()) -> "Fix":
        return cls(span.text.path, [Edit(span.start, span.end, replacement)], inputs=inputs)


class Problem(NamedTuple):
    place: Span | Place
    message: str
    help: str = ""  # what to do, where the rule's general advice does not fit
    related: Sequence[tuple[str, Span | Place]] = ()  # labelled places that explain it
    fix: Fix | None = None
    details: Sequence[str] = ()  # lines shown under the code frame
    is_doubtful: bool = False  # our reading may be at fault, so it is at most a warning

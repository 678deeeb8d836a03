"""Turns a rule's problem into a diagnostic, which no longer needs the file."""

import hashlib
from collections.abc import Callable, Iterator

from brenner_lint.phrases import one_line
from brenner_lint.problem import Problem, Severity
from brenner_lint.report import Diagnostic, FrameLine, Related
from brenner_lint.rules.registry import Rule
from brenner_lint.syntax.text import Place, Span

_FRAME_LINES = 3
_AROUND = 50
_MARKED = 140
_FINGERPRINTED = 200


def _frame(span: Span) -> Iterator[FrameLine]:
    text, offset = span.text, span.start
    for _ in range(_FRAME_LINES):
        line = text.line_at(offset)
        end = min(span.end, line.end, offset + _MARKED)
        before = text.value[max(line.start, offset - _AROUND) : offset]
        after = (
            text.value[end : min(line.end, end + _AROUND)] if end in (span.end, line.end) else ""
        )
        yield FrameLine(
            text.position(offset)[0],
            f"…{before}" if offset - line.start > len(before) else before,
            text.value[offset:end],
            f"{after}…" if line.end - end > len(after) else after,
        )
        if (offset := line.end + 1) >= span.end:
            return


def _fingerprint(rule: Rule, place: Span | Place) -> str:
    """Names a problem without its line number or its wording. Stored baselines depend on this."""
    if isinstance(place, Place):
        parts = [place.field or "", place.subject]
    else:
        text, start = place.text, place.start
        line = text.line_at(start)
        around = text.value[
            max(line.start, start - _FINGERPRINTED) : min(line.end, start + _FINGERPRINTED)
        ]
        marked = "".join(text.value[start : place.end].split())[:_FINGERPRINTED]
        parts = [one_line(around) if place.subject is None else place.subject, marked]
    joined = "\0".join([rule.name, *parts]).encode(errors="backslashreplace")
    return hashlib.sha256(joined).hexdigest()[:16]


def diagnose(
    rule: Rule, severity: Severity, problem: Problem, shows_lines: Callable[[str], bool]
) -> Diagnostic:
    def located(label: str, place: Span | Place) -> Related:
        if isinstance(place, Place):
            return Related(label, place.path, None, None, ())
        path = place.text.path
        frame = tuple(_frame(place)) if shows_lines(path) else ()
        return Related(label, path, *place.text.position(place.start), frame)

    place, own = problem.place, located("", problem.place)
    end_line, end_column = (
        (None, None) if isinstance(place, Place) else place.text.position(place.end)
    )
    return Diagnostic(
        rule.name,
        severity.value,
        own.path,
        own.line,
        own.column,
        end_line,
        end_column,
        problem.message,
        fixable=problem.fix is not None,
        help=problem.help or rule.advice,
        row=place.row if isinstance(place, Place) else None,
        field=place.field if isinstance(place, Place) else None,
        _frame=own.frame,
        _related=tuple(located(label, other) for label, other in problem.related),
        _details=tuple(problem.details),
        _fingerprint=_fingerprint(rule, place),
        _path_from_root=own.path,
    )

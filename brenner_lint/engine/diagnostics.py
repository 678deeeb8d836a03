"""Turns a rule's problem into a diagnostic, which no longer needs the file."""

import hashlib
import re
from collections.abc import Callable, Iterator

from brenner_lint.matching.signs import GARBLED, RAISED, SUPERSCRIPTS
from brenner_lint.phrases import one_line, quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.report import Diagnostic, FrameLine, Related
from brenner_lint.rules.registry import Rule
from brenner_lint.syntax.text import Place, Span

_FRAME_LINES = 3
_AROUND = 50
_MARKED = 140
_FINGERPRINTED = 200
_SEARCHED_WORDS, _FEWEST_WORDS = 7, 4
_UNSEARCHABLE = rf"[{RAISED}{GARBLED}{SUPERSCRIPTS}\t]|\[\^[0-9]+\]"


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
            line.line or 0,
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


def _how_to_find(span: Span) -> str:
    """For a file without lines: the page or heading, and words that its reader can search for."""
    text, line = span.text.value, span.text.line_at(span.start)
    before = re.split(_UNSEARCHABLE, text[max(line.start, span.start - _AROUND) : span.start])[-1]
    own = re.sub(r"\A[0-9]+[\].)]\s", "", text[span.start : min(line.end, span.start + _MARKED)])
    after = re.split(_UNSEARCHABLE, own)[0].split()[:_SEARCHED_WORDS]
    lead = before.split()[1:][len(after) - _SEARCHED_WORDS :] if len(after) < _FEWEST_WORDS else []
    words = (" ".join(lead) + " " * before[-1:].isspace() + " ".join(after)).strip(" ,;")
    return f"{span.part}; search for {quoted(words, 80)}" if words else f"{span.part}"


def diagnose(
    rule: Rule, severity: Severity, problem: Problem, shows_lines: Callable[[str], bool]
) -> Diagnostic:
    def located(label: str, place: Span | Place) -> Related:
        if isinstance(place, Place):
            return Related(label, place.path, None, None, ())
        path = place.text.path
        frame = tuple(_frame(place)) if shows_lines(path) else ()
        if place.part:
            return Related(f"{label}, {place.part}", path, None, None, frame)
        return Related(label, path, *place.text.position(place.start), frame)

    place, own = problem.place, located("", problem.place)
    message, offset, end_line, end_column = problem.message, 0, None, None
    if isinstance(place, Span) and place.part:
        message, offset = f"{message} ({_how_to_find(place)})", place.start
    elif isinstance(place, Span):
        end_line, end_column = place.text.position(place.end)
    return Diagnostic(
        rule.name,
        severity.value,
        own.path,
        own.line,
        own.column,
        end_line,
        end_column,
        message,
        fixable=problem.fix is not None,
        help=problem.help or rule.advice,
        row=place.row if isinstance(place, Place) else None,
        field=place.field if isinstance(place, Place) else None,
        _frame=own.frame,
        _related=tuple(located(label, other) for label, other in problem.related),
        _details=tuple(problem.details),
        _fingerprint=_fingerprint(rule, place),
        _path_from_root=own.path,
        _offset=offset,
    )

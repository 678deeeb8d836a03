"""Each problem with a code frame and help."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from brenner_lint.output import summary
from brenner_lint.output.concise import COLOURS, headline
from brenner_lint.output.plain import location, safe, style
from brenner_lint.report import Diagnostic, FrameLine, Report


@lru_cache(4096)
def _columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_columns, text))


def _shown(text: str) -> str:
    """Escaped as it will stand: after the margin, not at the start of a line."""
    return safe("|" + text.replace("\t", "    "))[1:]


def _margin(text: str, width: int) -> str:
    return style(f"{text:>{width}} |", "blue", bold=True)


def _frame(
    lines: Sequence[FrameLine], width: int, mark: str, colour: str, label: str = ""
) -> Iterator[str]:
    for line in lines:
        indent = len(line.marked) - len(line.marked.lstrip()) if line is not lines[0] else 0
        before = _width(_shown(line.before + line.marked[:indent]))
        length = max(_width(_shown(line.marked[indent:])), 1)
        yield f"{_margin(str(line.number or ''), width)} {_shown(''.join(line[1:]))}".rstrip()
        underline = mark * length + (f" {label}" if label and line is lines[-1] else "")
        yield f"{_margin('', width)} {' ' * before}{style(underline, colour, bold=True)}"


def _problem(problem: Diagnostic) -> Iterator[str]:
    frames = [problem._frame, *(related.frame for related in problem._related)]
    width = max((len(str(line.number)) for frame in frames for line in frame), default=1)

    def lead(symbol: str) -> str:
        return " " * width + style(symbol, "blue", bold=True)

    yield headline(problem)
    yield f"{lead('-->')} {location(problem.path, problem.line, problem.column)}"
    if problem._frame:
        yield _margin("", width)
        yield from _frame(problem._frame, width, "^", COLOURS[problem.severity])
    for label, path, line, column, frame in problem._related:
        if path != problem.path or not frame:
            place = f"{lead('...')} {location(path, line, column)}"
            yield place if frame else f"{place} ({label})"
        yield from _frame(frame, width, "-", "blue", label)
    yield from (f"{lead(' =')} {safe(detail)}" for detail in problem._details)
    if problem.help:
        yield f"{style('help', 'cyan', bold=True)}: {safe(problem.help)}"
    yield ""


def render(report: Report) -> str:
    lines = [line for problem in report.problems for line in _problem(problem)]
    return "\n".join([*lines, *summary.lines(report)]) + "\n"

"""One line for each problem."""

from click import style

from brenner_lint.output import summary
from brenner_lint.output.plain import location, safe
from brenner_lint.report import Diagnostic, Report

COLOURS = {"error": "red", "warning": "yellow"}


def headline(problem: Diagnostic) -> str:
    label = style(f"{problem.severity}[{problem.rule}]", COLOURS[problem.severity], bold=True)
    return f"{label}{' [*]' * problem.fixable}: {style(safe(problem.message), bold=True)}"


def render(report: Report) -> str:
    lines = [f"{location(it.path, it.line, it.column)}: {headline(it)}" for it in report.problems]
    return "\n".join([*lines, *summary.lines(report)]) + "\n"

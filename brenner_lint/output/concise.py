"""One line for each problem."""

from brenner_lint.output import summary
from brenner_lint.output.plain import location, safe, style
from brenner_lint.report import Diagnostic, Report

COLOURS = {"error": "red", "warning": "yellow"}


def headline(problem: Diagnostic) -> str:
    label = style(f"{problem.severity}[{problem.rule}]", COLOURS[problem.severity], bold=True)
    mark = " [*]" if problem.fixable else ""
    return f"{label}{mark}: {style(safe(problem.message), bold=True)}"


def render(report: Report) -> str:
    lines = [
        f"{location(problem.path, problem.line, problem.column)}: {headline(problem)}"
        for problem in report.problems
    ]
    return "\n".join([*lines, *summary.lines(report)]) + "\n"

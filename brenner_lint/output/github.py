"""Annotations for GitHub Actions, and the job summary that lists what they cannot."""

import re

from brenner_lint.output import summary
from brenner_lint.output.plain import location, safe
from brenner_lint.phrases import shortened
from brenner_lint.report import Diagnostic, Report

_MESSAGE_LENGTH = 4000
_SUMMARY_BYTES = 900_000  # GitHub drops a summary above 1 MiB


def _errors_first(report: Report) -> list[Diagnostic]:
    return sorted(report.problems, key=lambda problem: problem.severity != "error")


def _encoded(text: str, characters: str = "") -> str:
    return safe(re.sub(f"[%\r\n{characters}]", lambda match: f"%{ord(match[0]):02X}", text))


def _annotation(problem: Diagnostic) -> str:
    properties: dict[str, object] = {"title": problem.rule, "file": problem._path_from_root}
    if problem.line is not None:
        properties |= {"line": problem.line, "endLine": problem.end_line}
        if problem.line == problem.end_line:
            properties |= {"col": problem.column, "endColumn": problem.end_column}
    listed = ",".join(f"{name}={_encoded(str(value), ':,')}" for name, value in properties.items())
    # The log shows only the message, so that repeats the place.
    headline = f"{location(problem.path, problem.line, problem.column)}: {safe(problem.message)}"
    message = "\n".join([headline, *map(safe, problem._details), safe(problem.help)]).rstrip()
    return f"::{problem.severity} {listed}::{_encoded(shortened(message, _MESSAGE_LENGTH))}"


def render(report: Report) -> str:
    return "\n".join([*map(_annotation, _errors_first(report)), *summary.lines(report)]) + "\n"


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$#@:]", r"\\\g<0>", safe(text))


def job_summary(report: Report, room: int = _SUMMARY_BYTES) -> str:
    lines = ["## brenner-lint", "", summary.verdict(report), ""]
    if counts := summary.counts(report, in_full=True):
        lines += [*(f"- {line}" for line in counts), ""]
    if report.problems:
        lines += ["| Severity | Place | Rule | Message |", "|---|---|---|---|"]
    for index, problem in enumerate(_errors_first(report)):
        place = _markdown(location(problem._path_from_root, problem.line, problem.column))
        row = f"| {problem.severity} | {place} | `{problem.rule}` | {_markdown(problem.message)} |"
        if (room := room - len(row.encode()) - 1) < 0:
            lines += ["", f"The other {len(report.problems) - index:,} are in the log."]
            break
        lines.append(row)
    return "\n".join(lines) + "\n"

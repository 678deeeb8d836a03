"""SARIF 2.1.0, within what GitHub's code scanning takes."""

import os
from typing import Any
from urllib.parse import quote

from brenner_lint import __version__
from brenner_lint.output.plain import as_json, unique_fingerprints
from brenner_lint.phrases import one_line, shortened
from brenner_lint.report import Diagnostic, Report
from brenner_lint.rules import registry

_MOST_RESULTS = 25_000
_DESCRIPTION_LENGTH = 1024


def _rule(name: str) -> dict[str, Any]:
    (rule,) = registry.named(name)
    description = one_line(rule.documentation.partition("```")[0])
    return {
        "id": name,
        "shortDescription": _message(rule.summary),
        "fullDescription": _message(shortened(description, _DESCRIPTION_LENGTH)),
        "help": {"text": f"{description} {rule.advice}", "markdown": rule.documentation},
        "defaultConfiguration": {"level": "none" if rule.severity == "off" else rule.severity},
    }


def _message(text: str) -> dict[str, str]:
    """In a message, "[text](target)" is a link and "{0}" is a placeholder."""
    return {"text": text.replace("](", "\\](").replace("{", "{{").replace("}", "}}")}


def _result(problem: Diagnostic, fingerprint: str, rule_index: int) -> dict[str, Any]:
    region = {"startLine": problem.line or 1}
    if problem.column and problem.end_line and problem.end_column:
        region |= {"startColumn": problem.column, "endLine": problem.end_line}
        region["endColumn"] = problem.end_column
    file = {"uri": quote(os.fsencode(problem._path_from_root)), "uriBaseId": "%SRCROOT%"}
    return {
        "ruleId": problem.rule,
        "ruleIndex": rule_index,
        "level": problem.severity,
        "message": _message(problem.message),
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
        "partialFingerprints": {"brennerLint/v1": fingerprint},
    }


def render(report: Report) -> str:
    pairs = zip(report.problems, unique_fingerprints(report.problems), strict=True)
    kept = sorted(pairs, key=lambda pair: pair[0].severity != "error")[:_MOST_RESULTS]
    names = sorted({problem.rule for problem, _ in kept})
    notices = [{"level": "error", "message": _message(fault)} for fault in report.faults]
    if left_out := len(report.problems) - len(kept):
        text = f"{left_out} more problems are left out: code scanning takes {_MOST_RESULTS}"
        notices.append({"level": "warning", "message": {"text": text}})
    driver = {"name": "brenner-lint", "version": __version__, "rules": [*map(_rule, names)]}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {"executionSuccessful": not report.faults, "toolExecutionNotifications": notices}
        ],
        "results": [
            _result(problem, fingerprint, names.index(problem.rule))
            for problem, fingerprint in kept
        ],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return as_json({"$schema": schema, "version": "2.1.0", "runs": [run]})

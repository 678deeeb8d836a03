"""GitLab's code quality report."""

from brenner_lint.output.plain import as_json, unique_fingerprints
from brenner_lint.report import Report

_SEVERITIES = {"error": "major", "warning": "minor"}


def render(report: Report) -> str:
    fingerprints = unique_fingerprints(report.problems)
    return as_json(
        [
            {
                "description": problem.message,
                "check_name": problem.rule,
                "fingerprint": fingerprint,
                "severity": _SEVERITIES[problem.severity],
                "location": {
                    "path": problem._path_from_root,
                    "lines": {"begin": problem.line or 1},
                },
            }
            for problem, fingerprint in zip(report.problems, fingerprints, strict=True)
        ]
    )

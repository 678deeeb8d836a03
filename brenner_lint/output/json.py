"""The report as one JSON object."""

import dataclasses

from brenner_lint.output.plain import as_json
from brenner_lint.report import Diagnostic, Report

_KEYS = [field.name for field in dataclasses.fields(Diagnostic) if not field.name.startswith("_")]


def render(report: Report) -> str:
    fields = dataclasses.asdict(dataclasses.replace(report, problems=()))
    del fields["_documents"]
    fields["problems"] = [
        {key: getattr(problem, key) for key in _KEYS} for problem in report.problems
    ]
    return as_json(fields)

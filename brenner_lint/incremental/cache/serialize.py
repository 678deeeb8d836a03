"""A file's result as JSON values, for the cache."""

import dataclasses
from typing import Any

from brenner_lint.checked import Checked, Found
from brenner_lint.report import Diagnostic, FrameLine, Related
from brenner_lint.tally import Tally

_FIELDS = [field.name for field in dataclasses.fields(Diagnostic)]


def dump(result: Checked) -> list[Any]:
    diagnostics = [
        [getattr(reported.diagnostic, name) for name in _FIELDS] for reported in result.found
    ]
    counts = {name: value for name, value in vars(result.tally).items() if value}
    return [
        diagnostics,
        counts,
        result.notes,
        result.was_read,
        result.libraries,
        result.is_claimed,
        result.watches,
    ]


def _frame(lines: list[Any]) -> tuple[FrameLine, ...]:
    return tuple(FrameLine(*line) for line in lines)


def _diagnostic(values: list[Any]) -> Diagnostic:
    fields = dict(zip(_FIELDS, values, strict=True))
    fields["_frame"] = _frame(fields["_frame"])
    fields["_details"] = tuple(fields["_details"])
    fields["_related"] = tuple(
        Related(label, path, line, column, _frame(frame))
        for label, path, line, column, frame in fields["_related"]
    )
    return Diagnostic(**fields)


def load(stored: list[Any]) -> Checked:
    diagnostics, counts, notes, was_read, libraries, is_claimed, watches = stored
    reported = [Found(_diagnostic(values)) for values in diagnostics]
    return Checked(reported, Tally(**counts), notes, was_read, libraries, is_claimed, watches)

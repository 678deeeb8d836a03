"""A file's result as JSON values, for the cache."""

from typing import Any

from brenner_lint.checked import Checked, Found
from brenner_lint.tally import Tally


def dump(result: Checked) -> list[Any]:
    return [
        [vars(reported.diagnostic) for reported in result.found],
        result.tally.counts,
        result.notes,
        result.was_read,
        result.libraries,
        result.is_claimed,
        result.watches,
    ]


def _found(fields: dict[str, Any]) -> Found:
    from brenner_lint.report import Diagnostic, FrameLine, Related  # most files have no problem

    def frame(lines: list[Any]) -> tuple[FrameLine, ...]:
        return tuple(FrameLine(*line) for line in lines)

    fields["_frame"] = frame(fields["_frame"])
    fields["_details"] = tuple(fields["_details"])
    fields["_related"] = tuple(
        Related(label, path, line, column, frame(lines))
        for label, path, line, column, lines in fields["_related"]
    )
    return Found(Diagnostic(**fields))


def load(stored: list[Any]) -> Checked:
    diagnostics, counts, notes, was_read, libraries, is_claimed, watches = stored
    found = list(map(_found, diagnostics))
    return Checked(found, Tally(**counts), notes, was_read, libraries, is_claimed, watches)

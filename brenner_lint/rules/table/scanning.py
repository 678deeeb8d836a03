"""Runs every enabled check of a Parquet table in one pass, and words what it finds."""

from collections.abc import Iterator
from typing import Any

from brenner_lint.columns.scan import Failures, scan
from brenner_lint.formats.molecules.table import Table
from brenner_lint.problem import Problem
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.table import checks, derivations, relations
from brenner_lint.rules.table.wording import described, shown_value
from brenner_lint.syntax.text import Place

# What this finds is a sentence of ours about the row, and holds none of its values.
_OF_WHOLE_ROWS = ("table/value", None)


def _problem(
    table: Table, rule: str, column: str | None, failures: Failures, repo: Repo
) -> Problem:
    is_private = column in table.columns and table.columns[column or ""].first("x-private")

    def shown(value: Any) -> str:
        if (rule, column) == _OF_WHOLE_ROWS:
            return str(value)
        if rule == "table/null" or is_private or not repo.config.show_values:
            return ""
        return value if rule == "table/edge" else shown_value(value)

    samples = [(f"row {row}", shown(value)) for row, value in failures.samples]
    is_whole_column = rule == "table/column-type" and not checks.is_usable(table, column or "")
    message = described(
        column, failures.demands, failures.count, [] if is_whole_column else samples
    )
    return Problem(
        Place(table.path, None if is_whole_column else failures.samples[0][0], column), message
    )


def scanned(table: Table, repo: Repo) -> Iterator[tuple[str, Problem]]:
    assert table.parquet is not None
    # In this order, because a value that one check rejects is hidden from those after it.
    planners = {
        "table/column-type": checks.column_types(table),
        "table/null": checks.nulls(table),
        "table/value": checks.values(table),
        "table/implausible": checks.plausibility(table),
        "table/foreign-key": relations.foreign_keys(table, repo),
        "table/derived": derivations.derived_values(table),
        "table/edge": relations.edge_kinds(table, repo),
    }
    with table.parquet.reading():
        planned = [check for rule, plan in planners.items() if repo.enabled(rule) for check in plan]
    key = table.schema.key
    is_usable = all(checks.is_usable(table, name) for name in key)
    if not repo.enabled("table/duplicate-key") or not is_usable:
        key = []
    results, duplicates = scan(table.parquet, planned, key, repo.progress)
    if duplicates.count:
        duplicates.demands = {"be unique": None}
        results["table/duplicate-key", " and ".join(key)] = duplicates
    for (rule, column), failures in sorted(results.items(), key=lambda item: str(item[0])):
        yield rule, _problem(table, rule, column, failures, repo)

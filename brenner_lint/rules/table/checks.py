"""The checks that a table's row schema asks for, by rule."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from brenner_lint.columns.arrays import Batch, in_any_item, is_in, kind_of, python_values
from brenner_lint.columns.building import booleans
from brenner_lint.columns.kernels import Test, kernels, of_wrong_type, type_names
from brenner_lint.columns.masks import Mask, any_of
from brenner_lint.columns.scan import Check
from brenner_lint.formats.molecules.row_schema import Column, Part
from brenner_lint.formats.molecules.table import Table
from brenner_lint.schema.messages import expectation
from brenner_lint.schema.validation import Schema
from brenner_lint.syntax.node import Node, locate_in
from brenner_lint.syntax.text import Text

_TIME_FORMATS = ("date-time", "date", "time")


def stored_type(table: Table, name: str) -> Any:
    assert table.parquet is not None
    return table.parquet.schema.field(name).type


def kind(table: Table, name: str) -> str | None:
    return kind_of(stored_type(table, name)) if name in table.columns else None


def _fits(table: Table, name: str, part: Part) -> bool:
    """Whether a column's storage allows any value but null."""
    stored, names = kind(table, name), type_names(part.keywords)
    if stored == "time" and table.columns[name].first("format") in _TIME_FORMATS:
        stored = "string"
    is_numeric = stored in ("integer", "number") and bool({"integer", "number"} & set(names))
    return not names or stored in (*names, "null") or is_numeric


def is_usable(table: Table, name: str) -> bool:
    return name in table.columns and all(
        _fits(table, name, part) for part in table.columns[name].parts
    )


def on_column(name: str, test: Test) -> Callable[[Batch], Mask]:
    return lambda batch: batch.where(name, test)


def _type_checks(table: Table, name: str, part: Part) -> Iterator[Check]:
    stored, names = stored_type(table, name), type_names(part.keywords)

    def check(demand: str, test: Callable[[Batch], Mask]) -> Check:
        return Check(
            "table/column-type",
            name,
            f"{demand}, but is stored as {stored}",
            [name],
            test,
            spoils=True,
        )

    demand = expectation(
        "type", {"type": [wanted for wanted in names if wanted != "null"] or ["null"]}
    )
    if not _fits(table, name, part):
        yield check(demand, lambda batch: batch.present(name))
    elif kind_of(stored) == "number" and names and "number" not in names:
        yield check(demand, on_column(name, lambda values: of_wrong_type(values, names)))
    elif kind_of(stored) == "array" and isinstance(items := part.keywords.get("items"), dict):
        inner = [
            wanted for applying in part.parts(items) for wanted in type_names(applying.keywords)
        ]
        if inner and "prefixItems" not in part.keywords:
            demand = f"be a list of {' or '.join(inner)} items"
            wrong = partial(of_wrong_type, names=inner)
            yield check(demand, lambda batch: in_any_item(batch[name], wrong))


def column_types(table: Table) -> Iterator[Check]:
    for name, column in table.columns.items():
        for part in column.parts:
            yield from _type_checks(table, name, part)


def _null_check(name: str) -> Check:
    def test(batch: Batch) -> Mask:
        return ~batch.present(name)

    return Check("table/null", name, "not be null or NaN", [name], test, spoils=True)


def nulls(table: Table) -> Iterator[Check]:
    return (_null_check(name) for name, column in table.columns.items() if not column.is_nullable)


def _row_check(table: Table, schema: Schema) -> Check:
    """For what no kernel covers: the validator sees each row."""

    def rows(batch: Batch) -> Iterator[dict[str, Any]]:
        columns = [python_values(batch[name]) for name in table.names]
        return (dict(zip(table.names, row, strict=True)) for row in zip(*columns, strict=True))

    def test(batch: Batch) -> Mask:
        return ~Mask(booleans(map(schema.compiled.is_valid, rows(batch))))

    def sample(batch: Batch, row: int) -> str:
        values = {name: batch.value(name, row) for name in table.names}
        violations = schema.violations(Node(values, Text("", ""), locate_in({})))
        return violations[0].demand.replace("the top level", "the row") if violations else ""

    return Check("table/value", None, "fit the schema", table.names, test, sample)


def values(table: Table) -> Iterator[Check]:
    for name, column in table.columns.items():
        without = ["type", "format"] if kind(table, name) == "time" else ["type"]
        for part in column.parts if is_usable(table, name) else ():
            for demand, test in kernels(part, without=without):
                yield Check("table/value", name, demand, [name], on_column(name, test), spoils=True)
    for schema in table.schema.across_columns if table.names else ():
        yield _row_check(table, schema)


def _bounds(column: Column) -> dict[str, Any]:
    given = column.first("x-plausible")
    return given if isinstance(given, dict) else {}


def _implausible_column(table: Table, column: Column) -> Iterator[Check]:
    """`unless` names a twin column. Where that is implausible too, one report is enough."""

    def tests(of: Column) -> list[tuple[str, Callable[[Batch], Mask]]]:
        bounds = {k: v for k, v in _bounds(of).items() if k != "unless"}
        applying = kernels(of.parts[0]._replace(keywords=bounds)) if bounds else []
        return [(demand, on_column(of.name, test)) for demand, test in applying]

    twin = _bounds(column).get("unless", "")
    twins = [test for _, test in tests(table.columns[twin])] if is_usable(table, twin) else []

    def unless_twin(test: Callable[[Batch], Mask]) -> Callable[[Batch], Mask]:
        return lambda batch: test(batch) & ~any_of((other(batch) for other in twins), batch.length)

    for demand, test in tests(column):
        needs = [column.name, twin] if twins else [column.name]
        yield Check("table/implausible", column.name, demand, needs, unless_twin(test))


def holds_all(batch: Batch, conditions: dict[str, list[Any]]) -> Mask:
    """The rows in which each named column has one of its listed values."""
    misses = (
        ~batch.where(name, partial(is_in, options=allowed)) for name, allowed in conditions.items()
    )
    return ~any_of(misses, batch.length)


def _implausible_rows(entry: dict[str, Any]) -> Check:
    def test(batch: Batch) -> Mask:
        return holds_all(batch, entry["if"]) & ~holds_all(batch, entry["then"])

    needs = [*entry["then"], *entry["if"]]
    return Check("table/implausible", needs[0], entry["description"], needs, test)


def plausibility(table: Table) -> Iterator[Check]:
    for name, column in table.columns.items():
        if is_usable(table, name):
            yield from _implausible_column(table, column)
    for part in table.schema.parts:
        entries = part.keywords.get("x-plausible")
        for check in map(_implausible_rows, entries if isinstance(entries, list) else ()):
            if all(is_usable(table, name) for name in check.needs):
                yield check

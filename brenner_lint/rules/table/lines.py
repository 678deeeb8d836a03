"""A table kept as JSON Lines. It is small, so the validator sees each row and pyarrow stays out."""

from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.formats.molecules.table import Table, parent_path
from brenner_lint.problem import Problem
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import duplicates
from brenner_lint.rules.table.wording import described, shown_value
from brenner_lint.syntax.node import Node


class _Fault(NamedTuple):
    rule: str
    column: str | None
    demand: str
    node: Node


def _schema_faults(table: Table, row: Node) -> Iterator[_Fault]:
    for schema in table.schema.schemas:
        for violation in schema.violations(row):
            node, demand = violation.node, violation.demand.partition(" must ")[2]
            column = str(node.steps[0]) if node.steps else None
            if violation.is_unknown_key and len(node.steps) == 1:
                continue
            if violation.keyword == "required" and column is None:
                absent = (name for name in table.schema.required if row[name].missing)
                for name in (name for name in absent if name in table.columns):
                    yield _Fault("table/missing-column", name, "be in every row", row)
            elif violation.keyword == "type" and node.value is None and len(node.steps) == 1:
                yield _Fault("table/null", column, "not be null", node)
            else:
                rule = "table/column-type" if violation.keyword == "type" else "table/value"
                yield _Fault(rule, column, demand or "fit the schema", node)


def _reference_faults(table: Table, name: str, nodes: list[Node], repo: Repo) -> Iterator[_Fault]:
    reference = table.columns[name].reference
    if not reference or not nodes or not repo.exists(parent_path(table.path, reference)):
        return
    from brenner_lint.columns.building import floats, strings
    from brenner_lint.rules.table.relations import demand_of, parent_keys

    if (keys := parent_keys(table, reference, repo)) is None:
        return
    texts = [node for node in nodes if node.text is not None]
    numeric = [node for node in nodes if node.number is not None and abs(node.number) < 2**53]
    for own, as_array in ((texts, strings), (numeric, floats)):
        for index in keys.lacks(as_array([node.value for node in own])).first_rows(len(own)):
            row = own[index].parent or own[index]
            exempting = [row[column].value == value for column, value in reference.unless.items()]
            if not (exempting and all(exempting)):
                yield _Fault("table/foreign-key", name, demand_of(table, reference), own[index])


def _faults(table: Table, repo: Repo) -> Iterator[_Fault]:
    spoilt: set[tuple[int, str | None]] = set()
    for index, row in enumerate(table.rows):
        for fault in _schema_faults(table, row):
            spoilt.add((index, fault.column))
            yield fault
    for name, column in table.columns.items():
        nodes = [row[name] for index, row in enumerate(table.rows) if (index, name) not in spoilt]
        for text in filter(None, (part.json_text for part in column.parts)):
            broken = (node for node in nodes if not text.accepts(node.text))
            yield from (_Fault("table/value", name, text.demand, node) for node in broken)
        yield from _reference_faults(table, name, [node for node in nodes if node.given], repo)
    if key := table.schema.key:
        keyed = (row for row in table.rows if all(row[name].given for name in key))
        for _, row in duplicates(keyed, lambda row: repr([row[name].value for name in key])):
            yield _Fault("table/duplicate-key", " and ".join(key), "be unique", row[key[0]])


def validated(table: Table, repo: Repo) -> Iterator[tuple[str, Problem]]:
    groups: dict[tuple[str, str | None], dict[int, _Fault]] = {}
    for fault in _faults(table, repo):
        line = fault.node.source.position(fault.node.span.start)[0]
        groups.setdefault((fault.rule, fault.column), {}).setdefault(line, fault)
    for (rule, column), faults in groups.items():
        shows = repo.config.show_values and rule not in ("table/null", "table/missing-column")
        lines = sorted(faults)[:3]
        values = [shown_value(faults[line].node.value) if shows else "" for line in lines]
        samples = [(f"line {line}", value) for line, value in zip(lines, values, strict=True)]
        demands = {fault.demand for fault in faults.values()}
        span = faults[lines[0]].node.head
        yield rule, Problem(span, described(column, demands, len(faults), samples))

"""Checks of a table against its parents."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brenner_lint import paths
from brenner_lint.columns.arrays import (
    Array,
    Batch,
    Mask,
    in_any_item,
    is_in,
    items_of,
    python_values,
)
from brenner_lint.columns.keys import Hashes, KeyIndex, key_hashes
from brenner_lint.columns.reader import Reader
from brenner_lint.columns.scan import Check
from brenner_lint.formats.row_schema import Reference
from brenner_lint.formats.table import Table, parent_path
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.table.checks import holds_all, is_usable, kind
from brenner_lint.syntax.text import Unreadable

_NODE_KINDS = ("Molecule", "Evidence", "Condition")
_RELATIONS = {
    "HAS_OBSERVATION": ("Molecule", "Evidence"),
    "HAS_COMPUTATION": ("Molecule", "Evidence"),
    "HAS_EVIDENCECLAIM": ("Molecule", "Evidence"),
    "UNDER_CONDITION": ("Evidence", "Condition"),
    "SIMILAR_TO": ("Molecule", "Molecule"),
}


def _node_kinds(values: Array) -> NDArray[Any]:
    """Counted from 1. An unknown kind is 0."""
    labels = [is_in(values, [name]) * number for number, name in enumerate(_NODE_KINDS, 1)]
    return np.asarray(np.sum(labels, axis=0), np.int8)


def _indexes(table: Table, repo: Repo) -> dict[tuple[str, str], KeyIndex | None]:
    return {}


def _read_index(parent: Table, column: str) -> KeyIndex | None:
    labelled = parent.name == "graph_nodes" and is_usable(parent, "node_type")

    def chunk(batch: Batch) -> tuple[Hashes, NDArray[Any]]:
        hashes, whole = key_hashes(batch, [column])
        labels = (
            batch.where("node_type", _node_kinds) if labelled else np.zeros(batch.length, np.int8)
        )
        return hashes[whole], labels[whole]

    assert parent.parquet is not None
    try:
        with parent.parquet.reading():
            reader = Reader(parent.parquet, [column, *["node_type"] * labelled])
            return KeyIndex(chunk(batch) for _, batch in reader)
    except Unreadable:
        return None


def parent_keys(table: Table, reference: Reference, repo: Repo) -> KeyIndex | None:
    """None where the parent or its column cannot be read. It reports that itself."""
    path, known = parent_path(table.path, reference), repo.once(_indexes, table)
    if (path, reference.column) not in known:
        parent = repo.load(Table, path)
        usable = parent and is_usable(parent, reference.column)
        known[path, reference.column] = (
            _read_index(parent, reference.column) if parent and usable else None
        )
    return known[path, reference.column]


def demand_of(table: Table, reference: Reference) -> str:
    parent = paths.name(parent_path(table.path, reference))
    return f"be one of the {reference.column} values in {parent}"


def _foreign_key(table: Table, name: str, reference: Reference, keys: KeyIndex) -> Check:
    is_list = kind(table, name) == "array"
    exempt = {column: [value] for column, value in reference.unless.items()}

    def test(batch: Batch) -> Mask:
        lacking = in_any_item(batch[name], keys.lacks) if is_list else batch.where(name, keys.lacks)
        return lacking & ~holds_all(batch, exempt) if exempt else lacking

    def absent_item(batch: Batch, row: int) -> Any:
        items = items_of(batch[name].slice(row, 1))[0]
        return python_values(items)[int(keys.lacks(items).argmax())]

    sample = absent_item if is_list else None
    return Check(
        "table/foreign-key", name, demand_of(table, reference), [name, *exempt], test, sample
    )


def foreign_keys(table: Table, repo: Repo) -> Iterator[Check]:
    for name, column in table.columns.items():
        reference = column.reference
        if not reference or not all(is_usable(table, it) for it in (name, *reference.unless)):
            continue
        if keys := parent_keys(table, reference, repo):
            yield _foreign_key(table, name, reference, keys)


def edge_kinds(table: Table, repo: Repo) -> Iterator[Check]:
    needs = ("rel_type", "src_id", "dst_id")
    if table.name != "graph_edges" or not all(is_usable(table, name) for name in needs):
        return
    if (nodes := parent_keys(table, Reference("graph_nodes", "node_id", {}), repo)) is None:
        return

    def wanted(relations: Array, end: int) -> NDArray[Any]:
        kinds = ((name, _NODE_KINDS.index(ends[end]) + 1) for name, ends in _RELATIONS.items())
        return np.asarray(
            np.sum([is_in(relations, [name]) * label for name, label in kinds], axis=0)
        )

    def wrong_at(batch: Batch, end: int) -> Mask:
        actual = batch.where(needs[1 + end], nodes.labels)
        expected = batch.where("rel_type", lambda relations: wanted(relations, end))
        wrong: Mask = (actual > 0) & (expected > 0) & (actual != expected)
        return wrong

    def sample(batch: Batch, row: int) -> str:
        relation = batch.value("rel_type", row)
        labels = (nodes.labels(batch[name].slice(row, 1))[0] for name in needs[1:])
        actual = " to ".join(("unknown", *_NODE_KINDS)[label] for label in labels)
        return f"{relation} joins {' to '.join(_RELATIONS[relation])}, not {actual}"

    def test(batch: Batch) -> Mask:
        return wrong_at(batch, 0) | wrong_at(batch, 1)

    yield Check(
        "table/edge", "rel_type", "fit the kinds of node that it joins", needs, test, sample
    )

"""Checks of a table against its parents."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from brenner_lint import paths
from brenner_lint.columns.arrays import Batch, in_any_item, is_in, items_of, python_values
from brenner_lint.columns.building import Array, scalar
from brenner_lint.columns.keys import NO_HASHES, KeyIndex, key_hashes
from brenner_lint.columns.masks import Mask
from brenner_lint.columns.reader import ColumnReader
from brenner_lint.columns.scan import Check
from brenner_lint.formats.molecules.row_schema import Reference
from brenner_lint.formats.molecules.table import Table, parent_path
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


def _labelled(values: Array, kinds: Mapping[str, str]) -> Array:
    """For each value, the number of the kind of node that it stands for, or null."""
    labels = pa.nulls(len(values), pa.int8())
    for name, kind_of_node in kinds.items():
        number = scalar(_NODE_KINDS.index(kind_of_node)).cast(pa.int8())
        labels = pc.if_else(is_in(values, [name]).array, number, labels)
    return labels


def _indexes(table: Table, repo: Repo) -> dict[tuple[str, str], KeyIndex | None]:
    return {}


def _read_index(parent: Table, column: str) -> KeyIndex | None:
    has_kinds = parent.name == "graph_nodes" and is_usable(parent, "node_type")
    own_kind = partial(_labelled, kinds={name: name for name in _NODE_KINDS})
    hashes, labels = [NO_HASHES], [pa.nulls(0, pa.int8())]
    assert parent.parquet is not None
    try:
        with parent.parquet.reading():
            for _, batch in ColumnReader(
                parent.parquet, [column, "node_type"] if has_kinds else [column]
            ):
                own, whole = key_hashes(batch, [column])
                hashes.append(own.filter(whole.array))
                if has_kinds:
                    labels.append(batch.mapped("node_type", own_kind).filter(whole.array))
    except Unreadable:
        return None
    return KeyIndex(pa.concat_arrays(hashes), pa.concat_arrays(labels) if has_kinds else None)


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
        items = items_of(batch[name].slice(row, 1))
        return python_values(items)[keys.lacks(items).first_rows(1)[0]]

    sample = absent_item if is_list else None
    return Check(
        "table/foreign-key", name, demand_of(table, reference), [name, *exempt], test, sample
    )


def foreign_keys(table: Table, repo: Repo) -> Iterator[Check]:
    for name, column in table.columns.items():
        reference = column.reference
        if not reference or not all(
            is_usable(table, needed) for needed in (name, *reference.unless)
        ):
            continue
        if keys := parent_keys(table, reference, repo):
            yield _foreign_key(table, name, reference, keys)


def edge_kinds(table: Table, repo: Repo) -> Iterator[Check]:
    needs = ("rel_type", "src_id", "dst_id")
    if table.name != "graph_edges" or not all(is_usable(table, name) for name in needs):
        return
    if (nodes := parent_keys(table, Reference("graph_nodes", "node_id", {}), repo)) is None:
        return

    def wrong_at(batch: Batch, end: int) -> Mask:
        wanted = {relation: ends[end] for relation, ends in _RELATIONS.items()}
        expected = batch.mapped("rel_type", partial(_labelled, kinds=wanted))
        return Mask(pc.not_equal(batch.mapped(needs[1 + end], nodes.labels), expected))

    def sample(batch: Batch, row: int) -> str:
        relation = batch.value("rel_type", row)
        labels = (nodes.labels(batch[name].slice(row, 1))[0].as_py() for name in needs[1:])
        actual = " to ".join("unknown" if label is None else _NODE_KINDS[label] for label in labels)
        return f"{relation} joins {' to '.join(_RELATIONS[relation])}, not {actual}"

    def test(batch: Batch) -> Mask:
        return wrong_at(batch, 0) | wrong_at(batch, 1)

    yield Check(
        "table/edge", "rel_type", "fit the kinds of node that it joins", needs, test, sample
    )

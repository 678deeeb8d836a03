"""One pass over a Parquet file that runs every check on each batch."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from brenner_lint.columns.arrays import Batch, kind_of, present, python_values
from brenner_lint.columns.building import Array, scalar
from brenner_lint.columns.keys import Hashes, KeyIndex, key_hashes, repeated
from brenner_lint.columns.masks import Mask, any_of
from brenner_lint.columns.reader import ColumnReader
from brenner_lint.syntax.parquet import Parquet

SAMPLES = 3
_MOST_THREADS = 4


class Check(NamedTuple):
    rule: str
    column: str | None
    demand: str  # to follow "must"
    needs: Sequence[str]
    test: Callable[[Batch], Mask]  # true where a row fails
    sample: Callable[[Batch, int], Any] | None = None  # what to show, if not the column's value
    spoils: bool = False  # whether later checks leave the failing values alone


@dataclass
class Failures:
    """All that one rule found in one column."""

    count: int = 0
    demands: dict[str, None] = field(default_factory=dict)
    samples: list[tuple[int, Any]] = field(default_factory=list)

    def add(self, other: "Failures") -> None:
        self.count += other.count
        self.demands |= other.demands
        self.samples = sorted(self.samples + other.samples, key=lambda pair: pair[0])[:SAMPLES]


Results = dict[tuple[str, str | None], Failures]


def _run_checks(checks: Sequence[Check], batch: Batch, first_row: int, results: Results) -> None:
    spoilt: dict[str | None, Mask] = {}
    seen: dict[tuple[str, str | None], Mask] = {}
    for check in checks:
        failing = check.test(batch)
        if not failing.count:
            continue
        key = (check.rule, check.column)
        earlier = [seen.get(key), *map(spoilt.get, check.needs)]
        failing &= ~any_of(filter(None, earlier), batch.length)
        if not failing.count:
            continue
        rows = failing.first_rows(SAMPLES)
        samples = [(first_row + row, _sample(check, batch, row)) for row in rows]
        failures = Failures(failing.count, {check.demand: None}, samples)
        results.setdefault(key, Failures()).add(failures)
        seen[key] = failing | seen.get(key, failing)
        if check.spoils:
            spoilt[check.column] = failing | spoilt.get(check.column, failing)


def _sample(check: Check, batch: Batch, row: int) -> Any:
    if check.sample:
        return check.sample(batch, row)
    return batch.value(check.column, row) if check.column else None


def scan(
    parquet: Parquet, checks: Sequence[Check], key: Sequence[str], progress: Callable[[float], None]
) -> tuple[Results, Failures]:
    """What the checks find, and the rows whose key came before."""
    names = [*key, *(name for check in checks for name in check.needs)]
    reader, stop = ColumnReader(parquet, names), threading.Event()
    hashes: list[Hashes] = []
    total = max(sum(parquet.group_sizes), 1)

    def scan_group(index: int) -> Results:
        results: Results = {}
        for first_row, batch in reader.batches(index):
            if stop.is_set():
                break
            _run_checks(checks, batch, first_row, results)
            if key:
                own, whole = key_hashes(batch, key)
                hashes.append(own.filter(whole.array))
            progress((first_row + batch.length) / total)
        return results

    merged: Results = {}
    with parquet.reading(), ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        try:
            for results in pool.map(scan_group, range(reader.groups if names else 0)):
                for where, failures in results.items():
                    merged.setdefault(where, Failures()).add(failures)
        finally:
            stop.set()
        return merged, _duplicates(parquet, key, repeated(hashes, pool.map))


def _duplicates(parquet: Parquet, key: Sequence[str], suspects: Hashes) -> Failures:
    """Compares the real keys of the rows whose hashes repeat, so a collision is no alarm."""
    failures = Failures()
    if not len(suspects):
        return failures
    index = KeyIndex(suspects)
    row_chunks, position_chunks = [], []
    columns: dict[str, list[Array]] = {name: [] for name in key}
    for first_row, batch in ColumnReader(parquet, key):
        hashes, whole = key_hashes(batch, key)
        positions = index.positions(hashes)
        own = (whole & present(positions)).rows
        row_chunks.append(pc.add(own, scalar(first_row)))
        position_chunks.append(positions.take(own))
        for name, chunks in columns.items():
            chunks.append(batch[name].take(own))
    rows, positions = pa.concat_arrays(row_chunks), pa.concat_arrays(position_chunks)
    firsts = pc.index_in(positions, value_set=positions)  # of the rows with each one's hash
    again = Mask(pc.not_equal(firsts, pa.arange(0, len(firsts))))
    values = [pa.concat_arrays(chunks) for chunks in columns.values()]
    for column in values:
        if kind_of(column.type) not in ("array", "object"):
            again &= Mask(pc.equal(column, column.take(firsts)))
    for at in again.first_rows(SAMPLES):
        shown = [python_values(column.slice(at, 1))[0] for column in values]
        failures.samples.append((rows[at].as_py(), shown[0] if len(shown) == 1 else tuple(shown)))
    failures.count = again.count
    return failures

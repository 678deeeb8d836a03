"""One pass over a Parquet file that runs every check on each batch."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from brenner_lint.columns.arrays import (
    Batch,
    Mask,
    any_of,
    from_numpy,
    kind_of,
    python_values,
    truths,
)
from brenner_lint.columns.keys import Hashes, KeyIndex, key_hashes, repeated
from brenner_lint.columns.reader import Reader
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
        if not failing.any():
            continue
        key = (check.rule, check.column)
        earlier = [seen.get(key), *map(spoilt.get, check.needs)]
        failing = failing & ~any_of((mask for mask in earlier if mask is not None), batch.length)
        if len(rows := np.flatnonzero(failing)):
            samples = [
                (first_row + int(row), _sample(check, batch, int(row))) for row in rows[:SAMPLES]
            ]
            results.setdefault(key, Failures()).add(
                Failures(len(rows), {check.demand: None}, samples)
            )
            seen[key] = failing | seen.get(key, False)
            if check.spoils:
                spoilt[check.column] = failing | spoilt.get(check.column, False)


def _sample(check: Check, batch: Batch, row: int) -> Any:
    if check.sample:
        return check.sample(batch, row)
    return batch.value(check.column, row) if check.column else None


def scan(
    parquet: Parquet, checks: Sequence[Check], key: Sequence[str], progress: Callable[[float], None]
) -> tuple[Results, Failures]:
    """What the checks find, and the rows whose key came before."""
    names = [*key, *(name for check in checks for name in check.needs)]
    reader, stop = Reader(parquet, names), threading.Event()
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
                hashes.append(own if whole.all() else own[whole])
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
        return merged, _duplicates(parquet, key, repeated(hashes))


def _duplicates(parquet: Parquet, key: Sequence[str], suspects: Hashes) -> Failures:
    """Compares the real keys of the rows whose hashes repeat, so a collision is no alarm."""
    failures = Failures()
    if not len(suspects):
        return failures
    index = KeyIndex([(suspects, np.zeros(len(suspects), np.int8))])
    rows, positions = [], []
    columns: dict[str, list[Any]] = {name: [] for name in key}
    for first_row, batch in Reader(parquet, key):
        hashes, whole = key_hashes(batch, key)
        found = index.positions(hashes)
        own = np.flatnonzero(whole & (found >= 0))
        rows.append(own + first_row)
        positions.append(found[own])
        for name, chunks in columns.items():
            chunks.append(batch[name].take(from_numpy(own)))
    _, firsts, inverse = np.unique(
        np.concatenate(positions), return_index=True, return_inverse=True
    )
    again = firsts[inverse] != np.arange(len(inverse))
    values = [pa.concat_arrays(chunks) for chunks in columns.values()]
    for column in values:
        if kind_of(column.type) not in ("array", "object"):
            again &= truths(pc.equal(column, column.take(from_numpy(firsts[inverse]))))
    later, numbers = np.flatnonzero(again), np.concatenate(rows)
    for at in later[:SAMPLES]:
        shown = [python_values(column.slice(int(at), 1))[0] for column in values]
        failures.samples.append((int(numbers[at]), shown[0] if len(shown) == 1 else tuple(shown)))
    failures.count = len(later)
    return failures

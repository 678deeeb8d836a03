"""Reads some columns of a Parquet file in the way that suits what they hold.

It looks at the data, not at the footer's account of each column: where that is damaged, pyarrow
aborts the whole process instead of raising.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from brenner_lint.columns.arrays import Batch, kind_of
from brenner_lint.syntax.parquet import BATCH_ROWS, Parquet

_BATCH_ROWS_WITH_LISTS = 2048


class ColumnReader:
    def __init__(self, parquet: Parquet, names: Sequence[str]) -> None:
        self._parquet = parquet
        self._names = list(dict.fromkeys(names))
        self.groups = len(parquet.group_sizes)
        self._first_rows = [0, *accumulate(parquet.group_sizes)]
        types = {name: parquet.schema.field(name).type for name in self._names}
        has_lists = any(kind_of(type) == "array" for type in types.values())
        self._rows = _BATCH_ROWS_WITH_LISTS if has_lists else BATCH_ROWS
        texts = [name for name, type in types.items() if str(type) in ("string", "large_string")]
        self._dictionaries = self._repetitive(texts)

    def _repetitive(self, names: list[str]) -> list[str]:
        """Read as dictionaries, these need each distinct value checked only once a batch."""
        if not names or self._first_rows[-1] <= BATCH_ROWS:
            return []
        sample = next(self._parquet.batches(names), None)
        return [
            name for name in names if sample and 2 * len(sample[name].unique()) < sample.num_rows
        ]

    def batches(self, group: int) -> Iterator[tuple[int, Batch]]:
        """Each batch of one row group, with the number of its first row."""
        first = self._first_rows[group]
        for batch in self._parquet.batches(
            self._names, groups=[group], dictionaries=self._dictionaries, rows=self._rows
        ):
            if batch.num_rows:
                yield first, Batch(batch)
            first += batch.num_rows

    def __iter__(self) -> Iterator[tuple[int, Batch]]:
        return (pair for group in range(self.groups) for pair in self.batches(group))

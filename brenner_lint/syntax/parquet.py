"""Parquet, read a batch at a time. pyarrow is imported only when a file is opened."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from brenner_lint.phrases import one_line, quoted, shortened
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node, locate_in
from brenner_lint.syntax.text import Cause, Place, Text, Unreadable

BATCH_ROWS = 65_536
INFINITY = sys.float_info.max  # the nearest that JSON has


class Parquet:
    def __init__(self, file: File) -> None:
        self._file = file
        head = file.head(64)
        file.refuse_pointer(head)
        if not head.startswith(b"PAR"):
            self._fail("this is not a Parquet file" if head else "the file is empty")
        with self.reading():
            reader = self._reader()
            self.metadata = reader.metadata
            self.schema = reader.schema_arrow
            self.names: list[str] = self.schema.names
        if twice := [name for name in self.names if self.names.count(name) > 1]:
            self._fail(f"the table has two columns named {quoted(twice[0])}")

    def _fail(self, message: str) -> None:
        raise Unreadable(Cause.SYNTAX, Place(self._file.path), message) from None

    def _reader(self, **options: Any) -> Any:
        import pyarrow as pa
        import pyarrow.parquet as pq

        blob = self._file.blob
        source = pa.OSFile(blob.location) if blob.location else pa.BufferReader(blob.read())
        return pq.ParquetFile(source, page_checksum_verification=True, **options)

    @contextmanager
    def reading(self) -> Iterator[None]:
        import pyarrow as pa

        try:
            yield
        except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
            if "magic bytes" in str(error) or "file size" in str(error):
                self._fail("the Parquet file is cut short: its footer is missing")
            self._fail(f"the Parquet file is damaged ({shortened(one_line(str(error)), 100)})")

    def batches(
        self,
        columns: Sequence[str],
        *,
        groups: Sequence[int] | None = None,
        dictionaries: Sequence[str] = (),
        rows: int = BATCH_ROWS,
    ) -> Iterator[Any]:
        with self.reading():
            reader = self._reader(
                metadata=self.metadata,
                read_dictionary=list(dictionaries),
                buffer_size=1 << 20,
                pre_buffer=False,
            )
            # One row group to a reader: pyarrow holds on to memory for all that it is given.
            for group in range(self.metadata.num_row_groups) if groups is None else groups:
                yield from reader.iter_batches(rows, [group], list(columns), use_threads=False)

    def rows(self, columns: Sequence[str]) -> list[Node]:
        """Rows as objects. Their text is empty: `place_of` says where a value is."""
        with self.reading():
            values = [row for batch in self.batches(columns) for row in batch.to_pylist()]
        return Node(
            [as_json(row) for row in values], Text(self._file.path, ""), locate_in({})
        ).items()


def as_json(value: Any) -> Any:
    """A value from Arrow as JSON would hold it. NaN is null."""
    if isinstance(value, dict):
        return {str(key): as_json(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(inner) for inner in value]
    if value is None or isinstance(value, str | int):
        return value
    if hasattr(value, "as_integer_ratio"):
        return None if value != value else max(min(float(value), INFINITY), -INFINITY)
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def place_of(node: Node) -> Place:
    """The row and column of a value from `Parquet.rows`."""
    row, *inner = node.steps
    field = str(inner[0]) if inner else None
    return Place(node.source.path, int(row), field, f"{field} {node.text}")

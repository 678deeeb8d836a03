"""Parquet, read a batch at a time. pyarrow is imported only when a file is opened."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any, NamedTuple, NoReturn
from urllib.parse import unquote

from brenner_lint import paths
from brenner_lint.phrases import one_line, quoted, shortened
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node, locate_in, nearest_in_json
from brenner_lint.syntax.text import Cause, Place, Text, Unreadable
from brenner_lint.trees.base import Blob, FolderBlob

BATCH_ROWS = 65_536
_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


class _Part(NamedTuple):
    """One file of a table."""

    name: str  # empty where it is the only one
    blob: Blob
    metadata: Any
    schema: Any


def _open(blob: Blob, **options: Any) -> Any:
    import pyarrow as pa
    import pyarrow.parquet as pq

    source = pa.OSFile(blob.location) if blob.location else pa.BufferReader(blob.read())
    return pq.ParquetFile(source, page_checksum_verification=True, **options)


def _partition_keys(part: _Part) -> dict[str, str | None]:
    """The columns that folders such as `year=2024/` stand for."""
    pairs = re.findall(r"([^/=]+)=([^/]*)/", part.name)
    return {key: None if value == _NULL_PARTITION else unquote(value) for key, value in pairs}


def _partition_type(values: list[str]) -> str:
    for type, pattern in (
        ("int64", r"-?(?:0|[1-9][0-9]{0,17})"),
        ("double", r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?"),
        ("bool", r"(?i)true|false"),
    ):
        if all(re.fullmatch(pattern, value) for value in values):
            return type
    return "string"


class Parquet:
    """One file, or a folder of parts whose rows follow one another in the order of their names."""

    def __init__(self, file: File) -> None:
        if find_spec("pyarrow") is None:  # it has no wheel for Windows on ARM
            message = "pyarrow is not installed, so this table was not checked"
            raise Unreadable(Cause.NO_READER, Place(file.path), message)
        self._path = file.path
        blobs = file.blob.parts if isinstance(file.blob, FolderBlob) else {"": file.blob}
        self._parts = [self._read_footer(name, blob) for name, blob in blobs.items()]
        self._groups = [
            (part, index) for part in self._parts for index in range(part.metadata.num_row_groups)
        ]
        with self.reading():
            self.group_sizes: list[int] = [
                part.metadata.row_group(index).num_rows for part, index in self._groups
            ]
            self.schema = self._joint_schema() if self._parts[0].name else self._parts[0].schema
            self.names: list[str] = self.schema.names
        if twice := [name for name in self.names if self.names.count(name) > 1]:
            self._fail(f"the table has two columns named {quoted(twice[0])}")

    def _fail(self, message: str, part: str = "") -> NoReturn:
        message = f"in {part}, {message}" if part else message
        raise Unreadable(Cause.SYNTAX, Place(self._path), message) from None

    def _read_footer(self, name: str, blob: Blob) -> _Part:
        file = File(self._path, blob)
        file.refuse_pointer(head := file.head(64))
        if not head.startswith(b"PAR"):
            self._fail("this is not a Parquet file" if head else "the file is empty", name)
        with self.reading(name):
            reader = _open(blob)
            return _Part(name, blob, reader.metadata, reader.schema_arrow)

    def _joint_schema(self) -> Any:
        import pyarrow as pa

        try:
            schemas = [part.schema for part in self._parts]
            schema = pa.unify_schemas(schemas, promote_options="permissive")
        except pa.ArrowException as error:
            self._fail(f"the parts disagree on a column ({shortened(one_line(str(error)), 150)})")
        partitions = [_partition_keys(part) for part in self._parts]
        for name in dict.fromkeys(name for keys in partitions for name in keys):
            if name not in schema.names:
                values = [value for keys in partitions if (value := keys.get(name)) is not None]
                schema = schema.append(pa.field(name, _partition_type(values)))
        return schema

    def _as_whole(self, batch: Any, part: _Part, columns: Sequence[str]) -> Any:
        """A part's rows, with the columns and types of the whole table."""
        import pyarrow as pa

        keys, arrays = _partition_keys(part), []
        for name in columns:
            if name in batch.schema.names:
                array = batch[name]
            else:
                array = pa.repeat(pa.scalar(keys.get(name), pa.string()), batch.num_rows)
            type = self.schema.field(name).type
            is_absent = array.null_count == len(array)
            arrays.append(pa.nulls(len(array), type) if is_absent else array.cast(type, safe=False))
        return pa.record_batch(arrays, names=list(columns))

    @contextmanager
    def reading(self, part: str = "") -> Iterator[None]:
        import pyarrow as pa

        try:
            yield
        except (pa.ArrowException, OSError, UnicodeDecodeError) as error:
            if "magic bytes" in str(error) or "file size" in str(error):
                self._fail("the Parquet file is cut short: its footer is missing", part)
            reason = shortened(one_line(str(error)), 100)
            self._fail(f"the Parquet file is damaged ({reason})", part)

    def batches(
        self,
        columns: Sequence[str],
        *,
        groups: Sequence[int] | None = None,
        dictionaries: Sequence[str] = (),
        rows: int = BATCH_ROWS,
    ) -> Iterator[Any]:
        # One row group to a reader: pyarrow holds on to memory for all that it is given.
        for group in range(len(self._groups)) if groups is None else groups:
            part, index = self._groups[group]
            own = [name for name in columns if name in part.schema.names]
            with self.reading(part.name):
                reader = _open(
                    part.blob,
                    metadata=part.metadata,
                    read_dictionary=[] if part.name else list(dictionaries),
                    buffer_size=1 << 20,
                    pre_buffer=False,
                )
                for batch in reader.iter_batches(rows, [index], own, use_threads=False):
                    yield self._as_whole(batch, part, columns) if part.name else batch

    def rows(self, columns: Sequence[str]) -> list[Node]:
        """Rows as objects. Their text is empty: `place_of` says where a value is."""
        with self.reading():
            structs = (batch.to_struct_array() for batch in self.batches(columns))
            values = [row for array in structs for row in json_values(array)]
        return Node(values, Text(self._path, ""), locate_in({})).items()


def is_part(path: str) -> bool:
    """Whether a file in a table's folder holds rows. Writers also leave markers and checksums."""
    is_hidden = any(name.startswith(("_", ".")) for name in path.split("/"))
    return paths.suffix(path) in (".parquet", ".parq", ".pq") and not is_hidden


def _without_nanoseconds(type: Any) -> Any:
    """pyarrow needs pandas to hand Python a time in nanoseconds."""
    import pyarrow as pa

    if pa.types.is_struct(type):
        return pa.struct([field.with_type(_without_nanoseconds(field.type)) for field in type])
    if pa.types.is_map(type):
        return pa.map_(_without_nanoseconds(type.key_type), _without_nanoseconds(type.item_type))
    if pa.types.is_nested(type):
        return pa.large_list(_without_nanoseconds(type.value_type))
    if pa.types.is_timestamp(type):
        return pa.timestamp("us")
    if pa.types.is_time64(type):
        return pa.time64("us")
    return pa.duration("us") if pa.types.is_duration(type) else type


def json_values(array: Any) -> list[Any]:
    """The values of an Arrow array as JSON would hold them. NaN is null."""
    if "[ns" in str(array.type):
        array = array.cast(_without_nanoseconds(array.type), safe=False)
    return [_as_json(value) for value in array.to_pylist(maps_as_pydicts="lossy")]


def _as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _as_json(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(inner) for inner in value]
    if value is None or isinstance(value, str | int):
        return value
    if hasattr(value, "as_integer_ratio"):
        return nearest_in_json(float(value))
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def place_of(node: Node) -> Place:
    """The row and column of a value from `Parquet.rows`."""
    row, *inner = node.steps
    field = str(inner[0]) if inner else None
    return Place(node.source.path, int(row), field, f"{field} {node.text}")

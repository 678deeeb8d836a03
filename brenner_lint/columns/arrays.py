"""Arrow arrays as the values that they hold, whatever their storage.

Nothing here hands pyarrow a Python value: that makes it import pandas, where that is installed.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from brenner_lint.syntax.parquet import json_values

Array = Any
Mask = NDArray[np.bool_]

_EXTENSIONS = {"arrow.uuid": "string", "arrow.bool8": "boolean"}


def kind_of(type: Any) -> str:
    """The JSON type of an Arrow type; or "time", or "binary"."""
    types = pa.types
    if types.is_dictionary(type):
        return kind_of(type.value_type)
    if isinstance(type, pa.BaseExtensionType):
        return _EXTENSIONS.get(type.extension_name) or kind_of(type.storage_type)
    kinds = {
        "null": [types.is_null],
        "boolean": [types.is_boolean],
        "integer": [types.is_integer],
        "number": [types.is_floating, types.is_decimal],
        "string": [types.is_string, types.is_large_string, types.is_string_view],
        "object": [types.is_struct, types.is_map],
        "array": [types.is_nested],
        "time": [types.is_timestamp, types.is_date, types.is_time],
    }
    return next((kind for kind, tests in kinds.items() if any(it(type) for it in tests)), "binary")


def from_numpy(values: NDArray[Any]) -> Array:
    type = pa.float64() if values.dtype.kind == "f" else pa.int64()
    data = np.ascontiguousarray(values, np.float64 if values.dtype.kind == "f" else np.int64)
    return pa.Array.from_buffers(type, len(data), [None, pa.py_buffer(data)])


def strings(values: Sequence[str]) -> Array:
    encoded = [value.encode() for value in values]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(encoded), buffers)


def _bits(buffer: Any, array: Array) -> Mask:
    bits = np.unpackbits(np.frombuffer(buffer, np.uint8), bitorder="little")
    return bits[array.offset : array.offset + len(array)].view(np.bool_)


def present(array: Array) -> Mask:
    if array.null_count in (0, len(array)):
        return np.full(len(array), array.null_count == 0)
    return _bits(array.buffers()[0], array)


def truths(array: Array) -> Mask:
    """Where a boolean array is true. Null is not."""
    if array.null_count == len(array):
        return np.zeros(len(array), np.bool_)
    return _bits(array.buffers()[1], array) & present(array)


def numbers(array: Array) -> NDArray[Any]:
    """A view of a numeric array. What it holds at a null is anything."""
    if array.null_count == len(array):
        return np.zeros(len(array))
    letter = "f" if pa.types.is_floating(array.type) else "u" if str(array.type)[0] == "u" else "i"
    values = np.frombuffer(
        array.buffers()[1], f"<{letter}{array.type.byte_width}", len(array) + array.offset
    )
    return values[array.offset :]


def plain(array: Array) -> Array:
    """Decoded, with NaN as null and times as text."""
    type = array.type
    if pa.types.is_dictionary(type):
        return plain(array.dictionary_decode())
    if isinstance(type, pa.BaseExtensionType):
        if kind_of(type) == "boolean":
            return array.storage.cast(pa.bool_())
        if type.extension_name == "arrow.uuid":
            texts = strings([str(value) for value in array.to_pylist()])
            return pc.if_else(array.is_valid(), texts, pa.nulls(len(array), pa.string()))
        return plain(array.storage)
    if pa.types.is_timestamp(type) and type.tz:
        array = array.cast(pa.timestamp(type.unit))  # naming a zone would need its database
    if pa.types.is_string_view(type) or kind_of(type) == "time":
        return array.cast(pa.large_string())
    if kind_of(type) == "number":
        array = array.cast(pa.string()) if pa.types.is_decimal(type) else array
        array = array.cast(pa.float64())
        if truths(nan := pc.is_nan(array)).any():
            return pc.if_else(nan, pa.nulls(len(array), array.type), array)
    return array


def python_values(array: Array) -> list[Any]:
    return list(array.to_pylist()) if kind_of(array.type) == "string" else json_values(array)


def each(array: Array, test: Callable[[Any], bool]) -> Mask:
    """A Python test, run once for each distinct string or else once for each value."""
    if kind_of(array.type) != "string":
        return np.fromiter(map(test, python_values(array)), np.bool_, len(array))
    encoded = array.dictionary_encode(null_encoding="encode")
    distinct = np.fromiter(map(test, encoded.dictionary.to_pylist()), np.bool_)
    return distinct[numbers(encoded.indices).astype(np.intp)]


def any_of(masks: Iterable[Mask], length: int) -> Mask:
    return reduce(np.logical_or, masks, np.zeros(length, np.bool_))


def is_in(array: Array, options: Sequence[Any]) -> Mask:
    """As JSON compares: 1 is 1.0, and neither is true."""
    kind = kind_of(array.type)
    if kind == "string":
        allowed = strings([it for it in options if isinstance(it, str)]).cast(array.type)
        found = truths(pc.is_in(array, value_set=allowed))
    elif kind in ("integer", "number"):
        values = numbers(array)
        matches = (values == it for it in options if type(it) in (int, float))
        found = any_of(matches, len(array)) & present(array)
    elif kind == "boolean":
        matches = (truths(array) == it for it in options if isinstance(it, bool))
        found = any_of(matches, len(array)) & present(array)
    else:
        found = each(array, lambda value: value is not None and value in options)
    return found | ~present(array) if None in options else found


def items_of(lists: Array) -> tuple[Array, NDArray[np.intp]]:
    """The items of all lists, and how many each list has."""
    counts = pc.list_value_length(lists)
    lengths = np.where(present(counts), numbers(counts), 0).astype(np.intp)
    return plain(pc.list_flatten(lists)), lengths


def in_any_item(lists: Array, test: Callable[[Array], Mask]) -> Mask:
    items, lengths = items_of(lists)
    rows = np.zeros(len(lists), np.bool_)
    rows[np.searchsorted(np.cumsum(lengths), np.flatnonzero(test(items)), side="right")] = True
    return rows


class Batch:
    """Some rows of a table."""

    def __init__(self, batch: Any) -> None:
        self._batch = batch
        self._plain: dict[str, Array] = {}
        self.length: int = batch.num_rows

    def __getitem__(self, name: str) -> Array:
        if name not in self._plain:
            self._plain[name] = plain(self._batch.column(name))
        return self._plain[name]

    def where(self, name: str, test: Callable[[Array], NDArray[Any]]) -> NDArray[Any]:
        """A function of each value. On a dictionary it runs once for each distinct one."""
        stored = self._batch.column(name)
        if not pa.types.is_dictionary(stored.type) or len(stored.dictionary) > self.length:
            return test(self[name])
        distinct = plain(stored.dictionary)
        answers = test(pa.concat_arrays([distinct, pa.nulls(1, distinct.type)]))
        if (answers == answers[0]).all() or (
            not stored.null_count and (answers[:-1] == answers[0]).all()
        ):
            return np.full(self.length, answers[0])
        indices = numbers(stored.indices).astype(np.intp)
        return answers[np.where(present(stored), indices, -1) if stored.null_count else indices]

    def present(self, name: str) -> Mask:
        return self.where(name, present)

    def value(self, name: str, row: int) -> Any:
        return python_values(self[name].slice(row, 1))[0]

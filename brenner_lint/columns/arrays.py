"""Arrow arrays as the values that they hold, whatever their storage."""

from collections.abc import Callable, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from brenner_lint.columns.building import Array, booleans, scalar, strings
from brenner_lint.columns.masks import Mask, any_of
from brenner_lint.syntax.parquet import json_values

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
    return next(
        (kind for kind, tests in kinds.items() if any(test(type) for test in tests)), "binary"
    )


def present(array: Array) -> Mask:
    return Mask(array.is_valid())


def as_floats(numbers: Array) -> Array:
    return numbers.cast(pa.float64(), safe=False)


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
        if (nan := pc.is_nan(array)).true_count:
            return pc.if_else(nan, pa.nulls(len(array), array.type), array)
    return array


def python_values(array: Array) -> list[Any]:
    return list(array.to_pylist()) if kind_of(array.type) == "string" else json_values(array)


def each(array: Array, test: Callable[[Any], bool]) -> Mask:
    """A Python test, run once for each distinct string or else once for each value."""
    if kind_of(array.type) != "string":
        return Mask(booleans(map(test, python_values(array))))
    encoded = array.dictionary_encode(null_encoding="encode")
    return Mask(booleans(map(test, encoded.dictionary.to_pylist())).take(encoded.indices))


def _integers_among(numbers: Sequence[float], type: Any) -> Array:
    """Those that a type can hold. They go by way of text, as a float would round a large one."""
    least = -(2 ** (type.bit_width - 1)) if pa.types.is_signed_integer(type) else 0
    fitting = (number for number in numbers if least <= number < least + 2**type.bit_width)
    return strings([str(int(number)) for number in fitting if number % 1 == 0]).cast(type)


def is_in(array: Array, options: Sequence[Any]) -> Mask:
    """As JSON compares: 1 is 1.0, and neither is true."""
    kind = kind_of(array.type)
    numbers = [option for option in options if type(option) in (int, float)]
    if kind == "string":
        allowed = strings([option for option in options if isinstance(option, str)])
        mask = Mask(pc.is_in(array, value_set=allowed.cast(array.type)))
    elif kind == "integer":
        mask = Mask(pc.is_in(array, value_set=_integers_among(numbers, array.type)))
    elif kind in ("number", "boolean"):
        truths = [option for option in options if isinstance(option, bool)]
        wanted = truths if kind == "boolean" else [float(number) for number in numbers]
        mask = any_of((Mask(pc.equal(array, scalar(value))) for value in wanted), len(array))
    else:
        mask = each(array, lambda value: value is not None and value in options)
    return mask | ~present(array) if None in options else mask


def items_of(lists: Array) -> Array:
    return plain(pc.list_flatten(lists))


def lengths_of(lists: Array) -> Array:
    """A null has no items."""
    return pc.list_value_length(lists).cast(pa.int64()).fill_null(scalar(0))


def in_any_item(lists: Array, test: Callable[[Array], Mask]) -> Mask:
    items = test(items_of(lists))
    if not items.count:
        return Mask.of_all(False, len(lists))
    owners = pc.search_sorted(pc.cumulative_sum(lengths_of(lists)), items.rows, side="right")
    return Mask(pc.is_in(pa.arange(0, len(lists)), value_set=owners.cast(pa.int64())))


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

    def mapped(self, name: str, function: Callable[[Array], Array]) -> Array:
        """A function of each value. On a dictionary it runs once for each distinct one."""
        stored = self._batch.column(name)
        if not pa.types.is_dictionary(stored.type) or len(stored.dictionary) > self.length:
            return function(self[name])
        distinct = plain(stored.dictionary)
        answers = function(pa.concat_arrays([distinct, pa.nulls(1, distinct.type)]))
        needed = answers if stored.null_count else answers[:-1]
        if len(needed.unique()) == 1:
            return pa.repeat(needed[0], self.length)
        indices = stored.indices
        if stored.null_count:
            indices = indices.cast(pa.int64()).fill_null(scalar(len(distinct)))
        return answers.take(indices)

    def where(self, name: str, test: Callable[[Array], Mask]) -> Mask:
        return Mask(self.mapped(name, lambda values: test(values).array))

    def present(self, name: str) -> Mask:
        return self.where(name, present)

    def value(self, name: str, row: int) -> Any:
        return python_values(self[name].slice(row, 1))[0]

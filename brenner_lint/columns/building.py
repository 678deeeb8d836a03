"""Arrow values made from buffers. Given a Python value, pyarrow imports any pandas it finds."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

import pyarrow as pa

Array = Any


def _packed(code: str, type: Any, values: Iterable[Any]) -> Array:
    packed = array(code, values)
    return pa.Array.from_buffers(type, len(packed), [None, pa.py_buffer(packed)])


def integers(values: Iterable[int]) -> Array:
    return _packed("q", pa.int64(), values)


def floats(values: Iterable[float]) -> Array:
    return _packed("d", pa.float64(), values)


def booleans(values: Iterable[bool]) -> Array:
    return _packed("B", pa.uint8(), values).cast(pa.bool_())


def strings(values: Sequence[str]) -> Array:
    encoded = [value.encode() for value in values]
    offsets = array("i", accumulate(map(len, encoded), initial=0))
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(encoded), buffers)


@lru_cache(1024, typed=True)
def scalar(value: float) -> Any:
    """A boolean, a signed integer or a float, by its Python type."""
    if isinstance(value, bool):
        return booleans([value])[0]
    return integers([value])[0] if isinstance(value, int) else floats([value])[0]


@lru_cache(1024)
def unsigned(value: int) -> Any:
    return _packed("Q", pa.uint64(), [value])[0]

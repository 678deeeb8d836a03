"""Keys as 64-bit hashes: ten million take 80 MB, where a hash table of the strings takes 1.6 GB."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from brenner_lint.columns.arrays import (
    Array,
    Batch,
    Mask,
    kind_of,
    numbers,
    present,
    python_values,
    strings,
)

Hashes = NDArray[np.uint64]

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_LOW_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
# Past this length a loop over words costs more than Python's own hash of the few such keys.
_LONG = 256


def _mixed(hashes: Hashes, words: Hashes) -> Hashes:
    mixed = (hashes ^ words) * _MULTIPLIER
    mixed ^= mixed >> np.uint64(32)
    return mixed


def _of_strings(values: Array) -> Hashes:
    width = 8 if values.type in (pa.large_string(), pa.large_binary()) else 4
    _, offset_buffer, data_buffer = values.buffers()
    offsets = np.frombuffer(offset_buffer, f"<i{width}", len(values) + 1, values.offset * width)
    lengths = np.diff(offsets).astype(np.intp)
    data = np.zeros(int(offsets[-1] - offsets[0]) + 8, np.uint8)
    data[:-8] = np.frombuffer(data_buffer or b"", np.uint8)[offsets[0] : offsets[-1]]
    words: Hashes = np.ndarray((len(data) - 7,), "<u8", data, strides=(1,))  # one at every byte
    starts = (offsets[:-1] - offsets[0]).astype(np.intp)
    hashes = lengths.astype(np.uint64) * _MULTIPLIER
    shortest, longest = int(lengths.min()), int(lengths.max())
    for done in range(0, min(longest, _LONG), 8):
        if shortest == longest:
            word = words[done::longest][: len(values)] & _LOW_BYTES[min(longest - done, 8)]
            hashes = _mixed(hashes, word)
        else:
            rows = np.flatnonzero(lengths > done) if done >= shortest else slice(None)
            word = words[starts[rows] + done] & _LOW_BYTES[np.minimum(lengths[rows] - done, 8)]
            hashes[rows] = _mixed(hashes[rows], word)
    for row in np.flatnonzero(lengths > _LONG):
        hashes[row] = hash(data[starts[row] : starts[row] + lengths[row]].tobytes()) % 2**64
    return hashes


def hashes_of(values: Array) -> Hashes:
    """Equal for equal values, however they are stored. That of a null is anything."""
    kind = kind_of(values.type)
    if values.null_count == len(values):
        return np.zeros(len(values), np.uint64)
    if kind == "integer":
        return numbers(values).astype(np.uint64)
    if kind == "number":
        floats = numbers(values)
        with np.errstate(invalid="ignore"):
            whole = floats.astype(np.int64)
        return np.where(whole == floats, whole.view(np.uint64), floats.view(np.uint64))
    return _of_strings(values if kind == "string" else strings([*map(repr, python_values(values))]))


def key_hashes(batch: Batch, names: Sequence[str]) -> tuple[Hashes, Mask]:
    """The hash of each row's key, and which rows have a whole key."""
    hashes, whole = batch.where(names[0], hashes_of), batch.present(names[0])
    for name in names[1:]:
        hashes = _mixed(hashes * _MULTIPLIER, batch.where(name, hashes_of))
        whole = whole & batch.present(name)
    return hashes, whole


def repeated(chunks: list[Hashes]) -> Hashes:
    """The hashes that occur more than once, in order. Empties the list to save memory."""
    hashes = np.concatenate([*chunks, np.zeros(0, np.uint64)])
    chunks.clear()
    hashes.sort()
    return np.unique(hashes[1:][hashes[1:] == hashes[:-1]])


class KeyIndex:
    """The keys of a table, each with a small label such as its kind of node."""

    def __init__(self, chunks: Iterable[tuple[Hashes, NDArray[Any]]]) -> None:
        pairs = [*chunks, (np.zeros(0, np.uint64), np.zeros(0, np.int8))]
        hashes, labels = (np.concatenate(side) for side in zip(*pairs, strict=True))
        order = np.argsort(hashes, kind="stable" if labels.any() else None)
        self._hashes, self._labels = hashes[order], labels[order]

    def positions(self, hashes: Hashes) -> NDArray[np.intp]:
        """Where each hash stands, or -1."""
        if not len(self._hashes):
            return np.full(len(hashes), -1)
        order = np.argsort(hashes)  # searching in order keeps to the processor's cache
        found = np.empty(len(hashes), np.intp)
        found[order] = np.searchsorted(self._hashes, hashes[order])
        found = np.minimum(found, len(self._hashes) - 1)
        return np.where(self._hashes[found] == hashes, found, -1)

    def lacks(self, values: Array) -> Mask:
        return (self.positions(hashes_of(values)) < 0) & present(values)

    def labels(self, values: Array) -> NDArray[np.int8]:
        """0 for a value that is absent or has no label."""
        found = self.positions(hashes_of(values))
        labels = self._labels[found] if len(self._labels) else 0
        return np.where((found >= 0) & present(values), labels, 0).astype(np.int8)

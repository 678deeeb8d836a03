"""Keys as 64-bit hashes: ten million take 80 MB, where a hash table of the strings takes 1.6 GB."""

import hashlib
from collections.abc import Callable, Iterable, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from brenner_lint.columns.arrays import Batch, as_floats, kind_of, present, python_values
from brenner_lint.columns.building import Array, integers, scalar, strings, unsigned
from brenner_lint.columns.masks import Mask

Hashes = Array  # of uint64, with no nulls

_MULTIPLIER = 0x9E3779B97F4A7C15
_LONGEST = 256  # bytes; every key of a batch is padded to its longest
_COUNTED_AT_ONCE = 400_000
NO_HASHES = integers([]).cast(pa.uint64())


def _mixed(words: Array, turn: int = 1) -> Hashes:
    """Different words give different hashes, and zero gives zero."""
    spread = pc.multiply(words, unsigned(pow(_MULTIPLIER, turn, 2**64)))
    folded = pc.bit_wise_xor(spread, pc.shift_right(spread, unsigned(32)))
    return pc.multiply(folded, unsigned(_MULTIPLIER))


def _shortened(key: bytes) -> str:
    return key.decode() if len(key) <= _LONGEST else hashlib.blake2b(key).hexdigest()


def _of_strings(values: Array) -> Hashes:
    """The sum of a hash of each eight bytes, to which padding adds nothing."""
    values = values.fill_null(strings([""]).cast(values.type)[0])
    lengths = pc.binary_length(values)
    if (longest := pc.max(lengths).as_py()) > _LONGEST:
        keys = values.cast(pa.large_binary()).to_pylist()
        return _of_strings(strings([_shortened(key) for key in keys]))
    per_key = longest // 8 + 1
    padded = pc.ascii_rpad(values, width=8 * per_key, padding="\0")
    words = pa.Array.from_buffers(pa.uint64(), per_key * len(values), [None, padded.buffers()[2]])
    hashes = _mixed(lengths.cast(pa.uint64()))
    for column in range(per_key):
        own = words.take(pa.arange(column, len(words), per_key))
        hashes = pc.add(hashes, _mixed(own, column + 2))
    return hashes


def hashes_of(values: Array) -> Hashes:
    """Equal for equal values, however they are stored. That of a null is anything."""
    kind = kind_of(values.type)
    if values.null_count == len(values):
        return pa.repeat(unsigned(0), len(values))
    if kind == "string":
        return _of_strings(values)
    if kind not in ("integer", "number"):
        return _of_strings(strings([repr(value) for value in python_values(values)]))
    bits = values.cast(pa.int64(), safe=False)
    if kind == "number":
        bits = pc.if_else(pc.equal(as_floats(bits), values), bits, values.view(pa.int64()))
    return _mixed(bits.fill_null(scalar(0)).view(pa.uint64()))


def key_hashes(batch: Batch, names: Sequence[str]) -> tuple[Hashes, Mask]:
    """The hash of each row's key, and which rows have a whole key."""
    hashes, whole = batch.mapped(names[0], hashes_of), batch.present(names[0])
    for name in names[1:]:
        hashes = pc.add(_mixed(hashes), batch.mapped(name, hashes_of))
        whole &= batch.present(name)
    return hashes, whole


def repeated(chunks: Sequence[Hashes], map_over: Callable[..., Iterable[Hashes]]) -> Hashes:
    """The hashes that occur more than once. They are counted in parts, to keep the tables small."""
    hashes = pa.chunked_array([NO_HASHES, *chunks])
    bits = min((len(hashes) // _COUNTED_AT_ONCE).bit_length(), 8)
    top_bytes = (pc.shift_right(chunk, unsigned(56)) for chunk in hashes.chunks)
    parts = pa.chunked_array(
        [pc.shift_right(top, unsigned(8 - bits)).cast(pa.uint8()) for top in top_bytes]
    )

    def repeated_in(part: int) -> Hashes:
        counted = pc.value_counts(hashes.filter(pc.equal(parts, unsigned(part).cast(pa.uint8()))))
        return counted.field("values").filter(pc.greater(counted.field("counts"), scalar(1)))

    return pa.concat_arrays(list(map_over(repeated_in, range(2**bits))))


class KeyIndex:
    """The keys of a table. Each may have a small label, such as its kind of node."""

    def __init__(self, hashes: Hashes, labels: Array | None = None) -> None:
        order = pc.array_sort_indices(hashes)
        self._hashes = hashes.take(order)
        self._labels = None if labels is None else labels.take(order)

    def positions(self, hashes: Hashes) -> Array:
        """Where each hash stands, or null."""
        nowhere = pa.nulls(len(hashes), pa.uint64())
        if not len(self._hashes):
            return nowhere
        last = unsigned(len(self._hashes) - 1)
        nearest = pc.min_element_wise(pc.search_sorted(self._hashes, hashes), last)
        return pc.if_else(pc.equal(self._hashes.take(nearest), hashes), nearest, nowhere)

    def lacks(self, values: Array) -> Mask:
        return ~present(self.positions(hashes_of(values))) & present(values)

    def labels(self, values: Array) -> Array:
        """Null for a value that is absent or has no label."""
        nothing = pa.nulls(len(values), pa.int8())
        if self._labels is None:
            return nothing
        labels = self._labels.take(self.positions(hashes_of(values)))
        return pc.if_else(values.is_valid(), labels, nothing)

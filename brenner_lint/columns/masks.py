"""Which rows of a batch something holds for."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

import pyarrow as pa
import pyarrow.compute as pc

from brenner_lint.columns.building import Array, scalar


class Mask:
    def __init__(self, truths: Array) -> None:
        """From a boolean array, in which null is false."""
        self.array = truths.fill_null(scalar(False)) if truths.null_count else truths

    @classmethod
    def of_all(cls, truth: bool, length: int) -> "Mask":
        return cls(pa.repeat(scalar(truth), length))

    def __and__(self, other: "Mask") -> "Mask":
        return Mask(pc.and_(self.array, other.array))

    def __or__(self, other: "Mask") -> "Mask":
        return Mask(pc.or_(self.array, other.array))

    def __xor__(self, other: "Mask") -> "Mask":
        return Mask(pc.xor(self.array, other.array))

    def __invert__(self) -> "Mask":
        return Mask(pc.invert(self.array))

    @property
    def count(self) -> int:
        return int(self.array.true_count)

    @property
    def rows(self) -> Array:
        return pc.indices_nonzero(self.array).cast(pa.int64())

    def first_rows(self, most: int) -> list[int]:
        return list(self.rows.slice(0, most).to_pylist())


def any_of(masks: Iterable[Mask], length: int) -> Mask:
    return reduce(or_, masks, Mask.of_all(False, length))

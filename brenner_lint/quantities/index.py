"""The numbers that one passage of a source holds, indexed so that a look-up is quick."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from brenner_lint.matching.searchable import Searchable
from brenner_lint.matching.units import FOLD, PERCENT
from brenner_lint.prose.sentences import sentence_ends
from brenner_lint.quantities.reading import Quantity, quantities_in
from brenner_lint.quantities.words import stems

_NEAR_WORDS = 4
_NEAR_CHARACTERS = 70
_PARTNERS = 12  # a table reads as one long sentence, and its far ends have nothing in common
_MOST_PER_WORD = 40
_ROUNDED_FROM = 1000  # zeros at the end of such a number may stand for any digits


class Placed(NamedTuple):
    """A quantity, and the words on each side of it in its sentence, the nearest first."""

    quantity: Quantity
    before: list[str]
    after: list[str]

    @classmethod
    def within(cls, quantity: Quantity, text: str, start: int, end: int) -> "Placed":
        before = text[max(start, quantity.start - _NEAR_CHARACTERS) : quantity.start]
        after = text[quantity.after : min(end, quantity.after + _NEAR_CHARACTERS)]
        return cls(quantity, stems(before)[::-1][:_NEAR_WORDS], stems(after)[:_NEAR_WORDS])

    @property
    def words(self) -> set[str]:
        return {*self.before, *self.after}


def _has(values: Sequence[float], wanted: float, margin: float) -> bool:
    margin *= 1 + 1e-9
    return bisect_left(values, wanted - margin) < bisect_right(values, wanted + margin)


def _margin(quantity: Quantity) -> float:
    if abs(quantity.value) >= _ROUNDED_FROM and quantity.step == 1:
        return 10.0 ** int(quantity.value.normalize().as_tuple().exponent) / 2
    return float(quantity.step) / 2


class QuantityIndex:
    """Signs are ignored: "fell by 3" restates "-3"."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._derived: dict[str, list[float]] = {}

    @cached_property
    def quantities(self) -> list[Quantity]:
        return quantities_in(self.text)

    @cached_property
    def _ends(self) -> list[int]:
        return [0, *sentence_ends(self.text)]

    def sentence_of(self, quantity: Quantity) -> tuple[int, int]:
        at = bisect_right(self._ends, quantity.start)
        return self._ends[at - 1], self._ends[at]

    @cached_property
    def _values(self) -> list[float]:
        values = {abs(float(quantity.value)) for quantity in self.quantities}
        for quantity in self.quantities:  # "5 100" and "3,7" may each be two numbers
            parts = self.text[quantity.start : quantity.end].replace(",", " ").split()
            values.update(float(part) for part in parts if part.isdecimal())
        return sorted(values)

    @cached_property
    def _measured(self) -> dict[str, list[float]]:
        by_kind: dict[str, list[float]] = {}
        for quantity in self.quantities:
            size = abs(float(quantity.value)) * quantity.unit.size
            by_kind.setdefault(quantity.unit.measures, []).append(size)
        return {measures: sorted(sizes) for measures, sizes in by_kind.items()}

    def _pairs(self) -> Iterator[tuple[Quantity, Quantity]]:
        """Of one sentence and one unit."""
        counted = [quantity for quantity in self.quantities if not quantity.is_name]
        for at, first in enumerate(counted):
            end = self.sentence_of(first)[1]
            for second in counted[at + 1 : at + 1 + _PARTNERS]:
                if second.start < end and first.unit == second.unit:
                    yield first, second

    def _worked_out(self, unit: str) -> Iterator[float]:
        for first, second in self._pairs():
            low, high = sorted((abs(float(first.value)), abs(float(second.value))))
            if first.unit.name == unit:
                yield from (low + high, high - low)
            if low and unit in ("", FOLD):
                yield from (low / high, high / low)
            elif low and unit == PERCENT:
                yield 100 * low / high
                if first.unit.name:  # a change from one measurement to the other
                    yield from (100 - 100 * low / high, 100 * high / low - 100)

    def states(self, quantity: Quantity) -> bool:
        """In any unit, as a fraction for a percentage, or converted."""
        value, margin, unit = abs(float(quantity.value)), _margin(quantity), quantity.unit
        fractions = self._measured.get("", ()) if unit.name == PERCENT else ()
        percentages = self._measured.get(PERCENT, ()) if not unit.name and value <= 1 else ()
        return (
            _has(self._values, value, margin)
            or _has(self._measured.get(unit.measures, ()), value * unit.size, margin * unit.size)
            or _has(fractions, value / 100, margin / 100)
            or _has(percentages, value * 100, margin * 100)
        )

    def implies(self, quantity: Quantity) -> bool:
        """As the sum, difference or ratio of two numbers in one sentence."""
        if (unit := quantity.unit.name) not in self._derived:
            self._derived[unit] = sorted(set(self._worked_out(unit)))
        return _has(self._derived[unit], abs(float(quantity.value)), _margin(quantity))

    @cached_property
    def _placed(self) -> list[Placed]:
        counted = (quantity for quantity in self.quantities if not quantity.is_name)
        return [
            Placed.within(quantity, self.text, *self.sentence_of(quantity)) for quantity in counted
        ]

    @cached_property
    def _by_word(self) -> dict[tuple[str, str], list[int]]:
        """By unit and nearby word. The empty word stands for any."""
        index: dict[tuple[str, str], list[int]] = {}
        for at, placed in enumerate(self._placed):
            for word in ("", *placed.words):
                places = index.setdefault((placed.quantity.unit.name, word), [])
                if len(places) < _MOST_PER_WORD:
                    places.append(at)
        return index

    def in_other_units(self, claimed: Placed) -> list[Placed]:
        """Those that show the same number, if every one of them has another unit."""
        ours = claimed.quantity
        same = [one for one in self._placed if ours.shows(abs(one.quantity.value))]
        units = {one.quantity.unit.name for one in same}
        value, margin = abs(float(ours.value)) * ours.unit.size, _margin(ours) * ours.unit.size
        is_converted = _has(self._measured.get(ours.unit.measures, ()), value, margin)
        return [] if is_converted or not ours.unit.name or units & {"", ours.unit.name} else same

    def of_like_unit(self, claimed: Placed) -> list[Placed]:
        """Those that share most nearby words come first."""
        unit = claimed.quantity.unit.name
        words = ("", *sorted(claimed.words))
        shared = Counter(at for word in words for at in self._by_word.get((unit, word), ()))
        return [self._placed[at] for at, _ in shared.most_common(_MOST_PER_WORD)]


_KNOWN: WeakKeyDictionary[Searchable, QuantityIndex] = WeakKeyDictionary()


def quantity_index(words: Searchable) -> QuantityIndex:
    if words not in _KNOWN:
        _KNOWN[words] = QuantityIndex(words.text)
    return _KNOWN[words]

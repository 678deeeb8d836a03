"""Finds the sentence of a long source that a claim follows, and the number that it changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from weakref import WeakKeyDictionary

from brenner_lint.quantities.index import Placed, QuantityIndex
from brenner_lint.quantities.reading import Quantity
from brenner_lint.quantities.words import stems

_SHARED = 0.75  # of the claim's words and other numbers
_NEARLY_AS_CLOSE = 0.12
_FEWEST_SHARED = 5
_LONGEST_SENTENCE = 1200  # characters; a longer one is a table
_RAREST_TERMS = 8
_MOST_PER_TERM = 60
_MOST_COMPARED = 12


def _terms(text: str, quantities: Sequence[Quantity]) -> set[str]:
    return {*stems(text), *(str(abs(quantity.value)) for quantity in quantities)}


class Sentence:
    def __init__(self, text: str, start: int, end: int, quantities: list[Quantity]) -> None:
        self.start, self.end = start, end
        self.quantities = quantities
        self.terms = _terms(text[start:end], quantities)
        self._text = text

    @property
    def index(self) -> QuantityIndex:
        """Of this sentence alone."""
        return QuantityIndex(self._text[self.start : self.end])

    def placed(self) -> Iterator[Placed]:
        return (Placed.within(one, self._text, self.start, self.end) for one in self.quantities)

    def beyond(self, claimed: Sequence[Quantity]) -> list[Placed]:
        """Its numbers that a claim does not give, or gives less often."""
        left = list(self.placed())
        for quantity in claimed:
            same = (one for one in left if abs(quantity.value) == abs(one.quantity.value))
            rounded = (one for one in left if quantity.shows(one.quantity.value))
            if match := next(same, None) or next(rounded, None):
                left.remove(match)
        return left


class Sentences:
    """Those of one passage that give a number."""

    def __init__(self, index: QuantityIndex) -> None:
        self._holding: dict[str, list[Sentence]] = {}
        for (start, end), own in groupby(index.quantities, index.sentence_of):
            if end - start <= _LONGEST_SENTENCE:
                sentence = Sentence(index.text, start, end, list(own))
                for term in sentence.terms:
                    self._holding.setdefault(term, []).append(sentence)

    def followed_by(self, claim: str, others: Sequence[Quantity]) -> list[Sentence]:
        """The closest, and any that are nearly as close. `others` are the claim's other numbers."""
        if not self._holding:
            return []
        terms = _terms(claim, others)
        held = sorted(
            (self._holding[term] for term in sorted(terms & self._holding.keys())), key=len
        )
        votes = Counter(one for holders in held[:_RAREST_TERMS] for one in holders[:_MOST_PER_TERM])
        shared = {one: len(terms & one.terms) for one, _ in votes.most_common(_MOST_COMPARED)}
        best = max(shared.values(), default=0)
        if best < max(_FEWEST_SHARED, _SHARED * len(terms)):
            return []
        close = (one for one in shared if best - shared[one] <= _NEARLY_AS_CLOSE * len(terms))
        return sorted(close, key=lambda one: -shared[one])


_KNOWN: WeakKeyDictionary[QuantityIndex, Sentences] = WeakKeyDictionary()


def sentences_of(index: QuantityIndex) -> Sentences:
    if index not in _KNOWN:
        _KNOWN[index] = Sentences(index)
    return _KNOWN[index]

"""The number that a source has in the place where a claim has another."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from brenner_lint.citations.source_texts import SourceTexts
from brenner_lint.matching.units import PERCENT
from brenner_lint.quantities.following import sentences_of
from brenner_lint.quantities.index import Placed, quantity_index
from brenner_lint.quantities.reading import Quantity
from brenner_lint.sources.source import Passage

_SAME_PLACE = 5
_SAME_PLACE_IN_SHORT = 2
_SHORT_SOURCE = 6000  # characters: an abstract, or a page
_FAR_OUT = 0.25


class Rival(NamedTuple):
    passage: Passage
    quantity: Quantity


def _is_same_kind(ours: Placed, theirs: Placed) -> bool:
    """A number without a unit goes by the word beside it: 48 stomata, or p = 0.03."""
    if ours.quantity.unit.name:
        return True
    is_count = ours.quantity.step >= 1
    if is_count != (theirs.quantity.step >= 1):
        return False
    if is_count:
        return (bool(ours.after) and ours.after[:1] == theirs.after[:1]) or _are_twins(ours, theirs)
    is_same_sign = (ours.quantity.value < 0) == (theirs.quantity.value < 0)
    return is_same_sign and bool(ours.before) and ours.before[:1] == theirs.before[:1]


def _are_twins(ours: Placed, theirs: Placed) -> bool:
    return len(ours.before) > 1 and ours.before[:2] == theirs.before[:2]


def _likeness(ours: Placed, theirs: Placed) -> int:
    """A nearby word that they share counts twice if it stands on the same side."""
    sides = ((ours.before, theirs.before), (ours.after, theirs.after))
    return len(ours.words & theirs.words) + sum(len(set(one) & set(other)) for one, other in sides)


def _in_works(ours: Placed, passage: Passage) -> Iterator[Placed]:
    """The more numbers a source has, the likelier it is that one fits by chance."""
    alike = quantity_index(passage.words).of_like_unit(ours)
    is_short = len(passage.words.text) < _SHORT_SOURCE and not passage.is_partial
    needed = _SAME_PLACE_IN_SHORT if is_short else _SAME_PLACE
    return (
        theirs
        for theirs in alike
        if not theirs.quantity.is_hedged and _likeness(ours, theirs) >= needed
    )


def _best(
    ours: Placed, beside: list[Quantity], candidates: Iterable[tuple[Placed, Passage]]
) -> Rival | None:
    """One that the sentence also gives has its own place there. A complement says the same."""
    rivals = [
        (_likeness(ours, theirs), Rival(passage, theirs.quantity))
        for theirs, passage in candidates
        if not any(
            quantity.shows(abs(theirs.quantity.value)) or quantity.shows(theirs.quantity.value)
            for quantity in beside
            if quantity.unit == theirs.quantity.unit
        )
    ]
    own = ours.quantity
    if own.unit.name == PERCENT and any(
        own.shows(100 - rival.quantity.value) for _, rival in rivals
    ):
        return None
    return max(rivals, key=lambda pair: pair[0])[1] if rivals else None


def _in_excerpts(ours: Placed, held: SourceTexts) -> list[tuple[Placed, Passage]]:
    alike = (
        (one, part)
        for part in held.excerpts
        for one in quantity_index(part.words).of_like_unit(ours)
    )
    return [(theirs, part) for theirs, part in alike if _is_same_kind(ours, theirs)]


def of_absent(ours: Placed, beside: list[Quantity], held: SourceTexts) -> Rival | None:
    """For a number that is nowhere in what is cited."""
    in_works = ((one, work) for work in held.works for one in _in_works(ours, work))
    alike = [(theirs, work) for theirs, work in in_works if _is_same_kind(ours, theirs)]
    return _best(ours, beside, [*_in_excerpts(ours, held), *alike])


def of_approximate(ours: Placed, beside: list[Quantity], held: SourceTexts) -> Rival | None:
    """For "about 900", where an excerpt has nothing within a quarter."""
    own = ours.quantity
    size = float(abs(own.value)) * own.unit.size
    for part in held.excerpts:
        for theirs in quantity_index(part.words).quantities:
            true = float(abs(theirs.value)) * theirs.unit.size
            is_near = abs(size - true) <= _FAR_OUT * true
            is_bound = theirs.is_hedged and not theirs.is_approximate
            if theirs.unit.measures == own.unit.measures and (is_near or is_bound):
                return None
    return _best(ours, beside, _in_excerpts(ours, held))


def in_another_unit(ours: Placed, held: SourceTexts) -> Rival | None:
    """For "469 hours", where an excerpt has "469 minutes". 5 mg beside 5 days may be chance."""
    rivals = []
    for part in held.excerpts:
        index = quantity_index(part.words)
        others = index.in_other_units(ours)
        if not others and index.states(ours.quantity):
            return None
        rivals += [
            Rival(part, theirs.quantity)
            for theirs in others
            if theirs.quantity.unit.measures == ours.quantity.unit.measures
            or (_likeness(ours, theirs) >= _SAME_PLACE_IN_SHORT and _is_plain(ours, theirs))
        ]
    return next(iter(rivals), None)


def _is_plain(*placed: Placed) -> bool:
    """A rate is written in many ways, and a change in per cent is often one in points."""
    kinds = {one.quantity.unit.measures for one in placed}
    return not any("/" in kind for kind in kinds) and kinds != {PERCENT, "points"}


def _has_same_digits(one: Quantity, other: Quantity) -> bool:
    return sorted(one.value.as_tuple().digits) == sorted(other.value.as_tuple().digits)


def in_followed_sentence(
    ours: Placed, beside: list[Quantity], words: str, held: SourceTexts
) -> Rival | None:
    """Where the claim follows one sentence closely, a number elsewhere in the copy is no excuse."""
    own, others = ours.quantity, [one for one in beside if one is not ours.quantity]
    followed = [
        (sentence, work)
        for work in held.works
        for sentence in sentences_of(quantity_index(work.words)).followed_by(words, others)
    ]
    if not followed or any(sentence.index.states(own) for sentence, _ in followed):
        return None
    sentence, work = followed[0]
    index = sentence.index
    if sum(not one.is_name and not index.states(one) for one in others) > 1:
        return None  # a parallel sentence, about something else
    candidates = [
        theirs
        for theirs in sentence.beyond(others)
        if theirs.quantity.unit == own.unit and not theirs.quantity.is_hedged
        if _likeness(ours, theirs) >= _SAME_PLACE_IN_SHORT
    ]
    # The same digits in another order are a slip, whatever sum or year they happen to be.
    alike = [theirs for theirs in candidates if _has_same_digits(own, theirs.quantity)]
    if not alike and not index.implies(own):
        alike = [one for one in candidates if _is_same_kind(ours, one) and not one.quantity.is_name]
    return _best(ours, [], ((theirs, work) for theirs in alike))

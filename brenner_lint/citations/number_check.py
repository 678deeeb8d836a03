"""The quantities of a cited sentence, and what its sources make of each."""

from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Claim
from brenner_lint.citations.source_texts import SourceTexts
from brenner_lint.prose.model import Block, Stretch
from brenner_lint.quantities.index import Placed, quantity_index
from brenner_lint.quantities.reading import Quantity, quantities_in
from brenner_lint.sources.source import Passage
from brenner_lint.syntax.text import blanked

_SAME_PLACE = 5
_SAME_PLACE_IN_SHORT = 2
_SHORT_SOURCE = 6000  # characters: an abstract, or a page
_BESIDE = 20  # numbers on each side


class Rival(NamedTuple):
    """The number that a source has where the claim has another."""

    passage: Passage
    quantity: Quantity


class AbsentQuantity(NamedTuple):
    claim: Claim
    quantity: Quantity  # its offsets are in the claim's words
    rival: Rival | None

    @property
    def at(self) -> Stretch:
        prose, start = self.claim.words.prose, self.claim.words.start
        return Stretch(prose, start + self.quantity.start, start + self.quantity.after)


def own_words(block: Block, index: CitationIndex) -> Iterator[tuple[Claim, str]]:
    """Each claim of a block, and its text with spaces for its citations."""
    text = index.without_citations(block)
    for claim in index.claims_in(block):
        yield claim, text[claim.words.start - block.start : claim.words.end - block.start]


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


def _rival(ours: Placed, beside: list[Quantity], held: SourceTexts) -> Rival | None:
    candidates = [
        *(
            (other, part)
            for part in held.excerpts
            for other in quantity_index(part.words).of_like_unit(ours)
        ),
        *((other, work) for work in held.works for other in _in_works(ours, work)),
    ]
    rivals = [
        (_likeness(ours, theirs), Rival(passage, theirs.quantity))
        for theirs, passage in candidates
        if _is_same_kind(ours, theirs)
        # One that the sentence also gives has its own place there.
        and not any(
            quantity.shows(theirs.quantity.value)
            for quantity in beside
            if quantity.unit == theirs.quantity.unit
        )
    ]
    return max(rivals, key=lambda pair: pair[0])[1] if rivals else None


def absent_from(
    held: SourceTexts, claim: Claim, words: str, index: CitationIndex
) -> Iterator[AbsentQuantity]:
    """Numbers in a quotation, and those that are bound to a result, are checked elsewhere."""
    first = claim.words.start
    quoted = (quotation.at for quotation in claim.quotations if isinstance(quotation.at, Stretch))
    words = blanked(
        words,
        (
            (max(stretch.start - first, 0), min(stretch.end - first, len(words)))
            for stretch in quoted
        ),
    )
    every = quantities_in(words)
    for at, quantity in enumerate(every):
        if quantity.is_name or first + quantity.start in index.in_links:
            continue
        sources = [quantity_index(passage.words) for passage in held.passages]
        if any(source.states(quantity) for source in sources) or any(
            source.implies(quantity) for source in sources
        ):
            continue
        placed = Placed.within(quantity, words, 0, len(words))
        beside = every[max(at - _BESIDE, 0) : at + _BESIDE]
        yield AbsentQuantity(
            claim, quantity, None if quantity.is_hedged else _rival(placed, beside, held)
        )

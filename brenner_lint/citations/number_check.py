"""The quantities of a cited sentence, and what its sources make of each."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.citations import number_rivals as rivals
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Claim
from brenner_lint.citations.number_rivals import Rival
from brenner_lint.citations.source_texts import SourceTexts
from brenner_lint.prose.model import INLINE_MATH, Block, MarkKind, Stretch
from brenner_lint.quantities.index import Placed, quantity_index
from brenner_lint.quantities.reading import Quantity, quantities_in
from brenner_lint.syntax.text import blanked

_BESIDE = 20  # numbers on each side
_REACH = 600  # characters
# Math that gives a quantity, such as "$n = 250$", and not a formula with numbers in it.
_FORMULA = r"_|(?<!10)\^|[+/|]|\\(?!times|approx|sim|pm|[lg][et]q?\b|text|mathrm|[%,; ()])"
_NEW_CLAUSE = re.compile(
    r"(?i);|\b(?:but|whereas|while|than|unlike|although|compared|similar to|consistent with"
    r"|in (?:line|agreement) with|who|which)\b"
)
_OWN_WORK = re.compile(r"\b(?:[Ww]e|[Oo]urs?)\b")


class AbsentQuantity(NamedTuple):
    """One that its sources lack, or lack in that place."""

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


def _with_math(words: str, claim: Claim) -> str:
    prose, start, end, _ = claim.words
    first, last = (bisect_left(prose.marks, at, key=lambda mark: mark.start) for at in (start, end))
    for mark in prose.marks[first:last]:
        math, at = prose.text[mark.start : min(mark.end, end)], mark.start - start
        if (
            mark.value == INLINE_MATH
            and mark.kind is MarkKind.CODE
            and not re.search(_FORMULA, math)
        ):
            words = words[:at] + math + words[at + len(math) :]
    return words


def _is_of_own_work(quantity: Quantity, words: str) -> bool:
    """Whether its clause speaks of "we" or "our"."""
    before = _NEW_CLAUSE.split(words[max(quantity.start - _REACH, 0) : quantity.start])[-1]
    after = _NEW_CLAUSE.split(words[quantity.after : quantity.after + _REACH].partition(", ")[0])[0]
    return bool(_OWN_WORK.search(before) or _OWN_WORK.search(after))


def _rival(
    quantity: Quantity, beside: list[Quantity], words: str, held: SourceTexts, is_absent: bool
) -> Rival | None:
    ours = Placed.within(quantity, words, 0, len(words))
    if quantity.is_hedged:
        is_judged = is_absent and quantity.is_approximate
        return rivals.of_approximate(ours, beside, held) if is_judged else None
    if is_absent and (rival := rivals.of_absent(ours, beside, held)):
        return rival
    if any(quantity_index(part.words).states(quantity) for part in held.excerpts):
        return rivals.in_another_unit(ours, held)
    near = words[max(quantity.start - _REACH, 0) : quantity.after + _REACH]
    return rivals.in_followed_sentence(ours, beside, near, held)


def absent_from(
    held: SourceTexts, claim: Claim, words: str, index: CitationIndex
) -> Iterator[AbsentQuantity]:
    """Numbers in a quotation, and those that are bound to a result, are checked elsewhere."""
    first = claim.words.start
    quoted = (quotation.at for quotation in claim.quotations if isinstance(quotation.at, Stretch))
    words = blanked(
        _with_math(words, claim),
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
        is_stated = any(source.states(quantity) for source in sources)
        is_absent = not is_stated and not any(source.implies(quantity) for source in sources)
        beside = every[max(at - _BESIDE, 0) : at + _BESIDE]
        rival = _rival(quantity, beside, words, held, is_absent)
        if rival and _is_of_own_work(quantity, words):
            rival = None
        if is_absent or rival:
            yield AbsentQuantity(claim, quantity, rival)

"""Numbers that a cited sentence gives in its own words."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Claim
from brenner_lint.citations.source_texts import SourceTexts, source_texts
from brenner_lint.citations.structured_claims import structured_claims
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.phrases import one_line, quoted, with_ellipses
from brenner_lint.problem import Problem, Severity
from brenner_lint.prose.model import Block
from brenner_lint.quantities.words import NUMBER_WORDS
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule
from brenner_lint.syntax.searching import near
from brenner_lint.syntax.text import Ranges

if TYPE_CHECKING:
    from brenner_lint.citations.number_check import AbsentQuantity

_DIGIT = re.compile(r"[0-9](?<![\w§].)(?<![A-Z]-.)")  # not that of a name, such as EV-001
_NUMBER_WORD = rf"\b(?:{'|'.join(NUMBER_WORDS)})(?:\b|fold)"
# Each costs a pass over the text, and "six" finds "sixteen" and "sixty" too.
_NUMBER_STARTS = [word for word in NUMBER_WORDS if not word[:-1].startswith(tuple(NUMBER_WORDS))]
_SHOWN = 120


def _numbers_at(text: str) -> list[int]:
    """Where a number may stand. This is much quicker than reading them."""
    lowered = text.replace("İ", "I").lower()  # which then has the same length
    found = chain(_DIGIT.finditer(text), near(_NUMBER_WORD, lowered, _NUMBER_STARTS, 0))
    return sorted(number.start() for number in found)


def _has_number(text: str) -> bool:
    return bool(_numbers_at(text))


def _blocks_with_numbers(index: CitationIndex) -> Iterator[Block]:
    """Those that cite, and have a number outside their citations and quotations. Most have none."""
    every = _numbers_at(index.prose.with_math) if index.citing_blocks else []
    for block in index.citing_blocks:
        own = every[bisect_left(every, block.start) : bisect_left(every, block.end)]
        if own := [at for at in own if at not in index.in_quotations]:
            cited = Ranges(citation.offsets for citation in index.between(*block.offsets))
            yield from [block] if any(at not in cited for at in own) else []


def _cited_sentences(index: CitationIndex) -> Iterator[tuple[Claim, str, SourceTexts]]:
    for block in _blocks_with_numbers(index):
        if not source_texts(
            index.followed(index.between(block.start, block.end)), "", index
        ).passages:
            continue
        from brenner_lint.citations.number_check import own_words

        for claim, words in own_words(block, index):
            # A marker such as [inference] says that the numbers are not all the source's.
            if all(citation.form.names_a_source for citation in claim.citations):
                yield claim, words, source_texts(claim.citations, words, index)


def absences(document: ProseDocument, repo: Repo) -> list[tuple["AbsentQuantity", bool]]:
    """Each quantity that its sources lack, and whether they are at hand in full."""
    index, lacking = repo.once(CitationIndex, document), []
    for claim, words, held in chain(_cited_sentences(index), structured_claims(index, _has_number)):
        if held.passages and not held.lacks_some:
            from brenner_lint.citations.number_check import absent_from

            lacking += [
                (absent, held.is_whole) for absent in absent_from(held, claim, words, index)
            ]
    return lacking


def _marked(text: str, sentence: tuple[int, int], start: int, end: int) -> str:
    low, high = max(sentence[0], start - _SHOWN), min(sentence[1], end + _SHOWN)
    shown = one_line(f"{text[low:start]}«{text[start:end]}»{text[end:high]}")
    return with_ellipses(shown, before=low > sentence[0], after=high < sentence[1])


@rule(
    "number/mismatch", Severity.WARNING, "Look at the source, and correct the number or the claim."
)
def mismatch(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A cited sentence gives one number, and its source has another in that place.

    The number is nowhere in what is cited, even rounded, converted or worked out from two others,
    and the source has one of the same unit among the same words. Or the sentence follows one
    sentence of the source closely, and differs from it in a number. Against a cited excerpt, it
    also fires on the same number in another unit, and on "about" a number that is out by over a
    quarter. docs/numbers.md lists where it is silent.

    A `Claim` field is compared with its item's `Anchors`, and a finding's claim with its evidence.
    There the words must be shared even in an excerpt.

    ```diff
    # artifact.md
    +
    +Gas production stopped in all 42 jars (EV-001#E1).
    ```
    """
    for absent, _ in repo.once(absences, document):
        if absent.rival is None:
            continue
        from brenner_lint.quantities.index import quantity_index

        (passage, theirs), at, words = absent.rival, absent.at, absent.claim.words
        text, sentence = passage.words.text, quantity_index(passage.words).sentence_of(theirs)
        name, place = passage.locate(theirs.start, theirs.after)
        yield Problem(
            at.span,
            f"{name} has {one_line(text[theirs.start : theirs.after])}, not {one_line(at.text)}",
            related=[("source", place)],
            details=[
                f"claim:  {_marked(at.prose.text, words.offsets, at.start, at.end)}",
                f"source: {_marked(text, sentence, theirs.start, theirs.after)}",
            ],
        )


@rule("number/unsupported", Severity.OFF, "Cite where it comes from, or mark it [inference].")
def unsupported(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A quantity of a cited sentence is nowhere in what it cites.

    It is off because true sentences often hold such numbers: the author's own results, for one.

    ```diff
    # .brenner-lint.yaml
    +rules: {number/unsupported: warning}
    # artifact.md
    +
    +Each of them weighed 340 g (EV-001#E1).
    ```
    """
    for absent, is_whole in repo.once(absences, document):
        if is_whole and not (absent.rival and repo.enabled("number/mismatch")):
            yield Problem(
                absent.at.span, f"{quoted(one_line(absent.at.text))} is not in what is cited"
            )

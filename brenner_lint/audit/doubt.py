"""A reading order: first the cited sentences that least resemble their sources."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from brenner_lint.audit.model import ReviewEntry
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Claim
from brenner_lint.citations.number_check import absent_from
from brenner_lint.citations.source_texts import source_texts
from brenner_lint.phrases import listed, one_line, shortened
from brenner_lint.prose.sentences import sentence_ends
from brenner_lint.quantities.words import stems

_MOST_SENTENCES_PER_WORD = 100  # a word that is in more says little about where to look
_LABEL = re.compile(r"\A[\s*+-]*\*\*[^*:]{1,60}(?:\*\*:|:\*\*)")
_SHOWN_SENTENCES = 3
_SHOWN_LENGTH = 600
_USES_BY_CHANCE = 0.01  # for each sentence
_LITTLE_OVERLAP = 0.35
# How much of the remaining trust each kind of absent number takes away.
_ABSENT_NUMBER, _CONTRADICTED_NUMBER = 0.1, 0.6


class _Sentences:
    """One passage, with the sentences that each word is in."""

    def __init__(self, text: str) -> None:
        self.texts = [text[start:end] for start, end in pairwise([0, *sentence_ends(text)])]
        self.holding: dict[str, list[int]] = {}
        for at, sentence in enumerate(self.texts):
            for word in set(stems(sentence)):
                self.holding.setdefault(word, []).append(at)

    def dwells_on(self, word: str) -> float:
        """From 0 to 1. A long source must use a word more often for it to count."""
        uses = len(self.holding.get(word, ()))
        return uses / (uses + _USES_BY_CHANCE * (len(self.texts) + 20))


class _Pending(NamedTuple):
    entry: ReviewEntry
    words: set[str]
    sources: list[_Sentences]
    trust: float  # what its numbers leave


class Doubts:
    """Rarity is measured over all the sources, so nothing is scored until all have been added."""

    def __init__(self) -> None:
        self._passages: dict[str, _Sentences] = {}
        self._pending: list[_Pending] = []

    def add(self, claim: Claim, words: str, path: str, index: CitationIndex) -> ReviewEntry | None:
        """The entry gets its doubt when `entries` is called."""
        held = source_texts(claim.citations, words, index)
        own_stems = set(stems(_LABEL.sub("", words)))
        if not held.passages or not own_stems:  # a line of anchors says nothing itself
            return None
        for passage in held.passages:
            if passage.words.text not in self._passages:
                self._passages[passage.words.text] = _Sentences(passage.words.text)
        absent = list(absent_from(held, claim, words, index))
        numbers = list(dict.fromkeys(one_line(number.at.text) for number in absent))
        reasons = [f"{listed(numbers)} not found in the source"] if numbers else []
        if not held.is_whole:
            reasons.append("only part of what it cites is at hand")
        loss = _ABSENT_NUMBER if absent else 0
        if any(number.rival for number in absent):
            loss = _CONTRADICTED_NUMBER
        entry = ReviewEntry(
            path,
            claim.words.span.line,
            0,
            reasons,
            one_line(_LABEL.sub("", claim.words.text)),
            None,
        )
        sources = [self._passages[passage.words.text] for passage in held.passages]
        self._pending.append(_Pending(entry, own_stems, sources, 1 - loss))
        return entry

    def _scored(self, with_sentences: bool) -> Iterator[ReviewEntry]:
        total, frequency = 1, Counter[str]()
        for passage in self._passages.values():
            total += len(passage.texts)
            frequency.update({word: len(places) for word, places in passage.holding.items()})
        for entry, words, sources, trust in self._pending:
            weights = {word: math.log(1 + total / (1 + frequency[word])) for word in sorted(words)}
            scores: dict[tuple[int, int], float] = {}
            for number, source in enumerate(sources):
                for word, weight in weights.items():
                    for at in source.holding.get(word, [])[:_MOST_SENTENCES_PER_WORD]:
                        scores[number, at] = scores.get((number, at), 0) + weight
            best = sorted(scores, key=scores.__getitem__, reverse=True)[:_SHOWN_SENTENCES]
            texts = [one_line(sources[number].texts[at]) for number, at in best]
            anywhere = {word for word in words if any(word in source.holding for source in sources)}
            # Half is what the best sentence shares, and half what the whole source is about.
            topical = sum(
                weight * max(source.dwells_on(word) for source in sources)
                for word, weight in weights.items()
            )
            shared = max(scores.values(), default=0) + topical
            overlap = shared / (2 * sum(weights.values()))
            if overlap < _LITTLE_OVERLAP:
                entry.reasons.insert(0, f"the source has {len(anywhere)} of its {len(words)} words")
            entry.doubt = round(1 - overlap * trust, 3)
            if with_sentences:
                entry.source_sentences = [shortened(text, _SHOWN_LENGTH) for text in texts]
            yield entry

    def entries(self, *, with_sentences: bool) -> list[ReviewEntry]:
        return sorted(self._scored(with_sentences), key=lambda entry: -entry.doubt)

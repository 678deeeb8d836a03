"""What a review is of: one claim, and one source that it cites."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Claim
from brenner_lint.citations.number_check import own_words
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.formats.threads.artifact import Artifact
from brenner_lint.matching.matcher import match
from brenner_lint.phrases import one_line
from brenner_lint.prose.model import MarkKind
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.recorded import digest_of, unwrapped
from brenner_lint.sources.references import lasting_name
from brenner_lint.sources.source import Passage, Source

_LEAD = re.compile(
    r"\A[\s>#]*(?:[-*+]\s+|[0-9]+[.)]\s+)?"
    r"(?:\*\*[^*:]{1,60}(?:\*\*:|:\*\*)|Claim:|Anchors:)?"
)
_ANCHORS = r"\W*Anchors\b"
_TOKEN = re.compile(r"[^\W_]+(?:[.,][0-9]+)*|[<>=≤≥≠±%+−]|(?<!\w)-(?=\.?[0-9])")


class Pair(NamedTuple):
    claim: Claim
    text: str  # as a reader is shown it
    words: str  # with spaces for its citations
    said: str  # the same, however it is laid out
    source: Source

    @property
    def source_name(self) -> str:
        """With the anchor of an excerpt, which stays when its record gets another number."""
        _, sign, anchor = self.source.name.partition("#") if self.source.is_part else ("", "", "")
        return lasting_name(self.source) + sign + anchor

    @property
    def id(self) -> str:
        return digest_of(self.source_name, self.said)[:16]

    @property
    def line(self) -> int | None:
        return self.claim.words.span.line


def _tokens(words: str) -> list[str]:
    return _TOKEN.findall(unwrapped(_LEAD.sub("", words)))


def _statement(claim: Claim, words: str, index: CitationIndex) -> str | None:
    """A line of anchors says nothing itself. It speaks for the item that it is in."""
    artifact, start = index.document, claim.words.span.start
    if not isinstance(artifact, Artifact) or (_tokens(words) and not re.match(_ANCHORS, words)):
        return None
    holding = (one for one in artifact.assertions if one.start <= start < one.end)
    return artifact.statement(assertion) if (assertion := next(holding, None)) else None


def _pairs(claim: Claim, words: str, code: list[str], index: CitationIndex) -> Iterator[Pair]:
    text = one_line(_LEAD.sub("", claim.words.text)).strip()
    said = _tokens(words)
    if statement := _statement(claim, words, index):
        text, code = statement, []
        said = _tokens(re.sub(r"\(?\bEV-[\w#]+\)?", "", text))
    cited = (source for citation in claim.citations for source in index.sources_of(citation))
    every = (Pair(claim, text, words, " ".join(said + code), source) for source in cited if said)
    return iter({pair.id: pair for pair in every}.values())


def pairs_in(document: ProseDocument, repo: Repo) -> list[Pair]:
    """Get them with `repo.once`."""
    index, pairs = repo.once(CitationIndex, document), list[Pair]()
    marks = index.prose.marked(MarkKind.CODE)
    for block in index.citing_blocks:
        own = [mark for mark in marks if block.start <= mark.start < block.end]
        for claim, words in own_words(block, index):
            inside = (mark for mark in own if claim.words.start <= mark.start < claim.words.end)
            code = (mark for mark in inside if not index.between(*mark.offsets))
            formulas = [unwrapped(index.prose.text[mark.start : mark.end]) for mark in code]
            pairs += _pairs(claim, words, formulas, index)
    return pairs


def texts_of(source: Source, words: str, index: CitationIndex) -> Iterator[Passage]:
    """The source's own words that are at hand. `words` choose among very many excerpts."""
    yield from (passage for passage in source.passages(words) if not passage.is_paraphrase)
    for copy in index.repo.copies_of(source, apart_from=index.document.file):
        yield from copy.passages()


def _is_garbled(words: str, text: Passage) -> bool:
    from brenner_lint.matching.garbled import differs_only_in_symbols
    from brenner_lint.matching.nearest import nearest

    window = nearest(words, text.words)
    return window is not None and differs_only_in_symbols(words, text.words, *window)


def has_passage(source: Source, words: str, index: CitationIndex) -> bool | None:
    """None where it may be in a part of the source that is not at hand, or cannot be read."""
    is_garbled = False
    for text in texts_of(source, words, index):
        found = match(words, text.words)
        if found.holds and not (found.added or found.dropped):
            return True
        is_garbled |= text.may_be_garbled and _is_garbled(words, text)
    copies = index.repo.copies_of(source, apart_from=index.document.file)
    is_section = source.is_part and not source.record and any(source.passages(words))
    is_whole = is_section or any(not copy.fault and copy.has_all_text for copy in copies)
    return False if is_whole and not is_garbled else None

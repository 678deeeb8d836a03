"""What brenner-lint itself found of a claim, whatever its author declared.

The rules are asked directly: a suppression or a baseline quiets a problem, but does not mend it.
"""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.audit.model import (
    CONFIRMED,
    DECLARED,
    DISPUTED,
    FAILED,
    SUPPORTED,
    UNCHECKED,
    WORDS_FOUND,
    SourceState,
)
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Claim
from brenner_lint.citations.works import looked_up
from brenner_lint.formats.document import Document
from brenner_lint.formats.layout import REVIEWS
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.formats.threads.pack import Pack
from brenner_lint.problem import Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.threads import evidence_for
from brenner_lint.rules.quote.comparing import Comparison, Result, comparisons
from brenner_lint.rules.registry import rules_of
from brenner_lint.rules.review import with_reviews
from brenner_lint.sources.lock import CONCERN, TAKEN_BACK
from brenner_lint.sources.reviews import ADVERSE, UNCLEAR, Review, Reviews, that_stands
from brenner_lint.sources.source import Missing, Source
from brenner_lint.syntax.text import Span


class _Faults:
    """The errors and mismatches in a document's quotations, numbers and sources, by place."""

    def __init__(self, document: Document, repo: Repo) -> None:
        families = ("quote", "number", "source", "review")
        rules = [rule for family in families for rule in rules_of(family)]
        self._found = sorted(
            (problem.place.text.path, problem.place.start, f"{rule.name}: {problem.message}")
            for rule in rules
            if rule.severity is Severity.ERROR or rule.name == "number/mismatch"
            if isinstance(document, rule.reads)
            for problem in rule.check(document, repo)
            if isinstance(problem.place, Span)
        )

    def within(self, span: Span) -> list[str]:
        low, high = (
            bisect_left(self._found, (span.text.path, at)) for at in (span.start, span.end)
        )
        return [message for _, _, message in self._found[low:high]]


def _by_quotation(document: Document, repo: Repo) -> dict[int, Comparison]:
    return {id(comparison.quotation): comparison for comparison in repo.once(comparisons, document)}


def _excerpts_by_result(pack: Pack, repo: Repo) -> dict[str, Result]:
    results = {one.quotation.span.start: one.result for one in repo.once(comparisons, pack)}
    starts = {id: excerpt.node["text"].span.start for id, excerpt in pack.excerpts.items()}
    return {id: results[start] for id, start in starts.items() if start in results}


def _faults_of_source(source: Source, index: CitationIndex, pack: Pack | None) -> list[str]:
    if pack and source.record:
        record, faults = pack.by_id[source.record], index.repo.once(_Faults, pack)
        cited = pack.excerpts[source.name].node if source.is_part else record.node
        return faults.within(record.node["source"].span) + faults.within(cited.span)
    if source.defined_at is None:
        return []
    return index.repo.once(_Faults, index.document).within(source.defined_at.span)


def _faults(claim: Claim, index: CitationIndex, pack: Pack | None) -> Iterator[str]:
    yield from index.repo.once(_Faults, index.document).within(claim.words.span)
    for citation in claim.citations:
        resolution = index.resolve(citation)
        if isinstance(resolution, Missing) and not citation.form.may_be_prose:
            yield resolution.message
        for source in index.sources_of(citation):
            yield from _faults_of_source(source, index, pack)


def _has_words_found(claim: Claim, index: CitationIndex, pack: Pack | None, *good: Result) -> bool:
    repo = index.repo
    excerpts = repo.once(_excerpts_by_result, pack) if pack else {}
    compared = map(repo.once(_by_quotation, index.document).get, map(id, claim.quotations))
    holders = [
        comparison.passage.name if comparison.passage else ""
        for comparison in compared
        if comparison and comparison.result in good
    ]
    cited = [source.name for citation in claim.citations for source in index.sources_of(citation)]
    # An excerpt shows nothing until it is itself found in a copy.
    is_in_copy = any(not pack or name not in pack.excerpts for name in holders)
    return is_in_copy or any(excerpts.get(name) in good for name in (*holders, *cited))


def _review_of(claim: Claim, index: CitationIndex) -> Review | None:
    """Any adverse one counts. Otherwise each of an item's sentences must have been read."""
    document = index.document
    assert isinstance(document, ProseDocument)
    if not index.repo.stored(REVIEWS, Reviews):
        return None
    every = index.repo.once(with_reviews, document)
    first, last = (
        bisect_left(every, offset, key=lambda one: one[0].claim.words.end - 1)
        for offset in claim.words.offsets
    )
    by_sentence: dict[str, list[Review]] = {}
    for pair, reviews in every[first:last]:
        by_sentence.setdefault(pair.said, []).extend(filter(None, [that_stands(reviews)]))
    adverse = (one for own in by_sentence.values() for one in own if one.verdict in ADVERSE)
    if worst := that_stands(adverse):
        return worst
    best = [max(own, key=_is_support) for own in by_sentence.values() if own]
    return min(best, key=_is_support) if best and len(best) == len(by_sentence) else None


def _is_support(review: Review) -> tuple[bool, bool]:
    return review.verdict == SUPPORTED, not review.model


class ClaimCheck(NamedTuple):
    checked: str
    reasons: list[str]  # why it failed
    state: str
    review: Review | None


def checked(claim: Claim, index: CitationIndex) -> ClaimCheck:
    pack, review = index.repo.once(evidence_for, index.document).pack, _review_of(claim, index)
    if reasons := list(dict.fromkeys(_faults(claim, index, pack))):
        return ClaimCheck(FAILED, reasons, FAILED, review)
    state = UNCHECKED
    if review and review.verdict != UNCLEAR:
        state = DISPUTED if review.verdict in ADVERSE else SUPPORTED
    elif not review and _has_words_found(claim, index, pack, Result.VERIFIED, Result.RECORDED):
        state = WORDS_FOUND
    is_confirmed = _has_words_found(claim, index, pack, Result.VERIFIED)
    return ClaimCheck(CONFIRMED if is_confirmed else DECLARED, [], state, review)


def state_of(source: Source, document: Document, repo: Repo) -> SourceState:
    copies = repo.copies_of(source, apart_from=document.file)
    readable = ["whole" if copy.has_all_text else "partial" for copy in copies if not copy.fault]
    lines = standing.lines if (standing := looked_up(source, repo)) else []
    return SourceState(
        copy=max(readable, default="unreadable" if copies else "none"),
        lock=max((line.fields["status"] for line in lines), default=None),
        notices=[
            kind for kind in (*TAKEN_BACK, CONCERN) if any(kind in line.notices for line in lines)
        ],
    )

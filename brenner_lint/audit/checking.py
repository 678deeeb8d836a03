"""What brenner-lint itself found of a claim, whatever its author declared.

The rules are asked directly: a suppression or a baseline quiets a problem, but does not mend it.
"""

from bisect import bisect_left
from collections.abc import Iterator

from brenner_lint.audit.model import CONFIRMED, DECLARED, FAILED, SourceState
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Claim
from brenner_lint.citations.works import looked_up
from brenner_lint.formats.document import Document
from brenner_lint.formats.threads.pack import Pack
from brenner_lint.problem import Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.threads import evidence_for
from brenner_lint.rules.quote.comparing import Comparison, Result, comparisons
from brenner_lint.rules.registry import rules_of
from brenner_lint.sources.lock import CONCERN, TAKEN_BACK
from brenner_lint.sources.source import Missing, Source
from brenner_lint.syntax.text import Span


class _Faults:
    """The errors and mismatches in a document's quotations, numbers and sources, by place."""

    def __init__(self, document: Document, repo: Repo) -> None:
        rules = [rule for family in ("quote", "number", "source") for rule in rules_of(family)]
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


def _found_in_copies(pack: Pack, repo: Repo) -> set[str]:
    verified = (
        comparison
        for comparison in repo.once(comparisons, pack)
        if comparison.result is Result.VERIFIED
    )
    starts = {comparison.quotation.span.start for comparison in verified}
    return {
        id for id, excerpt in pack.excerpts.items() if excerpt.node["text"].span.start in starts
    }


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


def checked(claim: Claim, index: CitationIndex) -> tuple[str, list[str]]:
    """With the reasons, if it failed."""
    repo = index.repo
    pack = repo.once(evidence_for, index.document).pack
    if reasons := list(dict.fromkeys(_faults(claim, index, pack))):
        return FAILED, reasons
    excerpts, in_copies = (
        (pack.excerpts, repo.once(_found_in_copies, pack)) if pack else ({}, set())
    )
    compared = map(repo.once(_by_quotation, index.document).get, map(id, claim.quotations))
    holders = [
        comparison.passage.name
        for comparison in compared
        if comparison and comparison.passage and comparison.result is Result.VERIFIED
    ]
    cited = [source.name for citation in claim.citations for source in index.sources_of(citation)]
    # An excerpt confirms nothing until it is itself found in a copy.
    is_in_copy = any(name not in excerpts for name in holders)
    is_confirmed = is_in_copy or not in_copies.isdisjoint([*holders, *cited])
    return CONFIRMED if is_confirmed else DECLARED, []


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

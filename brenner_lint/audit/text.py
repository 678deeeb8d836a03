"""The audit as lines for a terminal."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from brenner_lint.audit.model import (
    Audit,
    ClaimEntry,
    DocumentEntry,
    ThreadEntry,
    in_words,
    state_counts,
)
from brenner_lint.phrases import count, listed, shortened

_REVIEWED = 10


def _listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{number:,} {in_words(kind)}" for kind, number in counts.items() if number)


def rate(counts: Mapping[str, int]) -> str:
    """The share of the first kind, and then every count."""
    total, (name, first) = sum(counts.values()), next(iter(counts.items()))
    return f"{first * 100 // total}% {in_words(name)} ({_listed(counts)})" if total else "none"


def _thread(thread: ThreadEntry) -> Iterator[str]:
    yield f"Thread {thread.id}"
    for claim in thread.claims:
        backing = "" if claim.reasons else in_words(claim.backing)
        yield f"  {claim.id:8} {claim.state:11} {backing:20} {shortened(claim.text, 60)}"
        if claim.citations:
            yield f"  {'':41} cites {', '.join(claim.citations)}"
    if not thread.claims:
        yield "  No claims."
    for record in thread.records:
        if record.state.is_alarming:
            yield f"  {record.id}: {record.state}"
    if thread.uncited:
        yield f"  Cited by nothing: {listed(thread.uncited, most=50)}"
    for source, claims in thread.if_source_fell.items():
        yield f"  If {source} fell, this would be unsupported: {listed(claims, most=50)}"
    for excerpt in (excerpt for record in thread.records for excerpt in record.excerpts):
        if excerpt.text is not None:
            yield f"  {excerpt.id}: {' '.join(excerpt.text.split())}"
    yield ""


def _document(document: DocumentEntry) -> Iterator[str]:
    held = sum(source.state.copy in ("whole", "partial") for source in document.sources)
    yield f"Document {document.path}"
    yield f"  Cited sentences: {_listed(state_counts(document.claims)) or 'none'}"
    yield f"  {count(len(document.sources), 'source')}, {held:,} with a copy"
    yield from (
        f"  {source.id}: {source.state}" for source in document.sources if source.state.is_alarming
    )
    yield ""


def _judged(claim: ClaimEntry) -> Iterator[str]:
    yield f"  {claim.place}  {shortened(claim.text, 70)}"
    yield from (f"      {reason}" for reason in claim.reasons)
    if claim.reviewed:
        yield f"      {claim.reviewed}" + (f": {claim.review_note}" if claim.review_note else "")
    if claim.review_passage:
        yield f"      > {claim.review_passage}"


def _attention(audit: Audit) -> Iterator[str]:
    for lookup in ("not-found", "not-looked-up"):
        if works := audit.cited_works(lookup):
            names = listed([work.name for work in works], most=_REVIEWED)
            yield from (f"References {lookup.replace('-', ' ')}: {names}", "")
    for state, together in groupby(
        (claim for claim, _ in audit.worst_first), lambda one: one.state
    ):
        if claims := [claim for claim in together if claim.reasons or claim.reviewed]:
            yield state.capitalize()
            yield from (line for claim in claims for line in _judged(claim))
            yield ""
    if audit.review:
        yield f"To read first, of {count(len(audit.review), 'sentence')} with a source at hand"
        for entry in audit.review[:_REVIEWED]:
            place = f"{entry.path}:{entry.line}" if entry.line else entry.path
            yield f"  {entry.doubt:.2f}  {place}  {shortened(entry.text, 70)}"
            yield from (f"        {reason}" for reason in entry.reasons)
            yield from (f"        > {sentence}" for sentence in entry.source_sentences or ())
        yield ""


def lines(audit: Audit) -> Iterator[str]:
    yield from (audit.opening, "")
    yield from _attention(audit)
    for document in (*audit.documents, *audit.findings_files):
        yield from _document(document)
    for thread in audit.threads:
        yield from _thread(thread)
    if audit.findings:
        yield "Findings, by confidence"
        for finding in audit.findings:
            confidence = "?" if finding.confidence is None else f"{finding.confidence:.2f}"
            sources = f"{count(len(finding.sources), 'source')}, {finding.status or 'no status'}"
            claim = f"{finding.path} {finding.id}: {shortened(finding.claim, 60)}"
            yield f"  {confidence:4}  {sources:23} {claim}"
        yield ""
    if audit.cases:
        yield "Case gates"
        yield from (f"  {case.id}  {case.gate}: {case.reason}" for case in audit.cases)
        yield ""
    yield from (f"Left out, because it cannot be read: {reason}" for reason in audit.unreadable)
    yield f"Checked: {_listed(state_counts(audit.claims)) or 'none'}"
    rates = {
        "Claims": audit.backing_counts(),
        "Quotations": audit.quotes,
        "Concepts": audit.concepts,
    }
    yield from (f"{name}: {rate(counts)}" for name, counts in rates.items() if any(counts.values()))

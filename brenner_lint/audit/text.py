"""The audit as lines for a terminal."""

from collections.abc import Iterator, Mapping

from brenner_lint.audit.model import Audit, ThreadEntry
from brenner_lint.phrases import count, listed, shortened


def rate(counts: Mapping[str, int]) -> str:
    """The share of the first kind, and then every count."""
    total, (name, first) = sum(counts.values()), next(iter(counts.items()))
    parts = ", ".join(f"{number:,} {kind}" for kind, number in counts.items() if number)
    return f"{first * 100 // total}% {name} ({parts})" if total else "none"


def _thread(thread: ThreadEntry) -> Iterator[str]:
    yield f"Thread {thread.id}"
    for claim in thread.claims:
        yield f"  {claim.id:8} {claim.backing:20} {shortened(claim.text, 70)}"
        if claim.citations:
            yield f"  {'':29} cites {', '.join(claim.citations)}"
    if not thread.claims:
        yield "  No claims."
    if thread.uncited:
        yield f"  Cited by nothing: {listed(thread.uncited, most=50)}"
    for source, claims in thread.if_source_fell.items():
        yield f"  If {source} fell, this would be unsupported: {listed(claims, most=50)}"
    for excerpt in (excerpt for record in thread.records for excerpt in record.excerpts):
        if excerpt.text is not None:
            yield f"  {excerpt.id}: {' '.join(excerpt.text.split())}"
    yield ""


def lines(audit: Audit) -> Iterator[str]:
    for thread in audit.threads:
        yield from _thread(thread)
    if audit.findings:
        yield "Findings, by confidence"
        for it in audit.findings:
            confidence = "?" if it.confidence is None else f"{it.confidence:.2f}"
            sources = f"{count(len(it.sources), 'source')}, {it.status or 'no status'}"
            yield f"  {confidence:4}  {sources:23} {it.path} {it.id}: {shortened(it.claim, 60)}"
        yield ""
    if audit.cases:
        yield "Case gates"
        yield from (f"  {case.id}  {case.gate}: {case.reason}" for case in audit.cases)
        yield ""
    yield from (f"Left out, because it cannot be read: {reason}" for reason in audit.unreadable)
    yield f"Claims: {rate(audit.backing_counts())}"
    yield f"Quotations: {rate(audit.quotes)}"
    yield f"Concepts: {rate(audit.concepts)}"

"""Compares each quotation in a document with what it is said to come from."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint.formats.artifact import Artifact
from brenner_lint.formats.artifact_quotations import CitedQuotation
from brenner_lint.formats.citations import Citation, Kind
from brenner_lint.formats.document import QuotesSources, SourcedQuotation
from brenner_lint.formats.pack import Excerpt, Pack
from brenner_lint.matching.matcher import match
from brenner_lint.matching.source import Source
from brenner_lint.matching.verdict import Match, Verdict
from brenner_lint.repo.citing import cited, quotations
from brenner_lint.repo.repo import Repo
from brenner_lint.syntax.text import Place, Span

if TYPE_CHECKING:
    from brenner_lint.formats.transcript import Transcript

NO_COPY = "no local copy"


class Original(NamedTuple):
    """Something that a quotation may come from."""

    name: str
    source: Source
    locate: Callable[[Source, int, int], tuple[str, Span | Place]]
    is_paraphrase: bool = False
    is_partial: bool = False


class Result(Enum):
    VERIFIED = auto()
    MISMATCH = auto()
    NO_EXCERPT = auto()  # a whole record is cited, and its source may well have the words
    UNCHECKED = auto()
    BROKEN_CITATION = auto()


class Comparison(NamedTuple):
    quotation: SourcedQuotation | CitedQuotation
    result: Result
    original: Original | None = None
    match: Match = Match(Verdict.DIFFERENT)
    nearest: tuple[int, int] | None = None
    note: str = ""  # why it is unchecked, or what else holds the words


def _best(text: str, originals: Iterable[Original]) -> list[tuple[Match, Original]]:
    results = []
    for original in originals:
        results.append((match(text, original.source), original))
        if results[-1][0].rank == (Verdict.SAME, False) and not original.is_paraphrase:
            return results[-1:]
    return sorted(results, key=lambda pair: (pair[0].rank, pair[1].is_paraphrase))


def _compare(quotation: SourcedQuotation | CitedQuotation, originals: list[Original]) -> Comparison:
    results = _best(quotation.text, originals)
    found, original = results[0]
    if found.holds:
        return Comparison(quotation, Result.VERIFIED, original, found)
    if found.verdict is Verdict.EMPTY:
        return Comparison(quotation, Result.UNCHECKED, note="the quotation is empty")
    from brenner_lint.matching.nearest import nearest

    for found, original in results:
        passage = None if found.out_of_order else nearest(found.absent, original.source)
        if passage or found.out_of_order:
            return Comparison(quotation, Result.MISMATCH, original, found, passage)
    whole = [pair for pair in results if not pair[1].is_partial]
    if not whole:
        return Comparison(quotation, Result.UNCHECKED, note="the copy is only a part of the source")
    return Comparison(quotation, Result.MISMATCH, whole[0][1], whole[0][0])


def against_copies(quotation: SourcedQuotation, repo: Repo) -> Comparison:
    copies = repo.copies(quotation.source)
    originals = [
        Original(copy.path, copy.source, copy.place, is_partial=copy.partial)
        for copy in copies
        if isinstance(copy.source, Source)
    ]
    if not originals:
        reason = str(copies[0].source) if copies else NO_COPY
        return Comparison(quotation, Result.UNCHECKED, note=reason)
    return _compare(quotation, originals)


def _excerpts(excerpts: Iterable[Excerpt]) -> Iterator[Original]:
    def original(excerpt: Excerpt, name: str, source: Source) -> Original:
        return Original(
            name, source, lambda *_: (name, excerpt.node["text"].span), excerpt.verbatim is False
        )

    return (original(it, it.id, it.source) for it in excerpts if it.id and it.source)


def _section(transcript: "Transcript", number: str) -> Original:
    section = transcript.sections[number]

    def locate(_: Source, start: int, end: int) -> tuple[str, Span]:
        return f"§{number}", section.text.span(section.start + start, section.start + end)

    return Original(f"§{number}", transcript.sources[number], locate)


def _cited_originals(
    text: str, citation: Citation, pack: Pack | None, repo: Repo
) -> list[Original] | None:
    """None if the citation does not resolve, which another rule reports."""
    if citation.kind is Kind.SECTION:
        transcript = repo.transcript
        numbers = [transcript.number_of(it) for it in citation.sections()] if transcript else [None]
        if not transcript or None in numbers:
            return None
        return [_section(transcript, number) for number in numbers if number]
    if pack is None or not pack.has(citation.target):
        return None
    if citation.target in pack.excerpts:
        return list(_excerpts([pack.excerpts[citation.target]])) or None
    record = pack.by_id[citation.target]
    name = f"the title of {record.id}"
    title = Original(name, Source(record.title or ""), lambda *_: (name, record.node["title"].span))
    return [*_excerpts(record.excerpts_like(text)), title]


def _holder(text: str, pack: Pack | None, repo: Repo) -> str:
    """The excerpt or section that does hold some words, if any does."""
    transcript = repo.transcript
    sections = (_section(transcript, it) for it in transcript.sections) if transcript else ()
    for originals in (_excerpts(pack.excerpts.values() if pack else ()), sections):
        for original in originals:
            if match(text, original.source).holds:
                return original.name
    return ""


def _against_citations(artifact: Artifact, repo: Repo) -> Iterator[Comparison]:
    pack, searches = repo.once(cited, artifact).evidence.pack, 0
    for quotation in repo.once(quotations, artifact):
        groups = [
            _cited_originals(quotation.text, citation, pack, repo)
            for citation in quotation.citations
        ]
        originals = [original for group in groups for original in group or ()]
        comparison = _compare(quotation, originals) if originals else None
        if comparison and comparison.result is not Result.MISMATCH:
            yield comparison
        elif comparison is None or None in groups:
            trusted = (
                it.kind is Kind.SECTION and not repo.transcript for it in quotation.citations
            )
            result = Result.UNCHECKED if any(trusted) else Result.BROKEN_CITATION
            reason = "no transcript" if result is Result.UNCHECKED else "a broken citation"
            yield Comparison(quotation, result, note=reason)
        else:
            # Searching everything else is only a courtesy, so it must not make a run quadratic.
            holder = _holder(quotation.text, pack, repo) if (searches := searches + 1) <= 20 else ""
            yield _of_whole_records(comparison._replace(note=holder), quotation.citations)


def _of_whole_records(comparison: Comparison, citations: list[Citation]) -> Comparison:
    """A cited record's source may have words that none of its excerpts has."""
    if any(found.kind is Kind.EVIDENCE and "#" not in found.target for found in citations):
        return comparison._replace(result=Result.NO_EXCERPT)
    return comparison


def comparisons(document: Artifact | QuotesSources, repo: Repo) -> list[Comparison]:
    if isinstance(document, Artifact):
        return list(_against_citations(document, repo))
    return [against_copies(quotation, repo) for quotation in document.quotations]

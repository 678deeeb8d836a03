"""Gathers the audit from the same documents that the rules read."""

from collections.abc import Sequence
from typing import Any

from brenner_lint import paths
from brenner_lint.audit.checking import checked, state_of
from brenner_lint.audit.doubt import Doubts
from brenner_lint.audit.model import (
    BACKINGS,
    TRANSCRIPT,
    Audit,
    CaseEntry,
    ClaimEntry,
    DocumentEntry,
    ExcerptEntry,
    FindingEntry,
    RecordEntry,
    Reviewed,
    SourceEntry,
    ThreadEntry,
)
from brenner_lint.audit.references import References
from brenner_lint.citations.forms.evidence import record_source
from brenner_lint.citations.forms.section import SECTION
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Citation, Claim
from brenner_lint.citations.number_check import own_words
from brenner_lint.engine.batch import Batch
from brenner_lint.engine.dependants import Dependants
from brenner_lint.engine.project import Project
from brenner_lint.engine.revisions import Versions
from brenner_lint.engine.scopes import Named
from brenner_lint.engine.workspace import by_workspace
from brenner_lint.formats.concepts import Concepts
from brenner_lint.formats.document import Document, QuotesSources, parse
from brenner_lint.formats.findings.file import Findings
from brenner_lint.formats.layout import Thread
from brenner_lint.formats.manuscripts.manuscript import Manuscript
from brenner_lint.formats.molecules.case import Case
from brenner_lint.formats.prose_document import ProseDocument, unread_parts
from brenner_lint.formats.threads.artifact import Artifact, Assertion
from brenner_lint.formats.threads.pack import Pack
from brenner_lint.phrases import one_line
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.artifact import claim_of, counts_in_artifact, records_cited
from brenner_lint.rules.concept.evidence import count_support
from brenner_lint.rules.quote import count_quotations
from brenner_lint.sources.source import Missing
from brenner_lint.syntax.text import Unreadable
from brenner_lint.tally import Tally

_AUDITED = ("pack", "artifact", "finding", "document", "concept", "case", "quotes")


def _supports(citation: Citation, index: CitationIndex) -> list[tuple[str, str | None]]:
    """How strong a citation is, with each source behind it. A broken one is nothing."""
    verified, unverified, transcript, inference, _ = BACKINGS
    if isinstance(index.resolve(citation), Missing):
        return []
    if citation.form is SECTION:
        return [(transcript, TRANSCRIPT)]
    if not citation.form.names_a_source:
        return [(inference, None)]
    records = (source for source in index.sources_of(citation) if source.record)
    return [(verified if source.is_verified else unverified, source.record) for source in records]


def _checked(claim: Claim, index: CitationIndex) -> dict[str, Any]:
    """Under the names of a claim's fields."""
    verdict, reasons, state, review = checked(claim, index)
    return {
        "checked": verdict,
        "reasons": reasons,
        "state": state,
        "reviewed": review and Reviewed(review.verdict, review.by, review.model),
        "review_note": (review and review.note) or None,
        "review_passage": (review and review.passage) or None,
    }


def _claim(assertion: Assertion, artifact: Artifact, path: str, repo: Repo) -> ClaimEntry:
    index = repo.once(CitationIndex, artifact)
    claim = claim_of(assertion, index)
    own = [citation for citation in claim.citations if counts_in_artifact(citation, index)]
    supports = [support for citation in own for support in _supports(citation, index)]
    line = artifact.text.position(assertion.span.start)[0]
    return ClaimEntry(
        id=assertion.item.id if assertion.item else f"line {line}",
        text=artifact.statement(assertion),
        path=path,
        line=line,
        backing=min((backing for backing, _ in supports), key=BACKINGS.index, default=BACKINGS[-1]),
        citations=list(dict.fromkeys(one_line(citation.span.value) for citation in own)),
        sources=list(dict.fromkeys(source for _, source in supports if source)),
        **_checked(claim, index),
    )


def _sentence(claim: Claim, path: str, index: CitationIndex) -> ClaimEntry:
    span = claim.words.span
    backings = (
        backing for citation in claim.citations for backing, _ in _supports(citation, index)
    )
    sources = [source.name for citation in claim.citations for source in index.sources_of(citation)]
    return ClaimEntry(
        id=span.part or f"line {span.line}",
        text=one_line(claim.words.text),
        path=path,
        line=span.line,
        backing=min(backings, key=BACKINGS.index, default=BACKINGS[1] if sources else BACKINGS[-1]),
        citations=list(
            dict.fromkeys(one_line(citation.span.value) for citation in claim.citations)
        ),
        sources=list(dict.fromkeys(sources)),
        **_checked(claim, index),
    )


def _document(claims: list[Claim], path: str, index: CitationIndex) -> DocumentEntry:
    citations = (citation for claim in claims for citation in claim.citations)
    cited = {source.name: source for citation in citations for source in index.sources_of(citation)}
    sources = [
        SourceEntry(
            name,
            source.work().title or source.work().text,
            list(source.identifiers),
            state_of(source, index.document, index.repo),
        )
        for name, source in cited.items()
    ]
    return DocumentEntry(path, [_sentence(claim, path, index) for claim in claims], sources)


def _records(pack: Pack, repo: Repo, with_text: bool) -> list[RecordEntry]:
    return [
        RecordEntry(
            record.id,
            record.title or "",
            record.source or "",
            bool(record.verified),
            [
                ExcerptEntry(
                    excerpt.id, bool(excerpt.verbatim), excerpt.text if with_text else None
                )
                for excerpt in record.excerpts
                if excerpt.id
            ],
            state_of(record_source(record), pack, repo),
        )
        for record in pack.records
        if record.id
    ]


def _if_source_fell(thread: ThreadEntry, works: dict[str, str]) -> dict[str, list[str]]:
    """Two records of one source fall together."""
    same = {record.id: works.get(record.source) or record.id for record in thread.records}
    exposed: dict[str, list[str]] = {}
    for claim in thread.claims:
        if len({same.get(source, source) for source in claim.sources}) == 1:
            exposed.setdefault(claim.sources[0], []).append(claim.id)
    return dict(sorted(exposed.items()))


class _Builder:
    def __init__(self, with_excerpts: bool) -> None:
        self.audit = Audit()
        self._with_excerpts = with_excerpts
        self._threads: dict[str, ThreadEntry] = {}
        self._cited: dict[str, set[str | None]] = {}
        self._works: dict[str, dict[str, str]] = {}
        self._tally = Tally()
        self._review = Doubts()
        self._references = References()

    def _thread(self, thread: Thread, project: Project) -> ThreadEntry:
        path = project.workspace.shown(thread.folder)
        return self._threads.setdefault(path, ThreadEntry(thread.id, path))

    def _add_sentences(self, index: CitationIndex, path: str) -> None:
        sentences = [
            (claim, words)
            for block in index.citing_blocks
            for claim, words in own_words(block, index)
            if any(citation.form.names_a_source for citation in claim.citations)
        ]
        for claim, words in sentences:
            self._review.add(claim, words, path, index)
        claims = [claim for claim, _ in sentences]
        if isinstance(index.document, Manuscript):
            self.audit.documents.append(_document(claims, path, index))
        elif isinstance(index.document, Findings) and claims:
            self.audit.findings_files.append(_document(claims, path, index))

    def add(self, document: Document, repo: Repo, project: Project) -> None:
        path = project.workspace.shown(document.path)
        if isinstance(document, ProseDocument | QuotesSources):
            self._tally.add(count_quotations(document, repo))
            self._references.add(document, repo)
        if isinstance(document, ProseDocument):
            if document.prose.is_extracted:
                self.audit.unreadable += unread_parts(document.file, repo)
            self._add_sentences(repo.once(CitationIndex, document), path)
        if isinstance(document, ProseDocument) and document.thread:
            index = repo.once(CitationIndex, document)
            cited = self._cited.setdefault(project.workspace.shown(document.thread.folder), set())
            cited.update(records_cited(index.citations, index))
        if isinstance(document, Pack):
            thread = self._thread(document.thread, project)
            thread.records = _records(document, repo, self._with_excerpts)
            self._works[thread.path] = repo.one_name_each(
                named.name for named in document.named_sources
            )
        elif isinstance(document, Artifact):
            thread = self._thread(document.thread, project)
            thread.claims += [_claim(claim, document, path, repo) for claim in document.assertions]
        elif isinstance(document, Findings):
            self.audit.findings += [
                FindingEntry(
                    finding.id or "",
                    finding.claim or "",
                    path,
                    finding.confidence,
                    finding.status,
                    sorted(set(repo.one_name_each(sorted(finding.sources or ())).values())),
                )
                for finding in document.live
            ]
        elif isinstance(document, Concepts):
            self._tally.add(count_support(document, repo))
        elif isinstance(document, Case):
            gate, id = document.gate, document.root["case_id"].text or paths.stem(path)
            derived, reason = gate or (None, "the evidence cannot be read")
            self.audit.cases.append(
                CaseEntry(id, path, document.recorded_gate.boolean, derived, reason)
            )

    def finish(self) -> Audit:
        audit, tally = self.audit, self._tally
        for path, thread in sorted(self._threads.items()):
            thread.uncited = [
                record.id for record in thread.records if record.id not in self._cited.get(path, ())
            ]
            thread.if_source_fell = _if_source_fell(thread, self._works.get(path, {}))
            audit.threads.append(thread)
        audit.findings.sort(key=lambda finding: -(finding.confidence or 0))
        audit.review = self._review.entries(with_sentences=self._with_excerpts)
        audit.quotes = {
            "verified": tally.quotes_verified,
            "failed": tally.quotes_failed,
            "unchecked": sum(tally.quotes_unchecked.values()),
        }
        audit.quotes |= {"recorded": tally.quotes_recorded} if tally.quotes_recorded else {}
        audit.references = self._references.entries
        for claim in [] if self._with_excerpts else audit.claims:
            claim.review_passage = None
        audit.concepts = {
            "supported": tally.concepts_supported,
            "unsupported": tally.concepts_unsupported,
        }
        return audit


def build(written: Sequence[str], *, with_excerpts: bool, as_documents: bool = False) -> Audit:
    builder = _Builder(with_excerpts)
    for workspace, named in by_workspace(written):
        project = Project(workspace, Versions(no_base=True))
        project = (
            project.with_documents(named) if as_documents else project.with_word_and_pdf(named)
        )
        selection = Named().select(named, project, Dependants(project, Batch(project.checker)))
        for format, file, repo in project.claimed(selection.files):
            try:
                if format.name in _AUDITED:
                    builder.add(parse(format.kind, file, repo.config), repo, project)
            except Unreadable as error:
                builder.audit.unreadable.append(str(error))
    return builder.finish()

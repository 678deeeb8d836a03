"""Gathers the audit from the same documents that the rules read."""

from collections.abc import Sequence

from brenner_lint import paths
from brenner_lint.audit.model import (
    BACKINGS,
    TRANSCRIPT,
    Audit,
    CaseEntry,
    ClaimEntry,
    ExcerptEntry,
    FindingEntry,
    RecordEntry,
    ThreadEntry,
)
from brenner_lint.engine.dependants import Dependants
from brenner_lint.engine.project import Project
from brenner_lint.engine.scopes import Named
from brenner_lint.engine.views import Versions
from brenner_lint.engine.workspace import by_workspace
from brenner_lint.formats.artifact import Artifact, Claim, between
from brenner_lint.formats.case import Case
from brenner_lint.formats.citations import Citation, Kind
from brenner_lint.formats.concepts import Concepts
from brenner_lint.formats.document import Document, QuotesSources, parse
from brenner_lint.formats.findings import Findings
from brenner_lint.formats.identifiers import canonical
from brenner_lint.formats.layout import Thread
from brenner_lint.formats.pack import Pack
from brenner_lint.phrases import one_line
from brenner_lint.repo.citing import cited
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.concept.evidence import count_support
from brenner_lint.rules.quote import count_quotations
from brenner_lint.syntax.text import Unreadable
from brenner_lint.tally import Tally

_AUDITED = ("pack", "artifact", "finding", "concept", "case", "quotes")


def _support(citation: Citation, pack: Pack | None, repo: Repo) -> tuple[str, str | None]:
    """How strong a citation is, and the source behind it. One that does not resolve is nothing."""
    verified, unverified, transcript, inference, none = BACKINGS
    if citation.kind is Kind.EVIDENCE:
        record = pack.record_of(citation.target) if pack and pack.has(citation.target) else None
        return (verified if record.verified else unverified, record.id) if record else (none, None)
    if citation.kind is Kind.SECTION:
        known = repo.transcript
        resolves = not known or all(map(known.number_of, citation.sections()))
        return (transcript, TRANSCRIPT) if resolves else (none, None)
    return inference, None


def _claim(claim: Claim, artifact: Artifact, path: str, repo: Repo) -> ClaimEntry:
    evidence, citations = repo.once(cited, artifact)
    own = between(citations, claim.start, claim.end)
    supports = [_support(citation, evidence.pack, repo) for citation in own]
    line = artifact.text.position(claim.span.start)[0]
    field, heading = claim.field, claim.span.value.lstrip("# ")
    text = (
        artifact.markdown.prose[field.value_start : field.end]
        if field
        else heading.partition(":")[2] or heading
    )
    return ClaimEntry(
        id=claim.item.id if claim.item else f"line {line}",
        text=one_line(text),
        path=path,
        line=line,
        backing=min((backing for backing, _ in supports), key=BACKINGS.index, default=BACKINGS[-1]),
        citations=list(dict.fromkeys(one_line(artifact.span(citation).value) for citation in own)),
        sources=list(dict.fromkeys(source for _, source in supports if source)),
    )


def _records(pack: Pack, with_text: bool) -> list[RecordEntry]:
    return [
        RecordEntry(
            record.id,
            record.title or "",
            record.source or "",
            bool(record.verified),
            [
                ExcerptEntry(it.id, bool(it.verbatim), it.text if with_text else None)
                for it in record.excerpts
                if it.id
            ],
        )
        for record in pack.records
        if record.id
    ]


def _if_source_fell(thread: ThreadEntry) -> dict[str, list[str]]:
    """Two records of one source fall together."""
    same = {record.id: canonical(record.source) or record.id for record in thread.records}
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
        self._cited: dict[str, set[str]] = {}
        self._tally = Tally()

    def _thread(self, thread: Thread, project: Project) -> ThreadEntry:
        path = project.workspace.shown(thread.folder)
        return self._threads.setdefault(path, ThreadEntry(thread.id, path))

    def add(self, document: Document, repo: Repo, project: Project) -> None:
        path = project.workspace.shown(document.path)
        if isinstance(document, Artifact | QuotesSources):
            self._tally.add(count_quotations(document, repo))
        if isinstance(document, Pack):
            self._thread(document.thread, project).records = _records(document, self._with_excerpts)
        elif isinstance(document, Artifact):
            thread = self._thread(document.thread, project)
            thread.claims += [_claim(claim, document, path, repo) for claim in document.claims]
            ids = (it.target.partition("#")[0] for it in repo.once(cited, document).citations)
            self._cited.setdefault(thread.path, set()).update(ids)
        elif isinstance(document, Findings):
            self.audit.findings += [
                FindingEntry(
                    it.id or "",
                    it.claim or "",
                    path,
                    it.confidence,
                    it.status,
                    sorted(it.sources or ()),
                )
                for it in document.live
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
                it.id for it in thread.records if it.id not in self._cited.get(path, ())
            ]
            thread.if_source_fell = _if_source_fell(thread)
            audit.threads.append(thread)
        audit.findings.sort(key=lambda finding: -(finding.confidence or 0))
        audit.quotes = {
            "verified": tally.quotes_verified,
            "failed": tally.quotes_failed,
            "unchecked": tally.quotes_unchecked.total(),
        }
        audit.concepts = {
            "supported": tally.concepts_supported,
            "unsupported": tally.concepts_unsupported,
        }
        return audit


def build(written: Sequence[str], *, with_excerpts: bool) -> Audit:
    builder = _Builder(with_excerpts)
    for workspace, named in by_workspace(written):
        project = Project(workspace, Versions(no_base=True))
        selection = Named().select(named, project, Dependants(project))
        for format, file, repo in project.claimed(selection.files):
            try:
                if format.name in _AUDITED:
                    builder.add(parse(format.kind, file, repo.config), repo, project)
            except Unreadable as error:
                builder.audit.unreadable.append(str(error))
    return builder.finish()

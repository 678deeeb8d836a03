"""`sources list`: each cited source, whether it was looked up, and its copy."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from brenner_lint.authoring.citing_files import documents_named, sources_cited
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.works import Lookup, cited_works, looked_up, work_name
from brenner_lint.formats.document import Document
from brenner_lint.phrases import one_line
from brenner_lint.prose.references import Reference
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.identifiers import canonical, first_doi
from brenner_lint.sources.source import Source


@dataclass
class Listing:
    """Its fields are the keys of the JSON."""

    name: str
    text: str
    identifiers: list[str]
    lookup: str
    citations: int = 0
    quotations: int = 0
    copy: str | None = None
    copies: list[str] = field(default_factory=list)
    unreadable: str | None = None  # why none of its copies is of use


def _listing(source: Source, repo: Repo) -> Listing:
    standing = looked_up(source, repo)
    lines = standing.lines if standing else []
    known = (name for line in lines if line.is_of_search for name in sorted(line.names - {line.id}))
    text = str(source.work()) or next((str(line.work) for line in lines), "")
    lookup = standing.lookup if standing else Lookup.NOT_LOOKED_UP
    own = list(map(canonical, source.identifiers))
    # The DOI of a preprint is another spelling of its arXiv id, and the one that the author knows.
    preprints = (name for name in source.identifiers if canonical(name).startswith("arxiv:"))
    dois = [f"doi:{doi.lower()}" for doi in map(first_doi, preprints) if doi]
    identifiers = [*dict.fromkeys([*own, *dois, *known])]
    return Listing(source.name, one_line(text), identifiers, lookup.value)


def _quoted(document: Document, repo: Repo) -> Iterator[Source]:
    index = repo.once(CitationIndex, document)
    for quotation in index.quotations:
        cited = (
            one for own in index.followed(quotation.citations) for one in index.sources_of(own)
        )
        yield from {work_name(one, repo): one for one in cited if not one.is_part}.values()


class _Rows:
    """One for each work. Two entries of one list have a row each, though they share a DOI."""

    def __init__(self) -> None:
        self.by_key: dict[tuple[str, str], Listing] = {}
        self._first_entries: dict[tuple[str, str], str] = {}

    def of(self, source: Source, document: Document, repo: Repo) -> Listing:
        work, entry = work_name(source, repo), ""
        if isinstance(source.defined_at, Reference):
            first = self._first_entries.setdefault((document.path, work), source.name)
            entry = "" if first == source.name else f"{document.path} {source.name}"
        if (row := self.by_key.get((work, entry))) is None:
            row = self.by_key[work, entry] = _listing(source, repo)
        row.text = row.text or one_line(str(source.work()))
        return row


def listings(named: Sequence[str], unread: list[str]) -> list[Listing]:
    """Those with most quotations and no copy first."""
    rows, quoted = _Rows(), Counter[str]()
    for workspace, document, repo in documents_named(named, unread):
        for source in sources_cited(document, repo):
            row = rows.of(source, document, repo)
            if not row.copy and (copies := repo.copies_of(source, document.file)):
                readable = (workspace.shown(copy.path) for copy in copies if not copy.fault)
                row.copies = [workspace.shown(copy.path) for copy in copies]
                row.copy = next(readable, None)
                row.unreadable = None if row.copy else copies[0].fault
        for cited in repo.once(cited_works, document):
            rows.of(cited.source, document, repo).citations += len(cited.uses) * cited.is_cited
        quoted.update(work_name(source, repo) for source in _quoted(document, repo))
    for (work, entry), row in rows.by_key.items():
        row.quotations = 0 if entry else quoted[work]
    return sorted(rows.by_key.values(), key=lambda one: (bool(one.copy), -one.quotations, one.name))

"""`sources list`: each cited source, whether it was looked up, and its copy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from brenner_lint.authoring.citing_files import documents_named, sources_cited
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Citation
from brenner_lint.citations.works import Lookup, cited_works, looked_up, work_name
from brenner_lint.formats.document import Document
from brenner_lint.phrases import one_line
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.identifiers import canonical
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
    identifiers = [*dict.fromkeys([*map(canonical, source.identifiers), *known])]
    return Listing(source.name, one_line(text), identifiers, lookup.value)


def _quoted(document: Document, repo: Repo) -> Iterator[str]:
    def keys(citations: Sequence[Citation]) -> set[str]:
        sources = (one for cited in index.followed(citations) for one in index.sources_of(cited))
        return {work_name(source, repo) for source in sources if not source.is_part}

    index = repo.once(CitationIndex, document)
    return (key for quotation in index.quotations for key in keys(quotation.citations))


def listings(named: Sequence[str], unread: list[str]) -> list[Listing]:
    """Those with most quotations and no copy first."""
    listed: dict[str, Listing] = {}
    quoted: list[str] = []
    for workspace, document, repo in documents_named(named, unread):
        for source in sources_cited(document, repo):
            listing = listed.setdefault(work_name(source, repo), _listing(source, repo))
            if not listing.copy and (copies := repo.copies_of(source, document.file)):
                readable = (workspace.shown(copy.path) for copy in copies if not copy.fault)
                listing.copies = [workspace.shown(copy.path) for copy in copies]
                listing.copy = next(readable, None)
                listing.unreadable = None if listing.copy else copies[0].fault
        for cited in repo.once(cited_works, document):
            listed[work_name(cited.source, repo)].citations += len(cited.uses) * cited.is_cited
        quoted += _quoted(document, repo)
    for key in filter(listed.__contains__, quoted):
        listed[key].quotations += 1
    return sorted(listed.values(), key=lambda one: (bool(one.copy), -one.quotations, one.name))

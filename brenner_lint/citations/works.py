"""Each work that a document cites, with where it is described and where it is relied on."""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import partial
from typing import NamedTuple

from brenner_lint.citations.entry_sources import entry_source
from brenner_lint.citations.forms.identifier import IDENTIFIER
from brenner_lint.citations.forms.number import NUMBER
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Citation
from brenner_lint.formats.document import Document, QuotesSources
from brenner_lint.formats.manuscripts.bibliography import Bibliography
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.prose.references import Reference
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.identifiers import canonical, is_registered
from brenner_lint.sources.lock import LockLine
from brenner_lint.sources.references import search_name
from brenner_lint.sources.source import Located, Source, Work


class Use(NamedTuple):
    at: Located
    words: Callable[[], str]  # of the sentence or record that cites


class CitedWork(NamedTuple):
    source: Source
    described_at: Located  # where its identifier is typed
    uses: list[Use]
    is_cited: bool = True  # or else it only stands in a reference list


def _sentence(citation: Citation, index: CitationIndex) -> str:
    return index.sentence_at(citation.start).text


def _identity(source: Source) -> object:
    """Two entries of an unnumbered list may have one name."""
    return id(source.defined_at) if isinstance(source.defined_at, Reference) else source.name


def _in_prose(document: ProseDocument, index: CitationIndex) -> Iterator[CitedWork]:
    entries: dict[object, CitedWork] = {}
    for citation in index.citations:
        if citation.is_field or citation.form.is_indirect or citation.form.is_of_thread:
            continue
        if not index.is_own_prose(citation.start):
            continue
        if isinstance(document, Bibliography) and citation.form is not NUMBER:
            continue  # the file's other format answers for these
        use = Use(citation, partial(_sentence, citation, index))
        # A record answers for its own source, in its pack.
        for source in (source for source in index.sources_of(citation) if not source.record):
            if source.defined_at is None or citation.form is IDENTIFIER:
                yield CitedWork(source, citation, [use])
            else:
                listed = CitedWork(source, source.defined_at, [])
                entries.setdefault(_identity(source), listed).uses.append(use)
    yield from entries.values()
    for entry in document.references.every:
        if id(entry) not in entries and document.is_prose_at(entry.whole.start):
            source = entry_source(entry, index)
            if source.defined_at is entry:  # or else it prints a work that a field cites
                yield CitedWork(source, entry, [Use(entry, str)], is_cited=False)


def cited_works(document: Document, repo: Repo) -> list[CitedWork]:
    """Get them with `repo.once`."""
    works = []
    if isinstance(document, QuotesSources):
        for name, node, holder, work in document.named_sources:
            works.append(
                CitedWork(Source(name, [name], work), node, [Use(node, partial(str, holder.value))])
            )
    if isinstance(document, ProseDocument):
        works += _in_prose(document, repo.once(CitationIndex, document))
    return [cited for cited in works if cited.source.identifiers or cited.source.work is not Work]


class Lookup(Enum):
    FOUND = "found"
    NOT_FOUND = "not-found"
    NOT_LOOKED_UP = "not-looked-up"


class Standing(NamedTuple):
    """What the lock says of a work."""

    name: str  # which its other mentions share
    lookup: Lookup
    lines: list[LockLine]


def looked_up(source: Source, repo: Repo) -> Standing | None:
    """None for what is no published work, such as a plain link."""
    names = [canonical(name) for name in source.identifiers if is_registered(name)]
    if not (names := names or list(filter(None, [search_name(source)]))):
        return None
    answers = [repo.locked(name) for name in names]
    lookup = Lookup.FOUND if all(answers) else Lookup.NOT_LOOKED_UP
    if any(lines and not lines[0].is_found for lines in answers):
        lookup = Lookup.NOT_FOUND
    lines = [line for lines in answers for line in lines]
    return Standing(min({*names}.union(*(line.names for line in lines))), lookup, lines)


def work_name(source: Source, repo: Repo) -> str:
    """The same for each mention of one source, be it a work or not."""
    if standing := looked_up(source, repo):
        return standing.name
    return (
        canonical(source.identifiers[0])
        if source.identifiers
        else str(source.work()) or source.name
    )

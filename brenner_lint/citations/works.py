"""Each work that a document cites, with where it is described and where it is relied on."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from brenner_lint.citations.forms.identifier import IDENTIFIER
from brenner_lint.citations.forms.number import NUMBER, entry_source
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Citation
from brenner_lint.formats.document import Document, QuotesSources
from brenner_lint.formats.manuscripts.bibliography import Bibliography
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.source import Located, Source


class Use(NamedTuple):
    at: Located
    words: Callable[[], str]  # of the sentence or record that cites


class CitedWork(NamedTuple):
    source: Source
    described_at: Located  # where its identifier is typed
    uses: list[Use]


def _sentence(citation: Citation, index: CitationIndex) -> str:
    return index.sentence_at(citation.start).text


def _in_prose(document: ProseDocument, index: CitationIndex) -> Iterator[CitedWork]:
    entries: dict[str, CitedWork] = {}
    for citation in index.citations:
        if citation.is_field or citation.form.is_indirect or not index.is_own_prose(citation.start):
            continue
        if isinstance(document, Bibliography) and citation.form is not NUMBER:
            continue  # the file's other format answers for these
        use = Use(citation, partial(_sentence, citation, index))
        # A record answers for its own source, in its pack.
        for source in (source for source in index.sources_of(citation) if not source.record):
            if source.defined_at is None or citation.form is IDENTIFIER:
                yield CitedWork(source, citation, [use])
            else:
                listed = entries.setdefault(source.name, CitedWork(source, source.defined_at, []))
                listed.uses.append(use)
    yield from entries.values()
    cited = {id(work.described_at) for work in entries.values()}
    for entry in document.references.entries:
        if id(entry) not in cited and document.is_prose_at(entry.whole.start):
            yield CitedWork(entry_source(entry, index), entry, [Use(entry, str)])


def cited_works(document: Document, repo: Repo) -> list[CitedWork]:
    """Only those with an identifier. Get them with `repo.once`."""
    works = []
    if isinstance(document, QuotesSources):
        for name, node, holder, work in document.named_sources:
            works.append(
                CitedWork(Source(name, [name], work), node, [Use(node, partial(str, holder.value))])
            )
    if isinstance(document, ProseDocument):
        works += _in_prose(document, repo.once(CitationIndex, document))
    return [cited for cited in works if cited.source.identifiers]

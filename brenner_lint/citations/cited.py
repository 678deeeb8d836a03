"""Each work that a document cites, with where it is described and where it is relied on."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from brenner_lint.citations.identifier import IDENTIFIER
from brenner_lint.citations.model import Citation
from brenner_lint.citations.number import NUMBER, entry_source
from brenner_lint.citations.said import Said
from brenner_lint.formats.bibliography import Bibliography
from brenner_lint.formats.document import Document, ProseDocument, QuotesSources
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.source import Located, Source


class Use(NamedTuple):
    at: Located
    words: Callable[[], str]  # of the sentence or record that cites


class Cited(NamedTuple):
    source: Source
    described_at: Located  # where its identifier is typed
    uses: list[Use]


def _sentence(citation: Citation, said: Said) -> str:
    return said.sentence_at(citation.start).text


def _in_prose(document: ProseDocument, said: Said) -> Iterator[Cited]:
    entries: dict[str, Cited] = {}
    for citation in said.citations:
        if not citation.end or citation.form.is_indirect or not said.is_own_prose(citation.start):
            continue
        if isinstance(document, Bibliography) and citation.form is not NUMBER:
            continue  # the file's other format answers for these
        use = Use(citation, partial(_sentence, citation, said))
        # A record answers for its own source, in its pack.
        for source in (found for found in said.sources_of(citation) if not found.record):
            if source.defined_at is None or citation.form is IDENTIFIER:
                yield Cited(source, citation, [use])
            else:
                listed = entries.setdefault(source.name, Cited(source, source.defined_at, []))
                listed.uses.append(use)
    yield from entries.values()
    cited = {id(found.described_at) for found in entries.values()}
    for entry in document.references.entries:
        if id(entry) not in cited and document.is_prose_at(entry.whole.start):
            yield Cited(entry_source(entry, said), entry, [Use(entry, str)])


def cited_works(document: Document, repo: Repo) -> list[Cited]:
    """Only those with an identifier. Get them with `repo.once`."""
    found = []
    if isinstance(document, QuotesSources):
        for name, node, holder, work in document.named_sources:
            found.append(
                Cited(Source(name, [name], work), node, [Use(node, partial(str, holder.value))])
            )
    if isinstance(document, ProseDocument):
        found += _in_prose(document, repo.once(Said, document))
    return [cited for cited in found if cited.source.identifiers]

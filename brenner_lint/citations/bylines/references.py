"""All that a document may cite by author and year."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise

from brenner_lint.citations.bylines.matching import Byline, Candidate, Candidates
from brenner_lint.citations.entry_sources import entry_source
from brenner_lint.citations.forms.evidence import record_source
from brenner_lint.citations.forms.key import source_of
from brenner_lint.citations.model import CitationContext
from brenner_lint.formats.document import Document
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.phrases import listed, quoted
from brenner_lint.repo.libraries import Libraries
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.threads import evidence_for
from brenner_lint.sources.source import Source, Work


def _as_it_is(source: Source, context: CitationContext) -> Source:
    return source


class References:
    """Get it with `repo.once`. The reference list comes first, then the pack and the libraries."""

    def __init__(self, document: Document, repo: Repo) -> None:
        assert isinstance(document, ProseDocument)
        self._document = document
        self._libraries = repo.once(Libraries, document)
        self._evidence = repo.once(evidence_for, document)
        self._fitting: dict[tuple[str, str], list[Candidate]] = {}

    @cached_property
    def _listed(self) -> Candidates:
        every = [
            Candidate(partial(entry_source, entry), partial(Work, text=entry.description))
            for entry in self._document.references.every
        ]
        for previous, candidate in pairwise(every):
            candidate.previous = previous
        return Candidates(every)

    @cached_property
    def _in_pack(self) -> Candidates:
        records = self._evidence.pack.records if self._evidence.pack else ()
        sources = (record_source(record) for record in records if record.id)
        return Candidates(Candidate(partial(_as_it_is, one), one.work) for one in sources)

    @cached_property
    def _in_libraries(self) -> Candidates:
        return Candidates(
            Candidate(partial(_as_it_is, source_of(entry, path)), entry.work, entry.date)
            for path, entry in self._libraries.every_entry()
        )

    def _in_order(self) -> Iterator[Candidates]:
        yield self._listed
        yield self._in_pack
        yield self._in_libraries

    @property
    def are_incomplete(self) -> bool:
        libraries = self._libraries
        return bool(libraries.absent or libraries.project.is_damaged or self._evidence.unreadable)

    @cached_property
    def _bylines_and_whole(self) -> tuple[str, str]:
        """Of the reference list."""
        texts = [entry.description for entry in self._document.references.every]
        return "\n".join(Byline.of(Work(text=text)).everyone for text in texts), "\n".join(texts)

    def is_journal(self, name: str) -> bool:
        """Whether the reference list has these words, and never among its authors."""
        bylines, whole = self._bylines_and_whole
        return f" {name}" in whole and name not in bylines

    def fitting(self, byline: str, year: str) -> list[Candidate]:
        if (byline, year) not in self._fitting:
            every = (own.fitting(byline, year) for own in self._in_order())
            self._fitting[byline, year] = next(filter(None, every), [])
        return self._fitting[byline, year]

    def why_none(self, byline: str, year: str) -> str:
        years = next(filter(None, (own.years_of(byline) for own in self._in_order())), [])
        hint = f"; that first author has {listed(years, most=4)}" if years else ""
        return f"no reference is by {quoted(byline)} from {year}{hint}"

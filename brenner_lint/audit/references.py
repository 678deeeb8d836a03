"""Gathers every work that a library, a reference list or a pack names, cited or not."""

from brenner_lint.audit.checking import state_of
from brenner_lint.audit.model import ReferenceEntry
from brenner_lint.citations.forms.key import source_of
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.works import cited_works, looked_up, work_name
from brenner_lint.formats.document import Document
from brenner_lint.formats.manuscripts.library import Library
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.formats.threads.pack import Pack
from brenner_lint.phrases import one_line
from brenner_lint.repo.libraries import libraries_named_by
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.source import Source


class References:
    def __init__(self) -> None:
        self._entries: dict[str, ReferenceEntry] = {}
        self._libraries: set[str] = set()

    def _add(self, source: Source, document: Document, repo: Repo, *, is_cited: bool) -> None:
        if (name := work_name(source, repo)) not in self._entries:
            standing = looked_up(source, repo)
            self._entries[name] = ReferenceEntry(
                source.name,
                one_line(str(source.work())),
                list(source.identifiers),
                standing.lookup.value if standing else None,
                is_cited,
                state_of(source, document, repo),
            )
        entry = self._entries[name]
        entry.is_cited, entry.text = entry.is_cited or is_cited, entry.text or str(source.work())

    def add(self, document: Document, repo: Repo) -> None:
        for cited in repo.once(cited_works, document):
            # A pack only lists its works. Its thread's prose cites them.
            is_cited = cited.is_cited and not isinstance(document, Pack)
            self._add(cited.source, document, repo, is_cited=is_cited)
        if not isinstance(document, ProseDocument):
            return
        index = repo.once(CitationIndex, document)
        for source in (one for own in index.citations for one in index.sources_of(own)):
            if source.record and source.identifiers:
                self._add(
                    source._replace(name=source.identifiers[0]), document, repo, is_cited=True
                )
        for path in sorted(set(libraries_named_by(document, repo)) - self._libraries):
            self._libraries.add(path)
            for entry in library.entries if (library := repo.load(Library, path)) else ():
                self._add(source_of(entry, path), document, repo, is_cited=False)

    @property
    def entries(self) -> list[ReferenceEntry]:
        """The cited ones first, and among them those that are in trouble."""
        every = self._entries.values()
        return sorted(every, key=lambda one: (not one.is_cited, not one.state.is_alarming))

"""`[^a]`, `^[…]` and `\\footnote{…}`, which lead to whatever their text cites."""

from collections.abc import Iterator, Sequence

from brenner_lint.citations.model import Citation, CitationContext, Form
from brenner_lint.formats.document import Document
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.prose.model import Block, BlockKind, MarkKind
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.source import BROKEN, Missing, Resolution, Resolved, Source


def _definitions(document: Document, repo: Repo) -> dict[str, Block]:
    blocks = document.prose.blocks if isinstance(document, ProseDocument) else ()
    return {block.label: block for block in blocks if block.kind is BlockKind.NOTE}


class FootnoteForm(Form):
    is_of_reports = True
    is_indirect = True

    def find(self, document: ProseDocument, repo: Repo) -> Iterator[Citation]:
        for mark in document.prose.marked(MarkKind.NOTE):
            yield self.cite(document, mark.start, mark.end, mark.value)

    def cited_in(self, citation: Citation, context: CitationContext) -> Sequence[Citation] | None:
        """None if the note is not defined. A note in a note is not followed, so that this ends."""
        start, end = citation.start, citation.end
        if citation.key:
            if not (note := context.repo.once(_definitions, context.document).get(citation.key)):
                return None
            start, end = note.start, note.end
        return [inner for inner in context.between(start, end) if inner.form is not self]

    def resolve(self, citation: Citation, context: CitationContext) -> Resolution:
        if (inner := self.cited_in(citation, context)) is None:
            return Missing(f"the footnote [^{citation.key}] has no definition")
        sources: list[Source] = []
        for resolution in map(context.resolve, inner):
            if not isinstance(resolution, Resolved):
                return BROKEN if isinstance(resolution, Missing) else resolution
            sources += resolution.sources
        return Resolved(sources)


FOOTNOTE = FootnoteForm()

"""The words of the sources that a claim cites, as far as they are at hand."""

from collections.abc import Sequence
from typing import NamedTuple

from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Citation
from brenner_lint.sources.source import Passage, Resolved, Source


class SourceTexts(NamedTuple):
    excerpts: list[Passage]  # and sections: parts that are cited by name
    works: list[Passage]
    lacks_some: bool  # a source of which nothing is at hand
    is_whole: bool

    @property
    def passages(self) -> list[Passage]:
        return self.excerpts + self.works


def in_copies(source: Source, index: CitationIndex) -> list[Passage]:
    """The first view of each copy that can be read."""
    copies = index.repo.copies_of(source, apart_from=index.document.file)
    return [view for copy in copies if (view := next(copy.passages(), None))]


def source_texts(citations: Sequence[Citation], words: str, index: CitationIndex) -> SourceTexts:
    """`words` choose among a record's excerpts, where it has very many."""
    excerpts: list[Passage] = []
    works: list[Passage] = []
    lacks_some, is_whole = False, True
    for citation in citations:
        resolution = index.resolve(citation)
        if not isinstance(resolution, Resolved):
            lacks_some = True
            continue
        for source in resolution.sources:
            own = list(source.passages(words))
            if source.is_part:
                excerpts += own
            else:
                read = in_copies(source, index)
                is_whole &= any(not view.is_partial for view in read)
                works += (own := own + read)
            lacks_some |= not own
    return SourceTexts(excerpts, works, lacks_some, is_whole and not lacks_some)

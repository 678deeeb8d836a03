"""The words of the sources that a claim cites, as far as they are at hand."""

from collections.abc import Sequence
from typing import NamedTuple

from brenner_lint.citations.model import Citation
from brenner_lint.citations.said import Said
from brenner_lint.sources.source import Passage, Resolved, Source


class AtHand(NamedTuple):
    excerpts: list[Passage]  # and sections: parts that are cited by name
    works: list[Passage]
    lacks_some: bool  # a source of which nothing is at hand
    is_whole: bool

    @property
    def passages(self) -> list[Passage]:
        return self.excerpts + self.works


def in_copies(source: Source, said: Said) -> list[Passage]:
    """The first view of each copy that can be read."""
    copies = said.repo.copies_of(source, apart_from=said.document.file)
    return [view for copy in copies if (view := next(copy.passages(), None))]


def at_hand(citations: Sequence[Citation], words: str, said: Said) -> AtHand:
    """`words` choose among a record's excerpts, where it has very many."""
    excerpts: list[Passage] = []
    works: list[Passage] = []
    lacks_some, is_whole = False, True
    for citation in citations:
        resolution = said.resolve(citation)
        if not isinstance(resolution, Resolved):
            lacks_some = True
            continue
        for source in resolution.sources:
            own = list(source.passages(words))
            if source.is_part:
                excerpts += own
            else:
                read = in_copies(source, said)
                is_whole &= any(not view.is_partial for view in read)
                works += (own := own + read)
            lacks_some |= not own
    return AtHand(excerpts, works, lacks_some, is_whole and not lacks_some)

"""Whether the people whom a sentence credits wrote the work that it then cites."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.citations.forms.author_year import AUTHOR_YEAR
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Citation
from brenner_lint.matching.signs import GARBLED, RAISED
from brenner_lint.prose.model import Stretch
from brenner_lint.sources.source import Resolved, Source, Work

_ET_AL = re.compile(rf"et\s+al\b\.?[*_]*(?:['’]s)?,?\s*[(\[{RAISED}]?-?")
_NAME = re.compile(rf"(?<![\w{GARBLED}´¨])([^\W\d_a-z][\w'’-]+),?\s+[*_]*\Z")
_BETWEEN_CITATIONS = re.compile(r"[^.()]{0,30}[;,]\s*\[?|\]?\s*(?:[-–]|and)?\s*\[?")


class Misattribution(NamedTuple):
    name: Stretch
    source: Source
    first_author: str


def _group_at(offset: int, index: CitationIndex) -> list[Citation]:
    """The citation that starts at an offset, and those that are listed with it."""
    text, group = index.prose.text, index.between(offset - 1, offset + 1)[:1]
    for citation in index.between(group[0].start + 1, offset + 500) if group else ():
        if citation.start > group[-1].end and not _BETWEEN_CITATIONS.fullmatch(
            text, group[-1].end, citation.start
        ):
            break
        group.append(citation)
    return group


def _others_than(name: str, work: Work) -> list[str]:
    """Its authors, if it is certain that none of them has this name."""
    from brenner_lint.sources import authors, descriptions

    people = list(descriptions.parts_of(work.text, Work()).authors if work.text else work.authors)
    is_absent = authors.share_an_author([name], [*people, work.text]) is False
    return people if is_absent and len(authors.people_among(people)) == len(people) else []


def misattributions(index: CitationIndex) -> Iterator[Misattribution]:
    prose = index.prose
    for et_al in _ET_AL.finditer(prose.words):
        name = _NAME.search(prose.words, max(et_al.start() - 50, 0), et_al.start())
        group = _group_at(et_al.end(), index) if name else []
        if (
            not name
            or not group
            or group[0].form is AUTHOR_YEAR
            or not index.is_own_prose(name.start())
        ):
            continue
        resolutions = [index.resolve(citation) for citation in group]
        sources = [one for own in resolutions if isinstance(own, Resolved) for one in own.sources]
        if sources and all(isinstance(own, Resolved) for own in resolutions):
            others = [_others_than(name[1], source.work()) for source in sources]
            if all(others):
                yield Misattribution(Stretch(prose, *name.span(1)), sources[0], others[0][0])

"""Decides which mentions of a name and a year are citations."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from brenner_lint.citations.attribution import quotation_marks
from brenner_lint.citations.bylines.mentions import Mention, mentions
from brenner_lint.citations.bylines.references import References
from brenner_lint.citations.model import Citation, CitationContext, Form
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.formats.threads.artifact import Artifact
from brenner_lint.phrases import one_line
from brenner_lint.prose.model import Block, BlockKind, MarkKind, Prose, Stretch
from brenner_lint.prose.reference_words import starts_with_authors
from brenner_lint.prose.sentences import sentence_ends
from brenner_lint.sources.source import Resolution, Resolved
from brenner_lint.syntax.text import Ranges

_UP_TO_A_CITATION = re.compile(r"[\s)\],;:]{0,3}[\s(\[\u2060~-]{0,3}")
# A work that is known only through another is left out of the reference list.
_AT_SECOND_HAND = re.compile(
    r"[^;]{1,30}?(?:;\s(?:as\s)?)?\b(?:cited|quoted|qtd\.|cit\.)\s(?:in|by)\b"
)


class _Found(NamedTuple):
    citation: Citation
    mention: Mention
    block: Block
    has_reference: bool


def _is_anonymous(resolution: Resolution) -> bool:
    if not isinstance(resolution, Resolved):
        return True
    works = (source.work() for source in resolution.sources)
    return any(not (work.authors or starts_with_authors(work.text)) for work in works)


def _with_anonymous_works(blocks: Iterable[Block], text: str, others: CitationContext) -> Ranges:
    """The sentences that cite what has no authors. A name in them may well be that work's."""
    sentences = (
        (block.start + start, block.start + end)
        for block in blocks
        for start, end in pairwise([0, *sentence_ends(text[block.start : block.end])])
    )
    return Ranges(
        sentence
        for sentence in sentences
        if any(_is_anonymous(others.resolve(citation)) for citation in others.between(*sentence))
    )


def _quoted(blocks: Iterable[Block], prose: Prose) -> Ranges:
    """What a quotation cites is in its source's list, and need not be in ours."""
    inline = [
        (block.start + opening, block.start + closing)
        for block in blocks
        for opening, closing in quotation_marks.pairs(prose.words[block.start : block.end])
    ]
    return Ranges(inline + [one.offsets for one in prose.blocks if one.kind is BlockKind.QUOTE])


def _found_in(
    block: Block, form: Form, document: ProseDocument, others: CitationContext
) -> Iterator[_Found]:
    prose, references = document.prose, others.repo.once(References, document)
    for mention in mentions(prose.words, *block.offsets):
        for index, date in enumerate(mention.dates):
            bylines = {
                start: one_line(prose.words[start : mention.end]) for start in mention.starts
            }
            fitting = (start for start in bylines if references.fitting(bylines[start], date.year))
            known = next(fitting, None)
            if (start := mention.evident_start if known is None else known) is None:
                continue
            key = one_line(prose.words[start : mention.end])
            if known is None and references.is_journal(key):
                continue
            at = Stretch(prose, date.start if index else start, date.end)
            citation = Citation(*at.offsets, form, key, at, date.year)
            yield _Found(citation, mention, block, known is not None)


def _is_label(found: _Found, text: str, others: CitationContext) -> bool:
    """As in "Mill (2024) [3]", where the number is the citation."""
    gap = _UP_TO_A_CITATION.match(text, found.citation.end)
    assert gap
    following = others.between(found.citation.end, gap.end() + 1)
    is_one = (one.form.names_a_source and not one.form.is_indirect for one in following)
    return any(is_one) and ";" not in gap[0]


def citations_in(
    blocks: Sequence[Block], form: Form, document: ProseDocument, others: CitationContext
) -> Iterator[Citation]:
    """One that fits no reference is a citation in an artifact, and where most of them do fit."""
    prose = document.prose
    links = (mark.offsets for mark in prose.marked(MarkKind.LINK) if "://" in mark.value)
    taken = Ranges([*links, *(other.offsets for other in others.between(0, len(prose.text)))])
    listed = document.references.ranges
    every = [
        found
        for block in blocks
        for found in _found_in(block, form, document, others)
        if found.citation.start not in taken and found.citation.end - 1 not in taken
        if found.citation.start not in listed
    ]
    known = [found for found in every if found.has_reference]
    omits_commas = any(found.mention.lacks_comma for found in known)
    unknown = [
        found
        for found in every
        if not found.has_reference and (omits_commas or not found.mention.lacks_comma)
        if not _AT_SECOND_HAND.match(prose.words, found.mention.end)
    ]
    if isinstance(document, Artifact) or len(known) > len(unknown):
        quoted = _quoted({found.block for found in unknown}, prose)
        unknown = [found for found in unknown if found.citation.start not in quoted]
        excused = _with_anonymous_works({found.block for found in unknown}, prose.words, others)
        yield from (found.citation for found in unknown if found.citation.start not in excused)
    yield from (found.citation for found in known if not _is_label(found, prose.words, others))

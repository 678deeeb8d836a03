"""A block quote, and the places where its citation may stand."""

import re
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from brenner_lint.citations.attribution.inline import MaskedBlock, sourced
from brenner_lint.citations.attribution.masking import REFERENCE_WORD
from brenner_lint.citations.model import Citation, Quotation
from brenner_lint.matching.signs import CITATION, MASKS
from brenner_lint.prose.model import Block, BlockKind, Prose

_TAIL_LENGTH = 2000
# What follows a block quote's words: a line with a dash, a dash and a name, or just citations.
_ATTRIBUTION = re.compile(
    rf"""(?: \n[ \t]*+[*_]*+(?:[-–—]{{1,3}}|Source:)[^\n]*+
           | (?<=["”])\s*+[-–—]{{1,3}}[^\n"”]{{0,200}}+
           | (?<=[.!?])\ ++(?:[–—]|--)[^\n{MASKS}]{{0,80}}+[{MASKS}][^\n]{{0,200}}+
           | \([^()\n{MASKS}]{{0,60}}+[{MASKS}][^()\n]{{0,200}}+\)
           | (?<![{MASKS}])[-–—*_\s]{{0,20}}+(?:[{MASKS}]++(?:[\s,;&]|and\ |pp?\.\s?[0-9–-]+)*+)++
         ) [\s.*_]*+\Z""",
    re.VERBOSE,
)
_ALONE = re.compile(
    rf"(?:[{MASKS}\s.,;:&*_–—-]++|{REFERENCE_WORD}|from\b)*+|\s*+[*_]*+(?:[–—]|--)[^\n]{{0,300}}\s*"
)
# Fields, tables and headings are the author's own words, merely set off.
_STRUCTURE = re.compile(r"(?m)^[ \t]*(?:\||#+ |(?:[-*+] )?\*\*[^*\n]+(?:\*\*:|:\*\*))")
_PART_OF_SENTENCE = re.compile(r"(?i)\b(?:see|in|from|by|of|per|cf\.)\Z")


class Neighbours(NamedTuple):
    before: MaskedBlock | None
    title: MaskedBlock | None  # of a callout
    after: MaskedBlock | None


def neighbours_of(prose: Prose, index: int, mask: Callable[[Block], MaskedBlock]) -> Neighbours:
    """Of the block quote at this index. Only white space may lie between them."""
    blocks, quote = prose.blocks, prose.blocks[index]
    earlier = blocks[max(index - 3, 0) : index][::-1]
    title = next((block for block in earlier if block.kind is BlockKind.QUOTE_TITLE), None)
    title = title if title and title.end == quote.start else None
    # A callout's first paragraph starts before its title does.
    edge = min([quote.start, *(block.start for block in earlier if block.end > quote.start)])
    before = next((block for block in earlier if block.end <= edge), None)
    later = bisect_left(blocks, quote.end, key=lambda block: block.start)
    after = blocks[later] if later < len(blocks) else None

    def adjoining(block: Block | None, start: int, end: int) -> MaskedBlock | None:
        is_beside = block and block.kind is BlockKind.TEXT and not prose.text[start:end].strip()
        return mask(block) if block and is_beside else None

    return Neighbours(
        adjoining(before, before.end if before else 0, edge),
        mask(title) if title else None,
        adjoining(after, quote.end, after.start if after else 0),
    )


def _at_end(quote: MaskedBlock) -> tuple[int, list[Citation]]:
    """Where the quoted words end, and the citations after them."""
    text = quote.text.rstrip()
    tail = _ATTRIBUTION.search(text, max(len(text) - _TAIL_LENGTH, 0))
    if not tail:
        return len(text), []
    words = text[: tail.start()].rstrip()
    citations = quote.citations(tail.start(), len(text))
    if citations and tail[0].lstrip(" *_").startswith(CITATION):
        is_linked_word = words[-1:].isalnum() and citations[0].key.startswith("http")
        if is_linked_word or _PART_OF_SENTENCE.search(words[-10:]):
            return len(text), []
    return len(words), sourced(citations)


def _lead_in(before: MaskedBlock | None) -> tuple[str, list[Citation]]:
    if before is None or not re.search(rf":[\s*_{MASKS}]*\Z", before.text[-200:]):
        return "", []
    start, end = before.sentence_at(before.text.rindex(":"))
    return before.stretch(start, end).text, sourced(before.citations(start, len(before.text)))


def _all_of(block: MaskedBlock | None) -> list[Citation]:
    return sourced(block.citations(0, len(block.text))) if block else []


def block_quotation(quote: MaskedBlock, neighbours: Neighbours) -> Quotation | None:
    end, citations = _at_end(quote)
    start = len(quote.text) - len(quote.text.lstrip())
    if start >= end or _STRUCTURE.search(quote.text, 0, end):
        return None
    lead_in, leading = _lead_in(neighbours.before)
    after = (
        neighbours.after if neighbours.after and _ALONE.fullmatch(neighbours.after.text) else None
    )
    citations = [*citations, *_all_of(neighbours.title), *_all_of(after), *leading]
    if not citations:
        return None
    # A block that cites as it goes may be the author's own summary.
    cites_inside = any(not citation.form.may_be_quoted for citation in quote.citations(start, end))
    words = quote.stretch(start, end)
    return Quotation(
        quote.texts(start, end),
        words,
        citations,
        not cites_inside,
        lambda: f"{lead_in} {words.text}",
    )

"""The entries of a reference list that has no numbers, as styles that cite by author print it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.phrases import one_line
from brenner_lint.prose.model import Block, BlockKind, Prose, Stretch
from brenner_lint.prose.reference_words import (
    AFTER_THE_LIST,
    ALPHABETIC_LABEL,
    has_date,
    starts_with_authors,
    starts_with_name,
)
from brenner_lint.syntax.text import Span

_NUMBERED = r"[ \t]*[\[(]?[0-9]{1,3}[\]).\t]"
_BULLET = r"[ \t]*+(?:[-*+•][ \t]++)?"
_NO_REFERENCE = r"(?i)\W*(?:(?:supplementary )?(?:fig(?:ure|\.)?|table) ?S?[0-9]|EV-[0-9]|§)|[|>#]"
_FEWEST_WORDS = 4
_LONGEST_ENTRY = 5000


class UnnumberedEntry(NamedTuple):
    whole: Stretch

    @property
    def description(self) -> str:
        return one_line(self.whole.text)

    @property
    def span(self) -> Span:
        """Its first words."""
        opening = re.match(r"(?:\s*\S+){1,4}", self.whole.text)
        assert opening
        return self.whole.prose.span(self.whole.start, self.whole.start + opening.end())


def _is_reference(text: str) -> bool:
    is_sized = (
        len(text.split(maxsplit=_FEWEST_WORDS)) >= _FEWEST_WORDS and len(text) < _LONGEST_ENTRY
    )
    has_link = "http" in text
    return (is_sized and has_link) or (has_date(text) and (is_sized or has_link))


def _may_start(line: re.Match[str]) -> bool:
    return not line[0][0].isspace() and starts_with_name(line[1].lstrip("*_")) and has_date(line[1])


def _items(prose: Prose, block: Block) -> Iterator[Stretch]:
    """A paragraph, or each entry in it, where no blank lines were left between them."""
    item = None
    for line in re.compile(rf"{_BULLET}(\S.*)").finditer(prose.text, *block.offsets):
        is_whole = item and item.end - item.start < _LONGEST_ENTRY and has_date(item.text)
        if item and is_whole and _may_start(line):
            yield item
            item = None
        item = Stretch(prose, item.start if item else line.start(1), line.end())
    if item:
        yield item


def unnumbered_entries(prose: Prose, start: int, end: int) -> list[UnnumberedEntry]:
    """As far as most paragraphs have a year or a link, and some begin with a name."""
    blocks, items, misses = prose.blocks, list[Stretch](), 0
    first, last = (bisect_left(blocks, at, key=lambda block: block.start) for at in (start, end))
    for block in (blocks[index] for index in range(first, last)):
        text = prose.text[block.start : block.end]
        has_ended = re.match(AFTER_THE_LIST, text) or (items and re.match(_NO_REFERENCE, text))
        if has_ended or misses > 2 or block.kind is BlockKind.NOTE:
            break
        if re.match(_NUMBERED, text):
            break
        if block.kind is BlockKind.TEXT and not re.match(_NO_REFERENCE, text):
            for item in _items(prose, block):
                misses = 0 if _is_reference(item.text) else misses + 1
                items += [] if misses else [item]
    named = sum(
        bool(re.match(ALPHABETIC_LABEL, item.text)) or starts_with_authors(item.text.lstrip("*_["))
        for item in items
    )
    return [UnnumberedEntry(item) for item in items] if 3 * named >= len(items) else []

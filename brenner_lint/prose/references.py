"""The reference lists of a document: the entries under a title such as "References"."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from brenner_lint.phrases import one_line
from brenner_lint.prose.model import Block, BlockKind, Prose, Stretch
from brenner_lint.prose.reference_words import AFTER_THE_LIST, TITLES, has_date, starts_with_name
from brenner_lint.syntax.text import Ranges, Span

_TITLE = (
    r"(?im)\n[ \t]*+(?:\#{1,6}[ \t]++)?[*_]*+"
    r"(?:(?:[0-9]{1,3}(?:\.[0-9]{1,3})*|[IVX]{1,4})[.)]?[ ]++)?"
    rf"(?:{'|'.join(TITLES)})[*_:]*+[ \t#]*+(?:\{{[^\n}}]*\}}[ \t]*)?$"
)
# How PaperQA names a passage of a work.
LABEL_PATTERN = r"(?P<name>[^\s(),;]{3,200})\s(?:pages\s[0-9]+(?:-[0-9]+)?|(?:chunk|media)\s\w+)"
_LABELLED = re.compile(rf"[\]).*\s]*\({LABEL_PATTERN}\):?")
_ENTRY = (
    r"[ \t]*+(?:(?:[-*+][ \t]++)?[*_]*+\[(?P<bracketed>[0-9]{1,6})\](?!\()"
    r"|(?P<listed>[0-9]{1,6})[.)](?=[ \t]))"
)
# A word processor's lists have more kinds of label: "(1)", "1.Mill", and "1" before a tab.
_EXTRACTED_ENTRY = (
    r"[ \t]*+(?:[\[(](?P<bracketed>[0-9]{1,4})[\])]"
    r"|(?P<listed>[0-9]{1,4})(?:[.)](?![0-9])|(?=\t)))"
)
_BULLET = r"[ \t]*+(?:[-*+•][ \t]++)?"
_NO_REFERENCE = r"(?i)\W*(?:(?:supplementary )?(?:fig(?:ure|\.)?|table) ?S?[0-9]|EV-[0-9]|§)|[|>#]"
_FEWEST_WORDS = 4
_LONGEST_ENTRY = 5000
_WIDEST_GAP = 3  # between the numbers of one list


class ListEntry(NamedTuple):
    number: int
    label: Stretch  # its number as written
    whole: Stretch  # all its lines
    is_counted: bool  # whether its number comes from its position, not from its label

    @property
    def _labelled(self) -> re.Match[str] | None:
        return _LABELLED.match(self.whole.prose.text, self.label.end, self.whole.end)

    @property
    def name(self) -> str | None:
        """What a PaperQA label calls the work."""
        return match["name"] if (match := self._labelled) else None

    @property
    def description(self) -> str:
        start = match.end() if (match := self._labelled) else self.label.end + 1
        return one_line(self.whole.prose.text[start : self.whole.end]).lstrip("*_: ")

    @property
    def span(self) -> Span:
        return self.label.span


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


Reference = ListEntry | UnnumberedEntry


def _is_reference(text: str) -> bool:
    is_sized = (
        len(text.split(maxsplit=_FEWEST_WORDS)) >= _FEWEST_WORDS and len(text) < _LONGEST_ENTRY
    )
    has_link = "http" in text
    return (is_sized and has_link) or (has_date(text) and (is_sized or has_link))


def _may_start(line: re.Match[str]) -> bool:
    return not line[0][0].isspace() and starts_with_name(line[1].lstrip("*_")) and has_date(line[1])


class ReferenceLists:
    """`entries` are the numbered ones, which the `bib` rules are about."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self.unnumbered: list[UnnumberedEntry] = []
        self.lists = [entries for entries in self._read_lists() if entries]
        self.entries = [entry for entries in self.lists for entry in entries]
        self.by_number = {entry.number: entry for entry in reversed(self.entries)}

    @property
    def every(self) -> list[Reference]:
        return [*self.entries, *self.unnumbered]

    @cached_property
    def ranges(self) -> Ranges:
        return Ranges(entry.whole.offsets for entry in self.every)

    def _read_lists(self) -> Iterator[list[ListEntry]]:
        text, done = self._prose.text, 0
        headings = [block for block in self._prose.blocks if block.kind is BlockKind.HEADING]
        # The added line end lets the search skip from line to line. It ends a title one late.
        titles = list(re.finditer(_TITLE, "\n" + text))
        if self._prose.is_extracted:  # a table may have a column of that name
            starts = {heading.start for heading in headings}
            titles = [title for title in titles if title.start() in starts] or titles
        for title in titles:
            if title.start() < done:
                continue
            index = bisect_left(headings, title.start(), key=lambda heading: heading.start)
            is_section = index < len(headings) and headings[index].start == title.start()
            level = headings[index].level if is_section else 6
            later = (headings[at] for at in range(index + is_section, len(headings)))
            end = next((heading.start for heading in later if heading.level <= level), len(text))
            entries = self._read_entries(title.end() - 1, end, is_section)
            unnumbered = self._read_unnumbered(title.end() - 1, end)
            # Numbered lists of other things may follow the references of a Word file.
            if unnumbered and entries and self._prose.is_extracted:
                is_later = entries[0].whole.start > unnumbered[-1].whole.end
                entries = [] if is_later and len(unnumbered) > 1 else entries
            self.unnumbered += [] if entries else unnumbered
            done = max([done, *(entry.whole.end for entry in (entries or unnumbered)[-1:])])
            yield entries

    def _items(self, block: Block) -> Iterator[Stretch]:
        """A paragraph, or each entry in it, where no blank lines were left between them."""
        prose, item = self._prose, None
        for line in re.compile(rf"{_BULLET}(\S.*)").finditer(prose.text, *block.offsets):
            is_whole = item and item.end - item.start < _LONGEST_ENTRY and has_date(item.text)
            if item and is_whole and _may_start(line):
                yield item
                item = None
            item = Stretch(prose, item.start if item else line.start(1), line.end())
        if item:
            yield item

    def _read_unnumbered(self, start: int, end: int) -> list[UnnumberedEntry]:
        """As far as most paragraphs have a year or a link, and some begin with a name."""
        blocks, items, misses = self._prose.blocks, list[Stretch](), 0
        first, last = (
            bisect_left(blocks, at, key=lambda block: block.start) for at in (start, end)
        )
        for block in blocks[first:last]:
            text = self._prose.text[block.start : block.end]
            has_ended = re.match(AFTER_THE_LIST, text) or (items and re.match(_NO_REFERENCE, text))
            if has_ended or misses > 2 or block.kind is BlockKind.NOTE:
                break
            if re.match(_EXTRACTED_ENTRY, text) and not has_date(text[:5]):
                break
            if block.kind is BlockKind.TEXT and not re.match(_NO_REFERENCE, text):
                for item in self._items(block):
                    misses = 0 if _is_reference(item.text) else misses + 1
                    items += [] if misses else [item]
        named = sum(starts_with_name(item.text.lstrip("*_[")) for item in items)
        return [UnnumberedEntry(item) for item in items] if 3 * named >= len(items) else []

    def _read_entries(self, start: int, end: int, is_section: bool) -> list[ListEntry]:
        entries: list[ListEntry] = []
        prose, is_open, after_blank, indent = self._prose, False, False, 0
        label_pattern = re.compile(_EXTRACTED_ENTRY if prose.is_extracted else _ENTRY)
        for whole in re.compile(r"(?m)^.*").finditer(prose.text, start, end):
            line = whole[0]
            match = label_pattern.match(prose.text, *whole.span())
            depth = 0 if prose.is_extracted else len(line) - len(line.lstrip())
            if match and prose.is_extracted and entries:
                step = int(match["listed"] or match["bracketed"]) - entries[-1].number
                if not 0 <= step <= _WIDEST_GAP and not is_open:
                    break
                match = match if after_blank or step == 1 else None
            is_nested = match and match["listed"] and entries and depth > indent + 1
            if match and not is_nested:
                group = "listed" if match["listed"] else "bracketed"
                label = Stretch(prose, *match.span(group))
                lines = Stretch(prose, *whole.span(), with_markup=True)
                entries.append(ListEntry(int(match[group]), label, lines, group == "listed"))
                is_open, indent = True, depth
            elif line.strip():
                # In a table, the label has a cell of its own.
                goes_on = depth > 0 or not after_blank or (is_open and not entries[-1].description)
                is_open = is_open and not line.startswith("#") and goes_on
                if is_open:
                    longer = entries[-1].whole._replace(end=whole.end())
                    entries[-1] = entries[-1]._replace(whole=longer)
                elif not is_section and not (prose.is_extracted and entries):
                    break
            after_blank = not line.strip()
        # Formatters write "1." before every item, and Markdown counts them.
        if len(entries) > 1 and all(entry.is_counted and entry.number == 1 for entry in entries):
            return [entry._replace(number=number) for number, entry in enumerate(entries, 1)]
        return [entry._replace(is_counted=False) for entry in entries]

"""The reference lists of a document: the entries under a title such as "References"."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from brenner_lint.phrases import one_line
from brenner_lint.prose.model import BlockKind, Prose, Stretch
from brenner_lint.prose.reference_words import TITLES, YEAR
from brenner_lint.prose.unnumbered_references import UnnumberedEntry, unnumbered_entries
from brenner_lint.syntax.text import Ranges, Span

_TITLE = (
    r"(?im)\n[ \t]*+(?:\#{1,6}[ \t]++)?[*_]*+"
    r"(?:(?:[0-9]{1,3}(?:\.[0-9]{1,3})*|[IVX]{1,4})[.)]?[ \t]++)?"
    rf"(?:{'|'.join(TITLES)})[*_:]*+[ \t#]*+(?:\{{[^\n}}]*\}}[ \t]*)?$"
)
_LONGER_TITLE = r"(?im)\n(?:[^\W\d]\S{0,20}[ ]){1,2}(?:references|bibliography):?[ ]*$"
# How PaperQA names a passage of a work.
LABEL_PATTERN = r"(?P<name>[^\s(),;]{3,200})\s(?:pages\s[0-9]+(?:-[0-9]+)?|(?:chunk|media)\s\w+)"
_LABELLED = rf"[\]).*\s]*\({LABEL_PATTERN}\):?"
_ENTRY = (
    r"[ \t]*+(?:(?:[-*+][ \t]++)?[*_]*+\[(?P<bracketed>[0-9]{1,6})\](?!\()"
    r"|(?P<listed>[0-9]{1,6})[.)](?=[ \t]))"
)
# A word processor's lists have more kinds of label: "(1)", "1.Mill", and "1" before a tab.
_EXTRACTED_ENTRY = (
    r"[ \t]*+(?:[\[(](?P<bracketed>[0-9]{1,4})[\])]"
    r"|(?P<listed>[0-9]{1,4})(?:[.)](?![0-9])|(?=\t)))"
)
_WIDEST_GAP = 3  # between the numbers of one list


class ListEntry(NamedTuple):
    number: int
    label: Stretch  # its number as written
    whole: Stretch  # all its lines
    is_counted: bool  # whether its number comes from its position, not from its label

    @property
    def _labelled(self) -> re.Match[str] | None:
        return re.compile(_LABELLED).match(self.whole.prose.text, self.label.end, self.whole.end)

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


Reference = ListEntry | UnnumberedEntry


def _are_dated(entries: list[ListEntry]) -> bool:
    return 3 * sum(bool(re.search(YEAR, entry.whole.text)) for entry in entries) >= len(entries)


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
            longer = re.finditer(_LONGER_TITLE, "\n" + text)
            headed = [title for title in (*titles, *longer) if title.start() in starts]
            is_sure = any(title.start() in starts for title in titles)
            titles = sorted(headed if is_sure else {*headed, *titles}, key=lambda one: one.start())
        for title in titles:
            if title.start() < done:
                continue
            index = bisect_left(headings, title.start(), key=lambda heading: heading.start)
            is_section = index < len(headings) and headings[index].start == title.start()
            level = headings[index].level if is_section else 6
            later = (headings[at] for at in range(index + is_section, len(headings)))
            end = next((heading.start for heading in later if heading.level <= level), len(text))
            entries = self._read_entries(title.end() - 1, end, is_section)
            unnumbered = unnumbered_entries(self._prose, title.end() - 1, end)
            # Numbered lists of other things may follow the references of a Word file.
            if unnumbered and entries and self._prose.is_extracted:
                is_later = entries[0].whole.start > unnumbered[-1].whole.end
                entries = [] if is_later and len(unnumbered) > 1 else entries
            self.unnumbered += [] if entries else unnumbered
            done = max([done, *(entry.whole.end for entry in (entries or unnumbered)[-1:])])
            yield entries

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
                if step < 0 and after_blank:  # another list has begun
                    if _are_dated(entries) or not re.search(YEAR, line):
                        break
                    entries = []  # they were notes, and these are the references
                elif step != 1 and not (after_blank and step <= _WIDEST_GAP):
                    match = None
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

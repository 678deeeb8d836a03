"""Numbered citations such as `[1, 3]`, and the entries that they refer to."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from brenner_lint.formats.document import Document
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Span

_TITLES = ("bibliography", "references", "citations", "sources", "works cited")
_TITLE = (
    r"(?im)^[ \t]*+(?:\#{1,6}[ \t]++)?[*_]*+"
    r"(?:(?:[0-9]{1,3}(?:\.[0-9]{1,3})*|[IVX]{1,4})[.)]?[ ]++)?"
    rf"(?:{'|'.join(_TITLES)})[*_:]*+[ \t#]*+$"
)
_ENTRY = (
    r"[ \t]*+(?:(?:[-*+][ \t]++)?[*_]*+\\?\[(?P<bracketed>[0-9]{1,6})\\?\](?!\()"
    r"|(?P<listed>[0-9]{1,6})[.)](?=[ \t]))"
)
_PART = r"[0-9]{1,6}(?:[ ]?(?:--?|[–—])[ ]?[0-9]{1,6})?"
_GROUP = rf"\[({_PART}(?:[,;]\s*+{_PART})*+)\\?\]"
# As in pandoc: "$5 [1] or $7" is money, because a closing $ has no space before it.
_MATH = (
    r"\$\$(?:[^$]|\$(?!\$)){1,5000}\$\$|(?<!\\)\$(?!\s)[^$\n]{1,500}(?<![\s\\])\$(?![0-9])"
    r"|\\\([^\n]{1,500}?\\\)"
)
_INTERVAL = (
    r"(?:\b(?:intervals?|ranges?|ranging|scales?|bounds?|bounded|domain|window|limits|between"
    r"|CIs?|IQR)\b(?:\s+(?:of|is|was|from|by|to|in))?|[∈=])\W{0,3}\Z"
)
# After these, a rising pair may be an interval or a citation: "x lay in [1, 2]", "as in [1, 2]".
_MAY_BE_INTERVAL = r"\b(?:in|within|of|on|over|to|from|is|are|be|was|were)\W{0,3}\Z"
_YEARS = range(1500, 2200)
_WIDEST_RANGE = 500


class Entry(NamedTuple):
    number: int
    number_span: Span
    span: Span  # all its lines
    is_counted: bool  # whether its number comes from its position, not from its label


class Reference(NamedTuple):
    numbers: list[int]
    span: Span  # inside the brackets
    glued: bool


def _numbers(group: str) -> list[int] | None:
    numbers: list[int] = []
    for part in re.split(r"[,;]", group):
        first, *rest = map(int, re.findall(r"[0-9]+", part))
        last = rest[0] if rest else first
        if not 0 <= last - first <= _WIDEST_RANGE:
            return None
        numbers += range(first, last + 1)
    return numbers


class Bibliography(Document):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self.text = file.text
        self._markdown = file.markdown
        self.lists = [entries for entries in self._read_lists() if entries]
        self.entries = [entry for entries in self.lists for entry in entries]
        self.numbers = {entry.number for entry in self.entries}

    @staticmethod
    def recognises(file: File) -> bool:
        text = file.preview.lower()
        return any(title in text for title in _TITLES)

    def _read_lists(self) -> Iterator[list[Entry]]:
        prose, headings = self._markdown.prose, self._markdown.headings
        done, following = 0, 0
        for title in re.finditer(_TITLE, prose):
            while following < len(headings) and headings[following].start < title.start():
                following += 1
            heading = headings[following] if following < len(headings) else None
            if title.start() < done:
                continue
            if heading and heading.start == title.start():
                entries = self._read_entries(title.end(), self._markdown.section_end(heading), True)
            else:
                end = heading.start if heading else len(prose)
                entries = self._read_entries(title.end(), end, False)
            done = entries[-1].span.end if entries else done
            yield entries

    def _read_entries(self, start: int, end: int, is_section: bool) -> list[Entry]:
        entries: list[Entry] = []
        is_open, after_blank, indent = False, False, 0
        for whole in re.compile(r"(?m)^.*").finditer(self._markdown.prose, start, end):
            line, (line_start, offset) = whole[0], whole.span()
            found = re.match(_ENTRY, line)
            depth = len(line) - len(line.lstrip())
            is_nested = found and found["listed"] and entries and depth > indent + 1
            if found and not is_nested:
                group = "listed" if found["listed"] else "bracketed"
                number = self.text.span(
                    line_start + found.start(group), line_start + found.end(group)
                )
                span = self.text.span(line_start, offset)
                entries.append(Entry(int(found[group]), number, span, group == "listed"))
                is_open, indent = True, depth
            elif line.strip():
                is_open = is_open and not line.startswith("#") and (depth > 0 or not after_blank)
                if is_open:
                    entries[-1] = entries[-1]._replace(span=entries[-1].span._replace(end=offset))
                elif not is_section:
                    break
            after_blank = not line.strip()
        # Formatters write "1." before every item, and Markdown counts them.
        if len(entries) > 1 and all(it.is_counted and it.number == 1 for it in entries):
            return [entry._replace(number=number) for number, entry in enumerate(entries, 1)]
        return [entry._replace(is_counted=False) for entry in entries]

    def _candidates(self) -> Iterator[Reference]:
        from brenner_lint.syntax.markdown import blanked

        prose = self._markdown.prose_without_code
        hidden = [entry.span[1:3] for entry in self.entries]
        prose = blanked(prose, hidden + [found.span() for found in re.finditer(_MATH, prose)])
        definitions = set(re.findall(r"(?m)^ {0,3}\[([0-9]+)\]:", prose))
        previous: Reference | None = None
        for found in re.finditer(_GROUP, prose):
            before = prose[max(found.start() - 2, 0) : found.start()].removesuffix("\\")[-1:]
            chained = previous is not None and found.start() - previous.span.end <= 3
            is_link = found[1] in definitions or (before == "]" and not chained)
            if (numbers := _numbers(found[1])) and not is_link:
                glued = previous.glued if previous and chained else bool(re.match(r"\w", before))
                previous = Reference(numbers, self.text.span(*found.span(1)), glued)
                yield previous

    def _is_pair_after(self, words: str, reference: Reference) -> bool:
        start, pair = (
            reference.span.start - 1,
            re.fullmatch(r"(\d+),\s*(\d+)", reference.span.value),
        )
        is_rising = pair is not None and int(pair[1]) < int(pair[2])
        before = self.text.value[max(start - 30, 0) : start]
        return is_rising and bool(re.search(words, before, re.IGNORECASE))

    def _is_citation(self, reference: Reference) -> bool:
        numbers = reference.numbers
        if 0 in numbers or self._is_pair_after(_INTERVAL, reference):
            return False
        if not self.numbers.isdisjoint(numbers):
            return True
        is_pair = len(re.findall("[0-9]+", reference.span.value)) == 2
        return not is_pair and not all(number in _YEARS for number in numbers)

    def _mostly_glued(self, references: list[Reference]) -> bool:
        known = [found for found in references if not self.numbers.isdisjoint(found.numbers)]
        return 2 * sum(reference.glued for reference in known) > len(known)

    @property
    def has_doubtful_brackets(self) -> bool:
        """Whether any bracket with an entry's number may or may not be a citation."""
        glues = self._mostly_glued(self.references)
        return any(
            (found.glued and not glues)
            or self._is_pair_after(f"{_INTERVAL}|{_MAY_BE_INTERVAL}", found)
            for found in self._candidates()
            if 0 not in found.numbers and not self.numbers.isdisjoint(found.numbers)
        )

    @cached_property
    def references(self) -> list[Reference]:
        """The citations, in order. Without entries there are none."""
        if not self.entries:
            return []
        found = [reference for reference in self._candidates() if self._is_citation(reference)]
        glues = self._mostly_glued(found)
        return [
            reference
            for reference in found
            if glues or not reference.glued or not self.numbers.isdisjoint(reference.numbers)
        ]

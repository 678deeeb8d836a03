"""A research artifact: items, their fields, and the claims among them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from brenner_lint.formats.citations import Citation, Kind, citations_in
from brenner_lint.formats.document import Document, Surroundings
from brenner_lint.formats.layout import ARTIFACT, is_thread_file, thread_of
from brenner_lint.formats.pack import Pack
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.markdown import URL, blanked
from brenner_lint.syntax.text import Span
from brenner_lint.syntax.yaml import front_matter, read_yaml

ITEM_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,9})*[a-z]?"

_ITEM_HEADING = re.compile(
    rf"""(?P<before>[*_~\ ]*+)(?P<id>[HTAXC]{ITEM_NUMBER})[*_~]*+
         (?:\ ?\([^()]*\))?(?:\ ?:|\.\ |\ [-–—]|[–—]|\Z)(?P<name>.*)""",
    re.VERBOSE,
)
_FIELD = re.compile(
    r"\n[ \t]*+(?:(?:[-*+]|[0-9]{1,9}[.)])[ \t]++)?"
    r"((?:\*\*|__)([^*_\n:]{1,60})(?:(?:\*\*|__) ?:|:(?:\*\*|__)))"
)
_PREDICTION_ROW = re.compile(rf"\n[ \t]*+\|?[ \t]*+[*`]*+(~~)?(P{ITEM_NUMBER})[*`~]*+[ \t]*+\|.*")
_BLANK_LINE = re.compile(r"\n[ \t]*(?=\n)")


class Field(NamedTuple):
    start: int
    value_start: int
    end: int
    label: str  # in lower case


class Item(NamedTuple):
    start: int
    end: int
    id: str
    live: bool
    span: Span  # of its heading, row or label


class Claim(NamedTuple):
    start: int
    end: int
    span: Span
    item: Item | None
    field: Field | None


class Ranges:
    """Says quickly whether an offset lies in any of several ranges."""

    def __init__(self, ranges: Iterable[tuple[int, int]]) -> None:
        self._edges: list[int] = []
        for start, end in sorted(ranges):
            if self._edges and start <= self._edges[-1]:
                self._edges[-1] = max(end, self._edges[-1])
            else:
                self._edges += [start, end]

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._edges, offset) % 2 == 1


def between(citations: list[Citation], start: int, end: int) -> list[Citation]:
    return citations[bisect_left(citations, (start,)) : bisect_left(citations, (end,))]


def _next(offsets: list[int], after: int) -> int:
    return offsets[bisect_right(offsets, after)]


class Artifact(Document):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self.thread = thread_of(self.path)
        self.markdown = file.markdown
        self.text = file.text
        self._markers = config.markers
        if head := self.markdown.front_matter:
            read_yaml(self.text, head.start(1), head[1])
        self.prose = prose = self.markdown.prose
        if any(sign in prose for sign in ("://", "](", "]: ", "www.")):
            self.prose = blanked(prose, (found.span() for found in re.finditer(URL, prose)))

    @staticmethod
    def recognises(file: File) -> bool:
        if is_thread_file(ARTIFACT, file.path):
            return True
        head = front_matter(file.preview)
        return head is not None and "\nsession_id:" in f"\n{head[1]}"

    @classmethod
    def owns(cls, file: File, surroundings: Surroundings) -> bool:
        return cls.recognises(file) or surroundings.exists(thread_of(file.path).pack)

    def span(self, part: Citation | Field) -> Span:
        return self.text.span(part.start, part.end)

    @cached_property
    def _breaks(self) -> list[int]:
        """Where fields stop: at blank lines, headings and the end."""
        blank_lines = [found.start() for found in _BLANK_LINE.finditer(self.markdown.prose)]
        headings = [heading.start - 1 for heading in self.markdown.headings]
        return sorted([*blank_lines, *headings, len(self.prose)])

    @cached_property
    def fields(self) -> list[Field]:
        # The added line end lets the search skip from line to line; it shifts offsets by one.
        labels = list(_FIELD.finditer("\n" + self.prose))
        stops = sorted([*self._breaks, *(label.start() - 1 for label in labels)])
        return [
            Field(start, label.end() - 1, _next(stops, start), label[2].strip().lower())
            for label in labels
            for start in [label.start(1) - 1]
        ]

    def labelled(self, label: str) -> list[Field]:
        return [field for field in self.fields if field.label == label]

    def _trimmed(self, start: int) -> Span:
        line = self.text.line_at(start)
        rest = self.markdown.prose[start : line.end]
        return self.text.span(line.end - len(rest.lstrip()), start + len(rest.rstrip()))

    @cached_property
    def _sections(self) -> list[Item]:
        items = []
        for heading in self.markdown.headings:
            if found := _ITEM_HEADING.match(heading.title):
                name = found["name"].strip(" *_")
                killed = "~~" in found["before"] or bool(re.fullmatch(r"~~[^~]+~~(?: \W.*)?", name))
                end, span = self.markdown.section_end(heading), self._trimmed(heading.start)
                items.append(Item(heading.start, end, found["id"], not killed, span))
        return items

    @cached_property
    def items(self) -> list[Item]:
        rows = [
            Item(row.start(), row.end() - 1, row[2], not row[1], self.text.span(start, end))
            for row in _PREDICTION_ROW.finditer("\n" + self.prose)
            for start, end in [(row.start(2) - 1, row.end(2) - 1)]
        ]
        threads = [
            Item(field.start, field.end, "RT", True, self._trimmed(field.start))
            for field in self.labelled("rt")
        ]
        return sorted([*self._sections, *rows, *threads], key=lambda item: item.start)

    @cached_property
    def by_id(self) -> dict[str, Item]:
        return {item.id: item for item in reversed(self.items)}

    def _owner(self, offset: int) -> Item | None:
        """The innermost item whose section holds an offset."""
        last = bisect_right(self._sections, offset, key=lambda item: item.start)
        if offset not in self._in_sections:
            return None
        earlier = (self._sections[index] for index in range(last - 1, -1, -1))
        return next(item for item in earlier if offset < item.end)

    @cached_property
    def _in_sections(self) -> Ranges:
        return Ranges((item.start, item.end) for item in self._sections)

    def _find_claims(self) -> Iterator[Claim]:
        fields = self.labelled("claim")
        stops = sorted([*self._breaks, *(field.start for field in fields)])
        stated: dict[int, Field] = {}
        for field in fields:
            if owner := self._owner(field.start):
                stated.setdefault(owner.start, field)
            else:
                span = self._trimmed(field.start)
                yield Claim(field.start, _next(stops, field.start), span, None, field)
        for item in self._sections:
            if item.live and (item.id[0] in "HX" or item.start in stated):
                yield Claim(item.start, item.end, item.span, item, stated.get(item.start))

    @cached_property
    def claims(self) -> list[Claim]:
        return sorted(self._find_claims(), key=lambda claim: claim.start)

    @cached_property
    def in_claims(self) -> Ranges:
        return Ranges((claim.start, claim.end) for claim in self.claims)

    @cached_property
    def in_anchors(self) -> Ranges:
        return Ranges((field.start, field.end) for field in self.labelled("anchors"))

    @cached_property
    def mentions(self) -> list[Citation]:
        """Everything that looks like a citation, in order."""
        found = citations_in(self.prose, self._markers)
        starts = {citation.start for citation in found}
        for field in self.labelled("anchors") if "inference" in self._markers else ():
            word = re.compile(r"(?i)\binference\b").search(self.prose, field.start, field.end)
            if word and word.start() - 1 not in starts:
                found.append(Citation(*word.span(), Kind.MARKER, "inference"))
        return sorted(found, key=lambda citation: citation.start)

    def citations(self, pack: Pack | None) -> list[Citation]:
        """The mentions that are meant as citations. `EV-71` in prose is a virus."""
        return [found for found in self.mentions if found.exact or self._is_meant(found, pack)]

    def _is_meant(self, near_miss: Citation, pack: Pack | None) -> bool:
        if "#" in self.prose[near_miss.start : near_miss.end] or near_miss.start in self.in_anchors:
            return True
        before = self.prose[max(near_miss.start - 200, 0) : near_miss.start]
        in_brackets = re.search(r"[(\[](?:[^()\[\]\n]|\n(?!\n))*\Z", before)
        return bool(in_brackets and pack and pack.has(near_miss.target))

"""A research artifact: items, their fields, and the claims among them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from brenner_lint.formats.layout import ARTIFACT, Thread, is_thread_file, thread_of
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.phrases import one_line
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Ranges, Span
from brenner_lint.syntax.yaml import front_matter, require_valid
from brenner_lint.toolchains.model import Context

ITEM_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,9})*[a-z]?"

_ITEM_HEADING = re.compile(
    rf"""(?P<before>[*_~\ ]*+)(?P<id>[HTAXC]{ITEM_NUMBER})[*_~]*+
         (?:\ ?\([^()]*\))?(?:\ ?:|\.\ |\ [-–—]|[–—]|\Z)(?P<name>.*)""",
    re.VERBOSE,
)
_FIELD = re.compile(
    r"\n[ \t]*+(?:(?:[-*+]|[0-9]{1,9}[.)])[ \t]++)?"
    r"((?:\*\*|__)([^*_\n:]{1,60})(?:(?:\*\*|__) ?:|:(?:\*\*|__))|(Claim|CLAIM|Anchors):)"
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


class Assertion(NamedTuple):
    """An item or a field that must cite."""

    start: int
    end: int
    span: Span
    item: Item | None
    field: Field | None


def _next(offsets: list[int], after: int) -> int:
    return offsets[bisect_right(offsets, after)]


class Artifact(ProseDocument):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self.thread: Thread = thread_of(self.path)
        self.markdown = file.markdown
        self.text = file.text
        if head := self.markdown.front_matter:
            require_valid(self.text, head.start(1), head[1])
        self.source = self.markdown.unfenced  # items and fields have their places in this

    def statement(self, assertion: Assertion) -> str:
        """Its `Claim` field, or else its heading."""
        if field := assertion.field:
            return one_line(self.source[field.value_start : field.end])
        heading = assertion.span.value.lstrip("# ")
        return one_line(heading.partition(":")[2] or heading)

    @staticmethod
    def recognises(file: File) -> bool:
        if is_thread_file(ARTIFACT, file.path):
            return True
        head = front_matter(file.preview)
        return head is not None and "\nsession_id:" in f"\n{head[1]}"

    @classmethod
    def owns(cls, file: File, context: Context) -> bool:
        return cls.recognises(file) or context.exists(thread_of(file.path).pack)

    def span(self, part: Field) -> Span:
        return self.text.span(part.start, part.end)

    @cached_property
    def _breaks(self) -> list[int]:
        """Where fields stop: at blank lines, headings and the end."""
        blank_lines = [match.start() for match in _BLANK_LINE.finditer(self.source)]
        headings = [heading.start - 1 for heading in self.markdown.headings]
        return sorted([*blank_lines, *headings, len(self.source)])

    @cached_property
    def fields(self) -> list[Field]:
        # The added line end lets the search skip from line to line; it shifts offsets by one.
        labels = list(_FIELD.finditer("\n" + self.source))
        stops = sorted([*self._breaks, *(label.start() - 1 for label in labels)])
        return [
            Field(
                start, label.end() - 1, _next(stops, start), (label[2] or label[3]).strip().lower()
            )
            for label in labels
            for start in [label.start(1) - 1]
        ]

    def labelled(self, label: str) -> list[Field]:
        return [field for field in self.fields if field.label == label]

    def _trimmed(self, start: int) -> Span:
        line = self.text.line_at(start)
        rest = self.source[start : line.end]
        return self.text.span(line.end - len(rest.lstrip()), start + len(rest.rstrip()))

    @cached_property
    def _sections(self) -> list[Item]:
        items = []
        for heading in self.markdown.headings:
            if match := _ITEM_HEADING.match(heading.title):
                name = match["name"].strip(" *_")
                killed = "~~" in match["before"] or bool(re.fullmatch(r"~~[^~]+~~(?: \W.*)?", name))
                end, span = self.markdown.section_end(heading), self._trimmed(heading.start)
                items.append(Item(heading.start, end, match["id"], not killed, span))
        return items

    @cached_property
    def items(self) -> list[Item]:
        rows = [
            Item(row.start(), row.end() - 1, row[2], not row[1], self.text.span(start, end))
            for row in _PREDICTION_ROW.finditer("\n" + self.source)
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

    def _find_assertions(self) -> Iterator[Assertion]:
        fields = self.labelled("claim")
        stops = sorted([*self._breaks, *(field.start for field in fields)])
        stated: dict[int, Field] = {}
        for field in fields:
            if owner := self._owner(field.start):
                stated.setdefault(owner.start, field)
            else:
                span = self._trimmed(field.start)
                yield Assertion(field.start, _next(stops, field.start), span, None, field)
        for item in self._sections:
            if item.live and (item.id[0] in "HX" or item.start in stated):
                yield Assertion(item.start, item.end, item.span, item, stated.get(item.start))

    @cached_property
    def assertions(self) -> list[Assertion]:
        return sorted(self._find_assertions(), key=lambda claim: claim.start)

    @cached_property
    def in_assertions(self) -> Ranges:
        return Ranges((claim.start, claim.end) for claim in self.assertions)

    @cached_property
    def in_anchors(self) -> Ranges:
        return Ranges((field.start, field.end) for field in self.labelled("anchors"))

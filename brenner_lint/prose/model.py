"""Text as a reader sees it, with a map back to the file."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, Protocol

from brenner_lint.syntax.searching import near
from brenner_lint.syntax.text import ExtractedText, Place, Span, Text, blanked

ADDRESS = r"(?:(?:https?|ftp|file)://|www\.)[^\s<>\]|\"”]++"


class BlockKind(Enum):
    TEXT = auto()  # a paragraph, a list item or a table cell: no sentence runs past its end
    HEADING = auto()
    QUOTE = auto()  # holds other blocks
    QUOTE_TITLE = auto()  # the first line of a callout, just before its QUOTE
    NOTE = auto()  # a footnote's text; it holds other blocks, or lies inside one


class Block(NamedTuple):
    start: int
    end: int
    kind: BlockKind = BlockKind.TEXT
    label: str = ""  # of a note
    level: int = 0  # of a heading

    @property
    def offsets(self) -> tuple[int, int]:
        return self.start, self.end


class MarkKind(Enum):
    CODE = auto()  # seen, but not read as words: code and math
    TARGET = auto()  # not seen, though it stays in the text: a link's definition, an attribute
    LINK = auto()
    NOTE = auto()  # a reference to a footnote, or the text of one that stands in its place
    KEY = auto()  # a key in a citing command, such as LaTeX's \cite
    POSSIBLE_KEY = auto()  # in a command that may cite; its value is the command and a number
    REFERENCE = auto()  # to a key or to one of the work's own labels; its value is the name


INLINE_MATH = "math"  # the value of a CODE mark whose numbers are read


class Mark(NamedTuple):
    start: int
    end: int
    kind: MarkKind
    value: str = ""  # a link's address, or a note's label

    @property
    def offsets(self) -> tuple[int, int]:
        return self.start, self.end


class Origin(Protocol):
    """Turns offsets in what a reader was given into places in the file."""

    def place(self, start: int, end: int) -> Span | Place: ...

    def describe(self, offset: int) -> str:
        """The place in words, such as "a.txt:3" or "a.pdf, page 2"."""


class Lines(NamedTuple):
    text: Text

    def place(self, start: int, end: int) -> Span:
        return self.text.span(start, end)

    def describe(self, offset: int) -> str:
        return f"{self.text.path}:{self.text.position(offset)[0]}"


class Parts(NamedTuple):
    """A file without lines to show. Each part, such as a page, has its start and its name."""

    path: str
    starts: Sequence[int] = ()
    names: Sequence[str] = ()
    is_partial: bool = False  # many of them are pictures of text

    def place(self, start: int, end: int) -> Place:
        """Its subject is the name of the part."""
        index = bisect_right(self.starts, start)
        return Place(self.path, subject=self.names[index - 1] if index else "")

    def describe(self, offset: int) -> str:
        return ", ".join(filter(None, [self.path, self.place(offset, offset).subject]))


class Shift(NamedTuple):
    """A stretch of the source, and the stretch of text that is shown in its place."""

    source_start: int
    source_end: int
    start: int
    end: int


class Prose:
    """Emphasis marks, bullets and numbers stay in `text`: the matcher looks past them."""

    def __init__(
        self,
        text: str,
        origin: Origin,
        blocks: Sequence[Block] = (),
        marks: Sequence[Mark] = (),
        shifts: Sequence[Shift] = (),
    ) -> None:
        self.text = text
        self.origin = origin
        self.blocks = blocks  # by their start
        self.marks = marks
        self._shifts = shifts

    def reading(self, text: str) -> "Prose":
        """With another text of the same length."""
        return Prose(text, self.origin, self.blocks, self.marks, self._shifts)

    @property
    def is_extracted(self) -> bool:
        """Whether it is of a Word file or a PDF, where nobody typed any markup."""
        return isinstance(self.origin, Lines) and isinstance(self.origin.text, ExtractedText)

    def marked(self, kind: MarkKind) -> list[Mark]:
        return [mark for mark in self.marks if mark.kind is kind]

    @cached_property
    def addresses(self) -> list[re.Match[str]]:
        return list(near(ADDRESS, self.text, ("://", "www."), len("https")))

    @cached_property
    def with_code(self) -> str:
        """The text to look for citations in, with spaces for addresses and what is not seen."""
        hidden = [mark.offsets for mark in self.marked(MarkKind.TARGET)]
        return blanked(self.text, [*hidden, *(match.span() for match in self.addresses)])

    @cached_property
    def words(self) -> str:
        """`with_code`, with spaces for code and math too."""
        return blanked(self.with_code, [mark.offsets for mark in self.marked(MarkKind.CODE)])

    @cached_property
    def with_math(self) -> str:
        """`words`, in which inline math stays."""
        code = self.marked(MarkKind.CODE)
        others = [mark.offsets for mark in code if mark.value != INLINE_MATH]
        return self.words if len(others) == len(code) else blanked(self.with_code, others)

    def source_after(self, offset: int) -> int:
        """Where an offset is in the source, past any markup that is hidden there."""
        index = bisect_right(self._shifts, offset, key=lambda shift: shift.end)
        if index < len(self._shifts) and self._shifts[index].start <= offset:
            return self._shifts[index].source_start
        return self._past(index, offset)

    def source_before(self, offset: int) -> int:
        """The same, short of any hidden markup."""
        index = bisect_left(self._shifts, offset, key=lambda shift: shift.start)
        return self._past(index, max(offset, self._shifts[index - 1].end) if index else offset)

    def _past(self, shifts: int, offset: int) -> int:
        if not shifts:
            return offset
        last = self._shifts[shifts - 1]
        return last.source_end + offset - last.end

    def offset_of(self, source: int) -> int:
        """Where a place in the source is shown."""
        return shown_at(self._shifts, source)

    def place(self, start: int, end: int) -> Span | Place:
        return self.origin.place(self.source_after(start), self.source_before(end))

    def span(self, start: int, end: int, *, with_markup: bool = False) -> Span:
        """`place`, in a document. `with_markup` takes in what is hidden at its two ends."""
        if with_markup:
            place = self.origin.place(self.source_before(start), self.source_after(end))
        else:
            place = self.place(start, end)
        assert isinstance(place, Span)
        return place

    def describe(self, offset: int) -> str:
        return self.origin.describe(self.source_after(offset))


def shown_at(shifts: Sequence[Shift], source: int) -> int:
    index = bisect_left(shifts, (source,))
    if not index:
        return source
    last = shifts[index - 1]
    return last.end + max(source - last.source_end, 0)


class Stretch(NamedTuple):
    """Part of a document's prose. Its place is worked out only if it is asked for."""

    prose: Prose
    start: int
    end: int
    with_markup: bool = False

    @property
    def offsets(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def text(self) -> str:
        return self.prose.text[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.prose.span(self.start, self.end, with_markup=self.with_markup)


class Suppression(NamedTuple):
    """One rule or family that one comment names, and the offsets in the file that it covers."""

    name: str
    span: Span
    start: int
    end: int

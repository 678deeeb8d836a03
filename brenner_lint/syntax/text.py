"""Decoded text, places in it, and edits that keep its encoding and line ends."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import webencodings


class Span(NamedTuple):
    """Characters of a text. `subject` names them in a way that survives edits to their line."""

    text: "Text"
    start: int
    end: int
    subject: str | None = None

    @property
    def offsets(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def value(self) -> str:
        return self.text.value[self.start : self.end]

    @property
    def path(self) -> str:
        return self.text.path

    @property
    def line(self) -> int | None:
        """None in a file that has no lines to go to."""
        return None if isinstance(self.text, ExtractedText) else self.text.position(self.start)[0]

    @property
    def part(self) -> str | None:
        """In a file that has no lines, its page or heading."""
        return self.text.part_at(self.start) if isinstance(self.text, ExtractedText) else None

    @property
    def span(self) -> "Span":
        """Itself, so that it can stand where a place may also be found late."""
        return self


class Place(NamedTuple):
    """A whole file, or part of a table, where there are no lines."""

    path: str
    row: int | None = None
    field: str | None = None
    subject: str = ""


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str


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


class Cause(Enum):
    ENCODING = auto()
    SYNTAX = auto()
    MERGE_CONFLICT = auto()
    LIMIT = auto()
    LFS_POINTER = auto()
    UNREADABLE = auto()
    NO_READER = auto()  # on this machine, through no fault of the file


class Unreadable(Exception):
    """A file cannot be parsed, so only the `file` rules have anything to say about it."""

    def __init__(self, cause: Cause, place: Span | Place, what: str, remedy: str = "") -> None:
        super().__init__(what)
        self.cause = cause
        self.place = place
        self.what = what
        self.message = f"{what}; {remedy}" if remedy else what

    def __str__(self) -> str:
        return f"{where(self.place)}: {self.message}"


def where(place: Span | Place) -> str:
    if isinstance(place, Place):
        return place.path
    line, column = place.text.position(place.start)
    return f"{place.text.path}:{line}:{column}"


class Text:
    """A file's characters. In `value` every line ends in a bare line feed."""

    def __init__(self, path: str, raw: str, encoding: str = "utf-8", mark: bytes = b"") -> None:
        self.path = path
        self.value = raw.replace("\r\n", "\n").replace("\r", "\n") if "\r" in raw else raw
        self._raw = raw
        self._encoding = encoding
        self._mark = mark

    @cached_property
    def line_starts(self) -> list[int]:
        lengths = [len(line) + 1 for line in self.value.split("\n")[:-1]]
        return list(accumulate(lengths, initial=0))

    def span(self, start: int, end: int, subject: str | None = None) -> Span:
        size = len(self.value)
        return Span(self, min(start, size), min(max(start, end), size), subject)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line_at(self, offset: int) -> Span:
        """The line that holds an offset, without its line end."""
        starts = self.line_starts
        line = bisect_right(starts, offset)
        end = starts[line] - 1 if line < len(starts) else len(self.value)
        return Span(self, starts[line - 1], end)

    def _with_line_ends(self, text: str) -> str:
        first = re.search(r"\r\n?|\n", self._raw)
        return text.replace("\n", first[0]) if first else text

    def replaced(self, content: str) -> bytes:
        """Other content, saved the way that this file is."""
        return self._mark + self._with_line_ends(content).encode(self._encoding)

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file with edits that do not overlap. Every other byte stays as it was."""
        pairs = [
            match.start() - count for count, match in enumerate(re.finditer("\r\n", self._raw))
        ]
        pieces, done = [], 0
        for start, end, replacement in sorted(edits):
            pieces += [self._raw[done : start + bisect_left(pairs, start)]]
            pieces += [self._with_line_ends(replacement)]
            done = end + bisect_left(pairs, end)
        return self._mark + "".join([*pieces, self._raw[done:]]).encode(self._encoding)


class ExtractedText(Text):
    """The words of a Word file or a PDF. Each part, such as a page, has its start and its name."""

    def __init__(self, path: str, words: str, parts: Sequence[tuple[int, str]]) -> None:
        super().__init__(path, words)
        self._parts = parts

    def part_at(self, offset: int) -> str:
        index = bisect_right(self._parts, offset, key=lambda part: part[0])
        return self._parts[index - 1][1] if index else "at the start"


def blanked(source: str, ranges: Iterable[tuple[int, int]]) -> str:
    """The text with these ranges turned into spaces. Line ends stay."""
    pieces, done = [], 0
    for start, end in sorted(ranges):
        if end > (start := max(start, done)):
            lines = source[start:end].split("\n")
            pieces += [source[done:start], "\n".join([" " * len(line) for line in lines])]
            done = end
    return "".join([*pieces, source[done:]])


def _decoded(path: str, content: bytes, errors: str, declared: str = "utf-8") -> Text:
    raw, encoding = webencodings.decode(content, webencodings.lookup(declared) or "utf-8", errors)
    mark = "\ufeff".encode(encoding.codec_info.name, "ignore")
    return Text(path, raw, encoding.codec_info.name, mark if content.startswith(mark) else b"")


def without_conflict(text: Text) -> Text:
    """The same text, where it is free of the markers of a merge conflict."""
    source = text.value
    if "<<<<<<<" in source and (opening := re.search(r"(?m)^<{7}(?: .*)?$", source)):
        rest = source[opening.end() :]
        if re.search(r"(?m)^={7}$", rest) and re.search(r"(?m)^>{7}(?: |$)", rest):
            message = "a merge conflict is unresolved"
            raise Unreadable(Cause.MERGE_CONFLICT, text.span(*opening.span()), message)
    return text


def decode(path: str, content: bytes, declared: str = "utf-8") -> Text:
    """Read UTF-8, UTF-16 with a byte-order mark, or the encoding that the file declares."""
    try:
        text = _decoded(path, content, "strict", declared)
    except UnicodeDecodeError as error:
        offset = len(Text(path, error.object[: error.start].decode(error.encoding)).value)
        message = (
            f"byte 0x{error.object[error.start]:02X} is not valid {error.encoding[:6].upper()}"
        )
        place = _decoded(path, content, "replace").span(offset, offset + 1)
        raise Unreadable(Cause.ENCODING, place, message, "save the file as UTF-8") from None
    if (offset := text.value.find("\0")) >= 0:
        raise Unreadable(
            Cause.ENCODING,
            text.span(offset, offset + 1),
            "the file holds NUL bytes, as UTF-32 or UTF-16 without a byte-order mark does",
            "save it as UTF-8",
        )
    return text


def decode_anyhow(content: bytes) -> str:
    """Text good enough to tell which format a file is meant to be, however it was saved."""
    return _decoded("", content, "replace").value.replace("\0", "")


def decode_page(content: bytes) -> str:
    """A web page, in the character set that it declares."""
    from w3lib.encoding import html_to_unicode

    return Text("", html_to_unicode(None, content)[1]).value

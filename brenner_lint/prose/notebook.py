"""A Jupyter notebook: its Markdown cells, and the captions of its code cells."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from brenner_lint.prose import chunks
from brenner_lint.prose.builder import ProseBuilder
from brenner_lint.prose.markdown import Reader, shown_source, suppressions_in
from brenner_lint.prose.model import Prose, Suppression
from brenner_lint.syntax import yaml
from brenner_lint.syntax.file import File
from brenner_lint.syntax.json import read_as_others_do
from brenner_lint.syntax.markdown import Markdown
from brenner_lint.syntax.node import Extent, Node, Steps
from brenner_lint.syntax.text import Cause, Span, Text, Unreadable

# What stands for one character in a JSON string.
_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u....|\\u....|\\.|.")
_BETWEEN_CELLS = "\n\n"


class _Cell(NamedTuple):
    kind: str
    start: int
    text: str


class _Shifted(NamedTuple):
    """Places in one cell."""

    notebook: "_Notebook"
    shift: int

    def place(self, start: int, end: int) -> Span:
        return self.notebook.place(self.shift + start, self.shift + end)

    def describe(self, offset: int) -> str:
        return self.notebook.describe(self.shift + offset)


class _Notebook:
    """Offsets count through the sources of all its cells, with a blank line between them."""

    def __init__(self, file: File) -> None:
        root = read_as_others_do(file.text)
        self._text, self._cells = file.text, root["cells"]
        if not isinstance(self._cells.value, list):
            raise Unreadable(Cause.SYNTAX, root.head, 'a notebook must have a list of "cells"')
        self.cells: list[_Cell] = []
        self._lines: list[tuple[int, Node]] = []
        self._characters: dict[int, array[int]] = {}  # where each of a line's is in the file
        length = 0
        for cell in self._cells.items():
            lines = [line for line in cell["source"].items() or [cell["source"]] if line.text]
            start = length
            for line in lines:
                self._lines.append((length, line))
                length += len(line.value)
            text = "".join(line.value for line in lines).replace("\r", " ")
            self.cells.append(_Cell(cell["cell_type"].text or "", start, text))
            length += len(_BETWEEN_CELLS)

    def _in_file(self, offset: int, *, is_end: bool) -> int:
        index = bisect_right(self._lines, offset - is_end, key=lambda line: line[0])
        if not index:
            return 0
        start, node = self._lines[index - 1]
        if index not in self._characters:  # a cell may be one long string
            _, first, last, _ = node.span
            written = _CHARACTER.finditer(self._text.value, first + 1, last - 1)
            self._characters[index] = array("I", [*(one.start() for one in written), last - 1])
        characters = self._characters[index]
        return characters[min(offset - start, len(characters) - 1)]

    def place(self, start: int, end: int) -> Span:
        return self._text.span(self._in_file(start, is_end=False), self._in_file(end, is_end=True))

    def describe(self, offset: int) -> str:
        number = bisect_right(self.cells, offset, key=lambda cell: cell.start)
        return f"{self._text.path}, cell {number}"

    @cached_property
    def cell_starts(self) -> list[int]:
        return [cell.span.start for cell in self._cells.items()]

    @cached_property
    def markdown(self) -> dict[int, Markdown]:
        """By the start of each cell that has it. A raw cell has only its front matter."""
        return {
            start: Markdown(Text(self._text.path, text))
            for kind, start, text in self.cells
            if kind == "markdown" or (kind == "raw" and yaml.front_matter(text))
        }


def read(file: File) -> Prose:
    notebook = file.once(_Notebook)
    shown = {start: shown_source(markdown) for start, markdown in notebook.markdown.items()}
    texts = (shown[start][0] if start in shown else text for _, start, text in notebook.cells)
    builder = ProseBuilder(_BETWEEN_CELLS.join(texts), notebook)
    reader = Reader(builder)
    for kind, start, text in notebook.cells:
        if start in shown:
            reader.read_whole(notebook.markdown[start], shown[start][1], start)
        else:
            captions = chunks.captions(text, 0) if kind == "code" else ()
            kept = [(start + first, start + last) for first, last in captions]
            reader.keep_only(kept, start, start + len(text))
    return builder.finish()


def front_matter(file: File, wanted: re.Pattern[str]) -> list[Node]:
    # Most notebooks have none, and are not worth parsing.
    if not re.search(r'"---[ \t]*\\[nr]', file.preview):
        return []
    try:
        notebook = file.once(_Notebook)
    except Unreadable:
        strings_as_lines = re.sub(r'\\n|"', "\n", file.preview)
        if wanted.search(strings_as_lines):
            raise
        return []
    for kind, start, text in notebook.cells[:2]:
        if kind != "code" and (head := yaml.front_matter(text)) and wanted.search(head[1]):
            return [_in_file(head[1], _Shifted(notebook, start + head.start(1)), file)]
    return []


def _in_file(source: str, origin: _Shifted, file: File) -> Node:
    """YAML from a cell, with its places in the notebook."""
    try:
        (root, *_) = yaml.read_yaml(Text(file.path, source))
    except Unreadable as error:
        raise Unreadable(error.cause, origin.place(0, 1), error.message) from None

    def locate(steps: Steps) -> Extent:
        return Extent(*origin.place(*root.at(steps).span.offsets).offsets)

    return Node(root.value, file.text, locate)


def suppressions(file: File) -> Iterator[Suppression]:
    notebook = file.once(_Notebook)
    for start, markdown in notebook.markdown.items():
        yield from suppressions_in(markdown, _Shifted(notebook, start))


def part_of(file: File, place: Span) -> str | None:
    notebook: _Notebook | None = file.readings.get(_Notebook)
    number = bisect_right(notebook.cell_starts, place.start) if notebook else 0
    return f"cell {number}" if number else None

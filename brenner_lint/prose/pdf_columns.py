"""Puts in order the columns of a page that is drawn row by row, across its gutter."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import isfinite

from brenner_lint.prose.pdf_pages import Run

_FEWEST_ROWS = 4
_SHORTEST_LINE = 18  # characters
_NARROWEST_COLUMN = 100  # points, like those below
_SLACK = 2
_DEEPEST_INDENT = 30


def _starts_of_prose(line: list[Run]) -> Iterator[int]:
    """Where a line of running text may start. A table's cells are short, or start in capitals."""
    before, after = 0, sum(len(run.text) for run in line)
    for index, run in enumerate(line):
        is_apart = not index or (before >= _SHORTEST_LINE and line[index - 1].text[-1].isspace())
        if is_apart and after >= _SHORTEST_LINE and run.text.lstrip()[0].islower():
            yield round(run.x) if isfinite(run.x) else 0
        before, after = before + len(run.text), after - len(run.text)


def _left_edges(lines: list[list[Run]]) -> list[int]:
    starts = Counter(x for line in lines for x in _starts_of_prose(line))
    edges: list[int] = []
    for x in sorted(starts):
        is_usual = starts[x] + starts[x + 1] >= max(_FEWEST_ROWS, len(lines) / 4)
        if is_usual and (not edges or x - edges[-1] >= _NARROWEST_COLUMN):
            edges.append(x)
    return edges


def _cut(line: list[Run], gutters: list[int]) -> Iterator[tuple[int, list[Run]]]:
    """Its pieces, each with the number of its column."""
    start, column = 0, bisect_right(gutters, line[0].x)
    for index, run in enumerate(line):
        own = bisect_right(gutters, run.x)
        if own > column and run.x - gutters[own - 1] < _DEEPEST_INDENT:
            yield column, line[start:index]
            start, column = index, own
    yield column, line[start:]


def by_columns(lines: list[list[Run]]) -> list[list[Run]]:
    if not (gutters := [edge - _SLACK for edge in _left_edges(lines)[1:]]):
        return lines
    pieces = [piece for line in lines for piece in _cut(line, gutters)]
    returns = sum(later < earlier for (earlier, _), (later, _) in pairwise(pieces))
    if returns < max(_FEWEST_ROWS - 1, len(pieces) / 5):
        return lines
    return [runs for _, runs in sorted(pieces, key=lambda piece: piece[0])]

"""Puts a paper's sentences back together, where pages, captions and line numbers have cut them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from brenner_lint.prose.pdf_columns import by_columns
from brenner_lint.prose.pdf_glyphs import line_text, symbol_fonts
from brenner_lint.prose.pdf_pages import Page, Run

_MARGIN = 0.12  # of a page's height
_SAME_SIZE = 0.04
_LINE_NUMBER = (
    re.compile(r"\A\s*([0-9]{1,4})(?:\s+|\Z)"),
    re.compile(r"(?:\s|\A)([0-9]{1,4})\s*\Z"),
)
_CAPTION = re.compile(
    r"\s*(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE|Box|Scheme)\s*S?[0-9IVX]+(?:\s*[.:|]|\s+[A-Z]|\s*\Z)"
)
_LEAST_NUMBERED = 8
_WIDEST_LEADING = 1.7  # of the size of the type


class Line(NamedTuple):
    text: str
    page: int  # from 1
    size: float
    x: float
    y: float
    is_in_margin: bool


def is_same_size(one: Line, other: Line, slack: float = _SAME_SIZE) -> bool:
    return abs(one.size - other.size) <= slack * one.size


def _line(runs: list[Run], number: int, page: Page, lying_fonts: set[str]) -> Line:
    longest = max(runs, key=lambda run: len(run.text))
    is_in_margin = not _MARGIN < longest.y / (page.height or 1) < 1 - _MARGIN
    return Line(
        line_text(runs, lying_fonts), number, longest.size, runs[0].x, longest.y, is_in_margin
    )


def lines_of(pages: list[Page]) -> list[Line]:
    lying_fonts = symbol_fonts(run for page in pages for line in page.lines for run in line)
    return [
        _line(runs, number, page, lying_fonts)
        for number, page in enumerate(pages, 1)
        for runs in by_columns(page.lines)
    ]


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    """They count up from line to line, on most lines of a page. A table's first column may too."""
    for pattern in _LINE_NUMBER:
        numbered = [
            (index, int(number[1]))
            for index, line in enumerate(lines)
            if (number := pattern.search(line.text))
        ]
        steps = ((one, other) for one, other in pairwise(numbered) if other[1] - one[1] == 1)
        counting = {index for pair in steps for index, _ in pair}
        if len(counting) >= max(_LEAST_NUMBERED, len(lines) / 3):
            numbers = [number for index, number in numbered if index in counting]
            counting |= {
                index
                for index, number in numbered
                if min(numbers) - 2 <= number <= max(numbers) + 2
            }
            return [
                line._replace(text=pattern.sub("", line.text)) if index in counting else line
                for index, line in enumerate(lines)
            ]
    return lines


def without_line_numbers(lines: list[Line]) -> list[Line]:
    by_page = groupby(lines, key=lambda line: line.page)
    every = (line for _, own in by_page for line in _without_line_numbers(list(own)))
    return [line for line in every if line.text.strip()]


def without_running_heads(lines: list[Line]) -> list[Line]:
    """Without the heads and page numbers that recur in the margins."""

    def form(line: Line) -> str:
        return re.sub(r"[\s0-9]+", "", line.text)

    pages = Counter(
        form for form, _ in {(form(line), line.page) for line in lines if line.is_in_margin}
    )
    least = 2 if lines and lines[-1].page <= 6 else 3
    return [line for line in lines if not line.is_in_margin or pages[form(line)] < least]


def _captions_marked(lines: list[Line]) -> Iterator[tuple[Line, bool]]:
    in_caption = False
    for before, line in zip([None, *lines], lines, strict=False):
        follows = (
            before
            and before.page == line.page
            and -0.5 * line.size < before.y - line.y < _WIDEST_LEADING * line.size
        )
        if not follows:
            in_caption = bool(_CAPTION.match(line.text))
        yield line, in_caption


def in_flows(lines: list[Line]) -> list[Line]:
    """All the lines of one size of type together, and the captions apart."""
    amounts: Counter[float] = Counter()
    for line in lines:
        amounts[round(line.size, 1)] += len(line.text)
    sizes = [size for size, _ in amounts.most_common()]
    flow_of = {
        size: next(
            index for index, usual in enumerate(sizes) if abs(size - usual) <= _SAME_SIZE * usual
        )
        for size in sizes
    }
    marked = sorted(
        _captions_marked(lines), key=lambda pair: (pair[1], flow_of[round(pair[0].size, 1)])
    )
    return [line for line, _ in marked]

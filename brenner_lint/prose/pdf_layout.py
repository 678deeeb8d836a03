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
_LONGEST_FRAGMENT = 6  # a formula falls into many lines of a few characters
_WIDEST_LEADING = 1.7  # of the size of the type


class Line(NamedTuple):
    text: str
    page: int  # from 1
    size: float
    x: float
    y: float
    is_in_margin: bool
    x_past_number: float  # where its words start, if a line number stands before them


def is_same_size(one: Line, other: Line, slack: float = _SAME_SIZE) -> bool:
    return abs(one.size - other.size) <= slack * one.size


def _line(runs: list[Run], number: int, page: Page, lying_fonts: set[str]) -> Line:
    longest = max(runs, key=lambda run: len(run.text))
    is_in_margin = not _MARGIN < longest.y / (page.height or 1) < 1 - _MARGIN
    text, words = line_text(runs, lying_fonts), runs[runs[0].text.strip().isdecimal() :] or runs
    return Line(text, number, longest.size, runs[0].x, longest.y, is_in_margin, words[0].x)


def lines_of(pages: list[Page]) -> list[Line]:
    lying_fonts = symbol_fonts(run for page in pages for line in page.lines for run in line)
    return [
        _line(runs, number, page, lying_fonts)
        for number, page in enumerate(pages, 1)
        for runs in by_columns(page.lines)
    ]


def _counting_up(pattern: re.Pattern[str], lines: list[Line]) -> set[int]:
    """The places of the lines whose numbers count up, and of those that are numbered among them."""
    matches = (pattern.search(line.text) for line in lines)
    numbers = {at: int(number[1]) for at, number in enumerate(matches) if number}
    steps = (pair for pair in pairwise(numbers) if numbers[pair[1]] - numbers[pair[0]] == 1)
    counted = {numbers[at] for pair in steps for at in pair}
    if len(counted) < _LEAST_NUMBERED:
        return set()
    first, last = min(counted) - 2, max(counted) + 2
    return {at for at, number in numbers.items() if first <= number <= last}


def _counting_in_fives(lines: list[Line]) -> set[int]:
    """Some journals number every fifth line. Those numbers stand to the left of all else."""
    matches = (_LINE_NUMBER[0].match(line.text) for line in lines)
    fives = {at: int(one[1]) for at, one in enumerate(matches) if one and one[1][-1] in "05"}
    others = (line for at, line in enumerate(lines) if at not in fives and not line.is_in_margin)
    edge = min((line.x - line.size / 2 for line in others), default=0)
    outside = [at for at in fives if lines[at].x < edge]
    is_count = any(fives[other] - fives[one] == 5 for one, other in pairwise(outside))
    return set(outside) if is_count else set()


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    """They stand on most lines of a page, in either margin. A table's rows may count too."""
    left, right = (_counting_up(pattern, lines) for pattern in _LINE_NUMBER)
    numbered = left | right
    others = (line for at, line in enumerate(lines) if at not in numbered)
    if 2 * len(numbered) < sum(len(line.text) > _LONGEST_FRAGMENT for line in others):
        left, right = _counting_in_fives(lines), set()

    def unnumbered(at: int, line: Line) -> Line:
        if at in left:
            return line._replace(text=_LINE_NUMBER[0].sub("", line.text), x=line.x_past_number)
        return line._replace(text=_LINE_NUMBER[1].sub("", line.text)) if at in right else line

    return [unnumbered(at, line) for at, line in enumerate(lines)]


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

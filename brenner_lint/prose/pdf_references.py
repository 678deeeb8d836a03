"""Finds a PDF's reference list among its lines, and splits it into entries."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from brenner_lint.prose.pdf_layout import Line, is_same_size
from brenner_lint.prose.reference_words import AFTER_THE_LIST, TITLES, has_date, starts_with_name

_TITLE = re.compile(rf"(?i)[\W\d_]*(?:[ivx]+\.)?(?:{'|'.join(TITLES).replace(' ', '')})\W*")
_LABELS = (
    re.compile(r"\[ ?([0-9]{1,4}) ?\]\.?"),
    re.compile(r"\(([0-9]{1,4})\)"),
    re.compile(r"([0-9]{1,4}) ?[.)](?![0-9]{1,3}\b)"),
    re.compile(r"([0-9]{1,4}) (?=\D)"),
)
_LONGEST_ENTRY = 150  # lines to the next label, with any figure or table that interrupts
_FEWEST_UNTITLED = 5
_MOST_TRIED = 30
_SLACK = 2.5  # points
_DEEPEST_INDENT = 45
_WIDEST_LEADING = 2.6  # of the size of the type, as in a double-spaced manuscript


class Entry(NamedTuple):
    rows: list[int]  # places among the lines
    number: int | None = None
    label_length: int = 0


def _is_below(before: Line, line: Line) -> bool:
    """In the same column, with no room for anything between them."""
    is_near = 0 < before.y - line.y < _WIDEST_LEADING * line.size
    return before.page == line.page and is_near and abs(line.x - before.x) < _DEEPEST_INDENT


def _words(entry: Entry, lines: Sequence[Line]) -> str:
    return " ".join(lines[row].text for row in entry.rows)


def _dated(entries: Sequence[Entry], lines: Sequence[Line]) -> int:
    texts = (_words(entry, lines)[entry.label_length :] for entry in entries)
    return sum(has_date(text) or "http" in text for text in texts)


def _run_from(start: int, end: int, lines: Sequence[Line]) -> list[int]:
    """A line and those that follow it down its column."""
    rows = [start]
    for row in range(start + 1, end):
        last, line = lines[rows[-1]], lines[row]
        is_link = "http" in line.text or "doi" in line.text  # which may be set in another font
        if not _is_below(last, line) or not (is_link or is_same_size(lines[start], line, 0.12)):
            break
        if re.match(AFTER_THE_LIST, line.text):
            break
        rows.append(row)
    return rows


def _rows_between(start: int, end: int, lines: Sequence[Line]) -> list[int]:
    """Of an entry, whose end may stand above the next label in another column."""
    rows, rest = _run_from(start, end, lines), list[int]()
    below = end
    for row in range(end - 1, rows[-1], -1):
        if not (_is_below(lines[row], lines[below]) and is_same_size(lines[start], lines[row])):
            break
        rest.insert(0, below := row)
    return rows + rest


def _last_rows(start: int, lines: Sequence[Line], leading: float) -> list[int]:
    """No label marks the end of the last entry, so its indent and spacing must."""
    rows = _run_from(start, len(lines), lines)
    for index, (before, row) in enumerate(pairwise(rows), 1):
        is_outdented = index > 1 and lines[row].x < lines[before].x - _SLACK
        if is_outdented or lines[before].y - lines[row].y > 1.25 * leading:
            return rows[:index]
    if not re.search(r"[.\])0-9]\Z", lines[rows[-1]].text):
        later = range(rows[-1] + 1, min(rows[-1] + 8, len(lines)))
        top = next((row for row in later if is_same_size(lines[start], lines[row])), None)
        if top and not _is_below(lines[rows[-1]], lines[top]) and not has_date(lines[start].text):
            return rows + _run_from(top, min(top + 4, len(lines)), lines)
    return rows


def _leading(rows: Sequence[int], lines: Sequence[Line]) -> float:
    """The step between the lines of one entry, which is the smallest that is common."""
    pairs = ((lines[one], lines[other]) for one, other in pairwise(rows))
    steps = sorted(before.y - line.y for before, line in pairs if _is_below(before, line))
    return steps[len(steps) // 5] if steps else 1.3 * lines[rows[0]].size


def _counted_from(first: int, labels: dict[int, list[int]], lines: Sequence[Line]) -> list[int]:
    """The lines whose labels count up. Some journals go on with the list after the methods."""
    starts, number = [first], 1
    while True:
        near: list[tuple[int, int]] = []
        for due in (number + 1, number + 2):  # one label may be unreadable
            rows = labels.get(due, ())
            alike = [row for row in rows if is_same_size(lines[first], lines[row], 0.08)]
            later = [row for row in alike if row > starts[-1]]
            near += [(row, due) for row in later[:1] if row - starts[-1] < _LONGEST_ENTRY]
            if not near and due == number + 1 and number >= _FEWEST_UNTITLED:
                going_on = (row for row in alike if row not in starts)
                near += [(row, due) for row in going_on if _is_resumed(row, due, labels, lines)][:1]
        if not near:
            return starts
        row, number = near[0]
        starts.append(row)


def _is_resumed(row: int, number: int, labels: dict[int, list[int]], lines: Sequence[Line]) -> bool:
    has_next = any(0 < later - row < 12 for later in labels.get(number + 1, ()))
    return has_next and has_date(" ".join(line.text for line in lines[row : row + 5]))


def _numbered(label: re.Pattern[str], lines: Sequence[Line]) -> Iterator[list[Entry]]:
    matches = {row: match for row, line in enumerate(lines) if (match := label.match(line.text))}
    labels: dict[int, list[int]] = {}
    for row, match in matches.items():
        labels.setdefault(int(match[1]), []).append(row)
    for first in labels.get(1, ())[-_MOST_TRIED:]:
        starts = _counted_from(first, labels, lines)
        leading = _leading(range(first, min(first + 60, len(lines))), lines)
        entries = []
        for start, end in pairwise([*starts, -1]):
            is_last = not 0 < end - start < _LONGEST_ENTRY
            rows = (
                _last_rows(start, lines, leading) if is_last else _rows_between(start, end, lines)
            )
            entries.append(Entry(rows, int(matches[start][1]), matches[start].end()))
        yield entries


def _rows_under(title: int, lines: Sequence[Line]) -> list[int]:
    """The lines that are set in the list's type, as far as the next heading."""
    sizes = Counter(round(line.size, 1) for line in lines[title + 1 : title + 9])
    model = lines[title]._replace(size=sizes.most_common(1)[0][0] if sizes else 0)
    rows: list[int] = []
    for row in range(title + 1, len(lines)):
        line = lines[row]
        is_larger = line.size > 1.1 * model.size and not line.is_in_margin
        is_next = bool(rows) and rows[-1] == row - 1 and _is_below(lines[row - 1], line)
        if re.match(AFTER_THE_LIST, line.text) or (is_larger and rows and line.text[0].isalpha()):
            break
        if is_same_size(model, line) or (is_next and is_same_size(model, line, 0.12)):
            rows.append(row)
    return rows


def _starts_by_indent(column: list[Line], hangs: bool) -> list[bool] | None:
    """None if all its lines start at one place."""
    left = min(line.x for line in column)
    is_left = [line.x - left < _SLACK for line in column]
    return None if all(is_left) else [one == hangs for one in is_left]


def _unnumbered(rows: list[int], lines: Sequence[Line]) -> list[Entry]:
    columns = [[rows[0]]]
    for before, row in pairwise(rows):
        columns += [] if _is_below(lines[before], lines[row]) else [[]]
        columns[-1].append(row)
    leading = _leading(rows, lines)
    pairs = [(lines[one], lines[other]) for own in columns for one, other in pairwise(own)]
    shifts = [line.x - before.x for before, line in pairs if abs(line.x - before.x) > _SLACK]
    is_indented = len(shifts) > len(pairs) / 8
    is_spaced = sum(one.y - other.y > 1.15 * leading for one, other in pairs) > len(pairs) / 12
    entries: list[Entry] = []
    for column in columns:
        own = [lines[row] for row in column]
        by_indent = _starts_by_indent(own, shifts[0] > 0) if is_indented else None
        for index, row in enumerate(column):
            if by_indent:
                starts = by_indent[index]
            elif is_spaced and index:
                starts = own[index - 1].y - own[index].y > 1.15 * leading
            else:
                is_whole = bool(entries) and has_date(_words(entries[-1], lines))
                starts = is_whole and starts_with_name(lines[row].text)
            if starts or not entries:
                entries.append(Entry([]))
            entries[-1].rows.append(row)
    return _as_far_as_dated(entries, lines)


def _as_far_as_dated(entries: list[Entry], lines: Sequence[Line]) -> list[Entry]:
    """The list has ended where three paragraphs in a row are no references."""
    dated = "".join(str(_dated([entry], lines)) for entry in entries)
    return entries[: len(dated.partition("000")[0].rstrip("0"))]


def _untitled(lines: Sequence[Line]) -> list[Entry]:
    """An unnumbered list without a heading shows by its entries alone."""
    later = range(len(lines) // 2, len(lines))
    for start in [row for row in later if starts_with_name(lines[row].text)][:_MOST_TRIED]:
        rows = _rows_under(start - 1, lines)
        entries = _unnumbered(rows, lines) if rows[:1] == [start] else []
        named = [one for one in entries if starts_with_name(lines[one.rows[0]].text)]
        is_list = _dated(named, lines) >= max(0.8 * len(entries), _FEWEST_UNTITLED - 1)
        if is_list and _dated(entries[:1], lines) and len(entries[0].rows) < 12:
            return entries
    return []


def reference_list(lines: Sequence[Line]) -> list[Entry]:
    """Of all that could be one, the list with most entries that have a year or a link."""
    titles = [row for row, line in enumerate(lines) if _TITLE.fullmatch(line.text.replace(" ", ""))]
    lists = []
    for entries in (one for label in _LABELS for one in _numbered(label, lines)):
        has_title = any(0 < entries[0].rows[0] - title <= 6 for title in titles)
        least = len(entries) / 2 if has_title else max(_FEWEST_UNTITLED, 0.8 * len(entries))
        if _dated(entries, lines) >= least:
            lists.append(entries)
    numbered = {row for entries in lists for entry in entries for row in entry.rows}
    for title in titles[-_MOST_TRIED:]:
        if (rows := _rows_under(title, lines)) and numbered.isdisjoint(rows[:6]):
            entries = _unnumbered(rows, lines)
            lists += [entries] if _dated(entries, lines) >= 0.7 * len(entries) else []
    return max(lists, key=lambda entries: _dated(entries, lines), default=[]) or _untitled(lines)

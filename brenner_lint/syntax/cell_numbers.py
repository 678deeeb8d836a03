"""Numbers as a spreadsheet writes them in cells: with either decimal mark, and with thousands."""

import re
from collections.abc import Iterable
from decimal import Decimal

_MARKS = ".,"
_MAY_BE_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def _pattern(mark: str) -> re.Pattern[str]:
    other = _MARKS.replace(mark, "")
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{other} '\u00a0\u202f][0-9]{{3}}){{1,9}}"
    whole = rf"(?:{grouped}|[0-9]{{1,30}})(?:[{mark}][0-9]{{0,30}})?"
    return re.compile(rf"[-+]?(?:{whole}|[{mark}][0-9]{{1,30}})(?:[eE][-+]?[0-9]{{1,3}})?")


_BY_MARK = {mark: _pattern(mark) for mark in _MARKS}


def _marks_that_fit(cell: str) -> list[str]:
    return [mark for mark, pattern in _BY_MARK.items() if pattern.fullmatch(cell)]


def decimal_mark(cells: Iterable[str]) -> str | None:
    """That of the first cell that can be read in only one way."""
    return next((marks[0] for marks in map(_marks_that_fit, cells) if len(marks) == 1), None)


def is_ambiguous(cell: str) -> bool:
    """Such as "1,200", which only the table's other cells can settle."""
    return bool(_MAY_BE_THOUSANDS.fullmatch(cell))


def number_in(cell: str, usual_mark: str) -> Decimal | None:
    marks = _marks_that_fit(cell)
    if not marks:
        return None
    mark = usual_mark if usual_mark in marks else marks[0]
    return Decimal(re.sub(rf"[^-+0-9eE{mark}]", "", cell).replace(",", "."))

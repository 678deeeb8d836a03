"""CSV as spreadsheets and databases save it, with the place of every cell."""

import re
from collections.abc import Callable, Iterator

from brenner_lint.phrases import count, quoted
from brenner_lint.syntax.node import Extent, Node, Steps
from brenner_lint.syntax.text import Cause, Text, Unreadable

_SEPARATORS = ",;\t"
_LINES_BEFORE_HEADER = 10

Row = list[tuple[str, int, int]]


def column_name(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", heading.strip().strip('"').strip().lower())


def find_header(source: str, wanted: Callable[[set[str]], bool]) -> tuple[int, str] | None:
    """Where the row with the wanted columns starts, past any title, and its separator."""
    offset = 0
    for line in source[:100_000].split("\n")[:_LINES_BEFORE_HEADER]:
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            if wanted({column_name(cell) for cell in line.split(separator)}):
                return offset, separator
        offset += len(line) + 1
    return None


def _rows(text: Text, offset: int, separator: str) -> Iterator[Row]:
    """The csv module would do, but it cannot say where a cell is."""
    source = text.value
    cell = re.compile(rf' *"((?:[^"]++|"")*+)" *(?=[{separator}\n]|\Z)|([^{separator}\n]*+)')
    row: Row = []
    while offset <= len(source) and (match := cell.match(source, offset)):
        if match[1] is None and match[2].startswith('"'):
            message = 'this quoted cell is not closed, or holds a " that is not doubled'
            raise Unreadable(Cause.SYNTAX, text.span(offset, offset + 1), message)
        value = match[2] if match[1] is None else match[1].replace('""', '"')
        row.append((value.strip(), *match.span()))
        offset = match.end() + 1
        if source[match.end() : offset] != separator:
            if any(value for value, _, _ in row):
                yield row
            row = []


def _node(text: Text, names: list[str], row: Row) -> Node:
    cells = dict(zip(names, row, strict=False))

    def locate(steps: Steps) -> Extent:
        cell = cells.get(str(steps[0])) if steps else None
        return Extent(cell[1], cell[2]) if cell else Extent(row[0][1], row[-1][2])

    return Node({name: cell[0] or None for name, cell in cells.items() if name}, text, locate)


def read_csv(text: Text, start: int, separator: str) -> list[Node]:
    """The rows under the header at `start`, as objects. An empty cell is null."""
    header, *rows = _rows(text, start, separator)
    names = [column_name(heading) for heading, _, _ in header]
    for index, name in enumerate(names):
        if name and name in names[:index]:
            message = f"the column {quoted(name)} stands twice in the header"
            raise Unreadable(Cause.SYNTAX, text.span(*header[index][1:]), message)
    for row in rows:
        if extra := [cell for cell in row[len(names) :] if cell[0]]:
            message = (
                f"this row has {count(len(row), 'cell')} and the header has {len(names)}; "
                "put a cell that holds the separator in double quotes"
            )
            raise Unreadable(Cause.SYNTAX, text.span(*extra[0][1:]), message)
    # psql ends its unaligned output with a count, and a joined export repeats its header.
    return [
        _node(text, names, row)
        for row in rows
        if not (len(row) == 1 and re.fullmatch(r"\(\d+ rows?\)|\\\.", row[0][0]))
        if [cell[0] for cell in row] != [cell[0] for cell in header]
    ]

"""Looks one value up in a results file."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, unquote

from brenner_lint.formats.document import Document
from brenner_lint.phrases import count, did_you_mean, listed, quoted
from brenner_lint.settings import Config
from brenner_lint.syntax.cell_numbers import decimal_mark, is_ambiguous, number_in
from brenner_lint.syntax.csv import column_name, find_header, read_csv
from brenner_lint.syntax.file import File
from brenner_lint.syntax.json import read_as_others_do
from brenner_lint.syntax.node import Node, unplaced
from brenner_lint.syntax.parquet import Parquet

_TABLES = (".csv", ".tsv", ".parquet")


class NoValue(Exception):
    """The link leads to no one number. The text continues a sentence that starts with the file."""


def _number(value: object, where: str) -> Decimal:
    is_number = isinstance(value, int | float | Decimal) and not isinstance(value, bool)
    if is_number and (number := Decimal(str(value))).is_finite():
        return number
    kinds = {
        type(None): "null",
        str: "text",
        dict: "an object",
        list: "a list",
        bool: "true or false",
    }
    kind = "NaN or infinity" if is_number else kinds.get(type(value), "another kind of value")
    raise NoValue(f"has {kind} {where}, not a number")


def _cell(text: str | None, mark: str | None) -> Decimal | str | None:
    number = number_in(text or "", mark or ".")
    return text if number is None else number


def _one(
    picked: Sequence[object], matches: int, column: str, conditions: dict[str, str]
) -> Decimal:
    asked = listed([f"{name} = {quoted(value)}" for name, value in conditions.items()])
    if matches != 1:
        rows = count(matches, "row") if matches else "no row"
        raise NoValue(f"has {rows}" + (f" with {asked}" if asked else ", and the link picks none"))
    return _number(picked[0], f"in the column {quoted(column)}")


def _require(wanted: Sequence[str], columns: Sequence[str]) -> None:
    for name in wanted:
        if name not in columns:
            raise NoValue(f"has no column {quoted(name)}{did_you_mean(name, columns, 0.6)}")


class Results(Document):
    """`value_at` raises `NoValue` or `Unreadable`."""

    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self._rows: dict[tuple[int, str], list[Node]] = {}
        self._marks: dict[tuple[int, str], str | None] = {}
        self._indexes: dict[tuple[object, ...], dict[tuple[object, ...], list[Node]]] = {}

    @cached_property
    def _root(self) -> Any:
        if self.file.suffix == ".toml":
            from brenner_lint.syntax.toml import read_table

            table = read_table(self.file.text, [])
            return table and table.value
        if self.file.suffix == ".json":
            return read_as_others_do(self.file.text).value
        return next((document.value for document in self.file.values), None)

    def _by_pointer(self, pointer: str) -> Decimal:
        node = unplaced(self._root).at_pointer(pointer)
        if node.missing and node.parent:
            walked = "/".join(pointer.split("/")[: len(node.steps) + 1])
            keys = (str(member.step) for member in node.parent.members())
            raise NoValue(f"has nothing at {walked}{did_you_mean(str(node.step), keys, 0.6)}")
        return _number(node.value, f"at {pointer}")

    def _in_csv(self, column: str, conditions: dict[str, str]) -> Decimal:
        text, column = self.file.text, column_name(column)
        names = [column_name(name) for name in conditions]
        header = find_header(text.value, {column, *names}.issubset) or find_header(text.value, any)
        if header is None:
            raise NoValue("is empty")
        if header not in self._rows:
            self._rows[header] = read_csv(text, *header)
            cells = (cell for row in self._rows[header] for cell in row.value.values() if cell)
            self._marks[header] = decimal_mark(cells)
        rows, mark = self._rows[header], self._marks[header]
        if rows:
            _require([column, *names], list(max((row.value for row in rows[:100]), key=len)))
        if (key := (header, *names)) not in self._indexes:
            index = self._indexes[key] = {}
            for row in rows:
                cells_asked = tuple(_cell(row[name].text, mark) for name in names)
                index.setdefault(cells_asked, []).append(row)
        asked = tuple(_cell(value or None, mark) for value in conditions.values())
        picked = [row[column].text or "" for row in self._indexes[key].get(asked, [])]
        if len(picked) == 1 and mark is None and "," in picked[0] and is_ambiguous(picked[0]):
            raise NoValue(
                f"has a comma in the column {quoted(column)} that may mark decimals or thousands; "
                "save it with decimal points and no other marks"
            )
        return _one(
            [_cell(text or None, mark) for text in picked[:1]], len(picked), column, conditions
        )

    def _in_parquet(self, column: str, conditions: dict[str, str]) -> Decimal:
        table = Parquet(self.file)  # which says so if there is no pyarrow
        import pyarrow as pa
        import pyarrow.compute as pc

        _require(wanted := list(dict.fromkeys([column, *conditions])), table.names)
        values = {}
        for name, text in conditions.items():
            kind = table.schema.field(name).type
            try:
                values[name] = pa.scalar(text).cast(
                    kind.value_type if pa.types.is_dictionary(kind) else kind
                )
            except pa.ArrowException:
                return _one([], 0, column, conditions)
        picked, matches = [], 0
        with table.reading():
            for batch in table.batches(wanted):
                for name, value in values.items():
                    batch = batch.filter(pc.equal(batch[name], value))
                matches += batch.num_rows
                picked += batch[column][:1].to_pylist()
        return _one(picked, matches, column, conditions)

    def value_at(self, fragment: str) -> Decimal:
        is_table = self.file.suffix in _TABLES
        if fragment.startswith("/"):
            if is_table:
                raise NoValue("is a table, so name a cell, as in #arm=control&column=rate")
            return self._by_pointer(unquote(fragment))
        if not is_table:
            raise NoValue("is no table, so name a key, as in #/test/auc")
        conditions = dict(parse_qsl(fragment.replace("+", "%2B"), keep_blank_values=True))
        column = conditions.pop("column", "")
        look_up = self._in_parquet if self.file.suffix == ".parquet" else self._in_csv
        return look_up(column, conditions)

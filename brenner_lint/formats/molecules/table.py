"""A table with a row schema: Parquet, or a log kept as JSON Lines."""

import re
from functools import cached_property

from brenner_lint import paths
from brenner_lint.formats import layout
from brenner_lint.formats.document import Document
from brenner_lint.formats.molecules.row_schema import Column, Reference, RowSchema
from brenner_lint.schema.validation import Schema, built_in
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.parquet import Parquet
from brenner_lint.syntax.text import Unreadable

_PANDAS_INDEX = re.compile(r"__index_level_\d+__")


def row_schema(path: str, config: Config) -> RowSchema:
    """A user's schema replaces the built-in one."""
    name = paths.stem(path)
    usual = built_in(f"tables/{name}") if name in layout.TABLES else Schema({})
    return RowSchema(config.schemas_for(path) or [usual])


def parent_path(child: str, reference: Reference) -> str:
    return paths.child(paths.parent(child), f"{reference.table}.parquet")


def _read(file: File) -> tuple[Parquet | None, list[Node], list[str]]:
    if file.suffix == ".parquet":
        parquet = Parquet(file)
        return parquet, [], [name for name in parquet.names if not _PANDAS_INDEX.fullmatch(name)]
    rows = file.values
    names = (name for row in rows if isinstance(row.value, dict) for name in row.value)
    return None, rows, list(dict.fromkeys(names))


class Table(Document):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self.name = paths.stem(file.path)
        self.schema = row_schema(file.path, config)
        self.parquet, self.rows, self.names = _read(file)

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {name: self.schema.column(name) for name in self.names}

    @staticmethod
    def recognises(file: File) -> bool:
        try:
            names = _read(file)[2]
        except Unreadable:
            return True
        expected = row_schema(file.path, Config()).required
        return not names or 3 * len(set(names) & set(expected)) >= len(expected)

    @staticmethod
    def is_private(file: File, config: Config) -> bool:
        return not config.show_values

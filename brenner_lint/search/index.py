"""A full-text index of the copies, in SQLite's FTS5. It follows them, and may be deleted."""

import contextlib
import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from brenner_lint.errors import UsageError
from brenner_lint.trees.stamps import stamp_of

_WAIT_SECONDS = 120
_MOST_WORDS = 100
_PASSAGES_PER_COPY = 1 << 24  # a passage's rowid is its copy's, times this, plus its number
_TABLES = """
    create table if not exists copies (id integer primary key, path blob unique, stamp text);
    create table if not exists shelf (stamp text);
    create virtual table if not exists passages using fts5(
        text, page unindexed, line unindexed, tokenize = 'porter unicode61 remove_diacritics 2');
"""

Row = tuple[str, int | None, int | None]


class IndexedPassage(NamedTuple):
    path: str
    text: str
    page: int | None
    line: int | None


def _stamp(location: str, release: str, now: int) -> str:
    """Empty for a file that must be read whatever the index says."""
    try:
        status = os.stat(location)
    except OSError:
        return ""
    stamp = stamp_of(status, now)
    return f"{release} {stamp}" if stamp else ""


def _opened(location: str) -> sqlite3.Connection:
    database = sqlite3.connect(location, timeout=_WAIT_SECONDS)
    try:
        database.executescript(f"pragma synchronous = off; {_TABLES}")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _update(
    database: sqlite3.Connection, stamps: Mapping[bytes, str], read: Callable[[str], Iterable[Row]]
) -> None:
    known = dict(database.execute("select path, stamp from copies").fetchall())
    stale = [path for path, stamp in stamps.items() if not stamp or known.get(path) != stamp]
    for path in [*stale, *(known.keys() - stamps.keys())]:
        for (id,) in database.execute("select id from copies where path = ?", [path]).fetchall():
            first = id * _PASSAGES_PER_COPY
            bounds = (first, first + _PASSAGES_PER_COPY - 1)
            database.execute("delete from passages where rowid between ? and ?", bounds)
        database.execute("delete from copies where path = ?", [path])
    for path in stale:
        added = database.execute("insert into copies values (null, ?, ?)", (path, stamps[path]))
        rows = enumerate(read(os.fsdecode(path)), (added.lastrowid or 0) * _PASSAGES_PER_COPY)
        database.executemany(
            "insert into passages (rowid, text, page, line) values (?, ?, ?, ?)",
            ((rowid, *row) for rowid, row in rows),
        )


def _best(
    database: sqlite3.Connection, query: str, within: Sequence[str] | None, most: int
) -> list[IndexedPassage]:
    # Each word is quoted, so none is taken for an operator.
    words = list(dict.fromkeys(re.findall(r"[^\W_]+", query)))[:_MOST_WORDS]
    if not words:
        return []
    only = "" if within is None else f"and path in ({', '.join('?' * len(within))})"
    rows = database.execute(
        f"""select path, text, page, line from passages
            cross join copies on copies.id = passages.rowid / {_PASSAGES_PER_COPY}
            where passages match ? {only} order by rank limit ?""",
        [" OR ".join(f'"{word}"' for word in words), *map(os.fsencode, within or ()), most],
    )
    return [IndexedPassage(os.fsdecode(path), *rest) for path, *rest in rows]


class Index(NamedTuple):
    location: str
    release: str  # changes with the code that reads the copies
    copies_stamp: str | None  # of all the copies together, where that can be told
    copies: Callable[[], Mapping[str, str]]  # the location of each, by its path
    read: Callable[[str], Iterable[Row]]

    def _follow_copies(self, database: sqlite3.Connection) -> None:
        whole = self.copies_stamp and f"{self.release} {self.copies_stamp}"
        if database.execute("select 1 from shelf where stamp = ?", [whole]).fetchall():
            return
        now = time.time_ns()
        stamps = {
            os.fsencode(path): _stamp(at, self.release, now) for path, at in self.copies().items()
        }
        with database:
            database.execute("delete from shelf")
            database.execute("insert into shelf values (?)", [whole])
            _update(database, stamps, self.read)

    def _search(
        self, location: str, query: str, within: Sequence[str] | None, most: int
    ) -> list[IndexedPassage]:
        with contextlib.closing(_opened(location)) as database:
            self._follow_copies(database)
            return _best(database, query, within, most)

    def search(self, query: str, within: Sequence[str] | None, most: int) -> list[IndexedPassage]:
        try:
            os.makedirs(os.path.dirname(self.location), exist_ok=True)
            return self._search(self.location, query, within, most)
        except (sqlite3.Error, OSError):  # damaged, or not ours to write
            with contextlib.suppress(OSError):
                os.unlink(self.location)
        try:
            return self._search(":memory:", query, within, most)
        except sqlite3.Error as error:
            raise UsageError(f"searching needs a Python whose SQLite has FTS5 ({error})") from None

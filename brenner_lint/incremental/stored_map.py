"""The map of the index, kept from one commit to the next so that only what changed is read."""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterator
from typing import Any

from brenner_lint.incremental.cache.store import WAIT_SECONDS, is_damage
from brenner_lint.incremental.dependency_map import Change, DependencyMap, Watches

_TABLES = """
    pragma synchronous = off;
    begin immediate;
    create table if not exists state (json);
    create table if not exists watches (
        place, names, is_deep, reader, primary key (place, names, is_deep, reader)) without rowid;
    create index if not exists by_reader on watches (reader);
"""
_WATCHES = "select distinct place, names, is_deep from watches where place between ? and ?"
_READERS = "select reader from watches where place = ? and names = ? and is_deep = ?"


class StoredMap(DependencyMap):
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def state(self) -> dict[str, Any]:
        """What was saved with the map: which index it is of. Empty for a new one."""
        row = self._database.execute("select json from state").fetchone()
        return dict(json.loads(row[0])) if row else {}

    def save(self, state: dict[str, Any]) -> None:
        self._database.execute("delete from state")
        self._database.execute("insert into state values (?)", [json.dumps(state)])

    def clear(self) -> None:
        self._database.execute("delete from watches")

    def record(self, watches: Watches) -> None:
        readers = ([os.fsencode(reader)] for reader in watches)
        self._database.executemany("delete from watches where reader = ?", readers)
        rows = (
            (place.encode(errors="surrogatepass"), names, is_deep, os.fsencode(reader))
            for reader, own in watches.items()
            for place, names, is_deep in own
        )
        self._database.executemany("insert or ignore into watches values (?, ?, ?, ?)", rows)

    def _touched(self, change: Change) -> Iterator[tuple[str, str]]:
        # "0" follows "/", so the first bounds hold a path and all that lies beyond it.
        bounds = [(path, f"{path}0") for path in change.paths]
        bounds += [(folder, folder) for folder in change.below]
        encoded = ([end.encode(errors="surrogatepass") for end in pair] for pair in bounds)
        near = {watch for pair in encoded for watch in self._database.execute(_WATCHES, pair)}
        for place, names, is_deep in near:
            if change.touches(place.decode(errors="surrogatepass"), names, is_deep):
                rows = self._database.execute(_READERS, (place, names, is_deep))
                yield from ((os.fsdecode(reader), names) for (reader,) in rows)


@contextlib.contextmanager
def opened(location: str) -> Iterator[StoredMap | None]:
    """One transaction. Any trouble with the file ends the block in silence, and keeps nothing."""
    is_open = False
    try:
        os.makedirs(os.path.dirname(location), exist_ok=True)
        with contextlib.closing(sqlite3.connect(location, timeout=WAIT_SECONDS)) as database:
            database.executescript(_TABLES)
            is_open = True
            yield StoredMap(database)
            database.commit()
    except (sqlite3.Error, OSError, ValueError, LookupError) as error:
        if is_damage(error):
            with contextlib.suppress(OSError):
                os.unlink(location)
        if not is_open:
            yield None

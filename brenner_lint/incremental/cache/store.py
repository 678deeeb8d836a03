"""The cache's file: sealed values by key. Whatever goes wrong with it, the result is a miss."""

import contextlib
import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator

from brenner_lint import resources

WAIT_SECONDS = 0.2
_SEAL_BYTES = 16


def digest_of(*parts: object) -> bytes:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=16).digest()


def is_damage(error: Exception) -> bool:
    """Whether a file will never be of use again, as opposed to being locked or read-only."""
    name = getattr(error, "sqlite_errorname", "")
    return isinstance(error, ValueError | LookupError) or name.startswith(
        ("SQLITE_NOTADB", "SQLITE_CORRUPT")
    )


class Store:
    """The file is opened on first use, and again after `close`."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._location = os.path.join(self.folder, "results.sqlite")
        self.installation = resources.installation()
        self._database: sqlite3.Connection | None = None
        self._is_broken = False

    @contextlib.contextmanager
    def _tolerant(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError, MemoryError) as error:
            self._is_broken = True
            self.close()
            if is_damage(error):
                with contextlib.suppress(OSError):
                    os.unlink(self._location)

    def _connection(self) -> sqlite3.Connection:
        if self._database is None:
            os.makedirs(os.path.dirname(self._location), exist_ok=True)
            self._database = sqlite3.connect(self._location, timeout=WAIT_SECONDS)
            self._database.execute("pragma synchronous = off")
            self._database.execute("create table if not exists results (key primary key, value)")
            self._database.execute("begin")  # one transaction makes many reads quick
        return self._database

    def _seal(self, key: bytes, context: str, content: bytes) -> bytes:
        """Ties an entry to its bytes, its key, this installation and what the caller adds."""
        sealed = b"\0".join([self.installation.encode(), key, os.fsencode(context), content])
        return hashlib.blake2b(sealed, digest_size=_SEAL_BYTES).digest()

    def get(self, key: bytes, context: str = "") -> bytes | None:
        row = None
        if not self._is_broken:
            with self._tolerant():
                query = "select value from results where key = ?"
                row = self._connection().execute(query, (key,)).fetchone()
        if not row or not isinstance(value := row[0], bytes):
            return None
        seal, content = value[:_SEAL_BYTES], value[_SEAL_BYTES:]
        return content if seal == self._seal(key, context, content) else None

    def put(self, entries: Iterable[tuple[bytes, str, bytes]]) -> None:
        """Each entry is a key, its context and its content."""
        rows = [
            (key, self._seal(key, context, content) + content) for key, context, content in entries
        ]
        if rows and not self._is_broken:
            with self._tolerant(), self._connection() as database:
                database.executemany("insert or replace into results values (?, ?)", rows)
            self.close()

    def recall(self, name: str) -> bytes | None:
        """One value, without holding the file: workers use it side by side."""
        content = self.get(digest_of(name))
        self.close()
        return content

    def keep(self, name: str, content: bytes) -> None:
        self.put([(digest_of(name), "", content)])

    def close(self) -> None:
        """Lets other runs write."""
        if self._database:
            with contextlib.suppress(sqlite3.Error):
                self._database.close()
        self._database = None

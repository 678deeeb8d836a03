"""Results of earlier runs. One is used only if all that its rules asked has the same answer.

Whatever goes wrong with the cache, the result is a miss.
"""

import contextlib
import dataclasses
import hashlib
import json
import os
import sqlite3
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from brenner_lint import resources
from brenner_lint.engine.checker import Checked, Checker, Found
from brenner_lint.engine.workspace import Workspace
from brenner_lint.repo.repo import ANSWERS
from brenner_lint.report import Diagnostic, FrameLine, Related

_WAIT_SECONDS = 0.2
_FIELDS = [field.name for field in dataclasses.fields(Diagnostic)]


def _hash(*parts: object) -> bytes:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=16).digest()


def _stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.endswith((".py", ".json")):
            yield entry.name, entry.stat().st_size, entry.stat().st_mtime_ns
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _stamps(entry.path)


def _installation() -> bytes:
    """Changes with our code and with what is installed, whether or not the version does."""
    sites = [
        os.stat(path).st_mtime_ns
        for path in sys.path
        if path.endswith("-packages") and os.path.isdir(path)
    ]
    own = [os.path.dirname(resources.__file__), resources.location("jsonschema")]
    return _hash(sys.version, sites, [list(_stamps(folder)) for folder in own])


def _folder(workspace: Workspace) -> str:
    """Never in the work tree, where git would show it and a commit could forge it."""
    named = os.environ.get("BRENNER_LINT_CACHE_DIR")
    if workspace.git and not named:
        return os.path.join(workspace.git.folder, "brenner-lint")
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(named or os.path.join(home, "brenner-lint"), _hash(workspace.root).hex())


def _frame(lines: list[Any]) -> tuple[FrameLine, ...]:
    return tuple(FrameLine(*line) for line in lines)


def _diagnostic(values: list[Any]) -> Diagnostic:
    fields = dict(zip(_FIELDS, values, strict=True))
    fields["_frame"] = _frame(fields["_frame"])
    fields["_details"] = tuple(fields["_details"])
    fields["_related"] = tuple(
        Related(label, path, line, column, _frame(frame))
        for label, path, line, column, frame in fields["_related"]
    )
    return Diagnostic(**fields)


class Cache:
    def __init__(self, workspace: Workspace, checker: Checker) -> None:
        request = checker.request
        self._checker = checker
        self._location = os.path.join(_folder(workspace), "results.sqlite")
        self._options = _hash(request.select, request.ignore, request.only)
        self._installation = _installation()
        self._answers: dict[tuple[str | None, str, str], str] = {}
        self._database: sqlite3.Connection | None = None
        with self._tolerant():
            os.makedirs(os.path.dirname(self._location), exist_ok=True)
            self._database = sqlite3.connect(self._location, timeout=_WAIT_SECONDS)
            self._database.execute("pragma synchronous = off")
            self._database.execute("create table if not exists results (key primary key, value)")
            self._database.execute("begin")

    @contextlib.contextmanager
    def _tolerant(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, ValueError, MemoryError) as error:
            self.close()
            if getattr(error, "sqlite_errorname", "") in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
                with contextlib.suppress(OSError):
                    os.unlink(self._location)

    def _key(self, path: str) -> bytes:
        return self._options + os.fsencode(path)

    def _seal(self, path: str, content: bytes) -> bytes:
        """Ties an entry to its bytes, its file, this installation and the configuration."""
        context = os.fsencode(f"{path}\0{self._checker.configs.for_path(path).digest}\0")
        sealed = self._installation + self._options + context + content
        return hashlib.blake2b(sealed, digest_size=16).digest()

    def get(self, path: str) -> Checked | None:
        row = None
        if self._database:
            with self._tolerant():
                query = "select value from results where key = ?"
                row = self._database.execute(query, (self._key(path),)).fetchone()
        if not row or not isinstance(row[0], bytes) or row[0][:16] != self._seal(path, row[0][16:]):
            return None
        asked, diagnostics, tally, notes = json.loads(row[0][16:])
        snapshot, config = self._checker.snapshot, self._checker.configs.for_path(path)
        for kind, argument, answer in asked:
            if (key := (config.path, kind, argument)) not in self._answers:
                self._answers[key] = ANSWERS[kind](snapshot, config, argument)
            if self._answers[key] != answer:
                return None
        return Checked([Found(_diagnostic(values)) for values in diagnostics], tally, notes)

    def _row(self, path: str, result: Checked) -> tuple[bytes, bytes]:
        asked = [(*question, answer) for question, answer in (result.asked or {}).items()]
        diagnostics = [[getattr(it.diagnostic, name) for name in _FIELDS] for it in result.found]
        content = json.dumps([asked, diagnostics, result.tally, result.notes]).encode()
        return self._key(path), self._seal(path, content) + content

    def stop_reading(self) -> None:
        """Let other runs write while this one checks."""
        if self._database:
            with self._tolerant():
                self._database.commit()

    def put(self, results: Mapping[str, Checked]) -> None:
        rows = [self._row(path, it) for path, it in results.items() if it.asked is not None]
        if self._database and rows:
            with self._tolerant(), self._database:
                self._database.executemany("insert or replace into results values (?, ?)", rows)

    def close(self) -> None:
        if self._database:
            with contextlib.suppress(sqlite3.Error):
                self._database.close()
        self._database = None

"""Reading and updating `sources.lock`."""

from collections.abc import Iterable
from datetime import UTC, datetime

from brenner_lint import writer
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.formats.layout import lock_paths
from brenner_lint.schema.json_lines import rendered
from brenner_lint.settings import Config
from brenner_lint.sources.descriptions import is_same_title
from brenner_lint.sources.lock import CONCERN, RETRACTION, Lock, LockLine
from brenner_lint.sources.services.record import ServiceRecord
from brenner_lint.syntax.file import File
from brenner_lint.trees.base import MemoryBlob

_ANSWERED_KEYS = ("title", "authors", "year", "same_as", "notices")
_MOST_AUTHORS = 100


def line_for(identifier: str, record: ServiceRecord | None) -> LockLine:
    today = datetime.now(UTC).date().isoformat()
    fields = {"id": identifier, "status": "found" if record else "not-found", "checked": today}
    if record is None:
        return LockLine(fields)
    notices = [
        {"type": kind, "date": date} if date else {"type": kind}
        for kind, date in sorted(record.notices.items())
    ]
    answers = (
        record.title,
        record.authors[:_MOST_AUTHORS],
        record.year,
        sorted(record.names - {identifier}),
        notices,
    )
    return LockLine(
        fields | {key: value for key, value in zip(_ANSWERED_KEYS, answers, strict=True) if value}
    )


def how_it_differs(locked: list[LockLine], fresh: LockLine) -> str | None:
    """`locked` are the lines that name the same identifier, its own first."""
    if not locked:
        return "it has no line"
    old = locked[0]
    if old.is_found != fresh.is_found:
        return f"its status is {fresh.fields['status']}"
    was, now = old.work.title, fresh.work.title
    # Another identifier's line has another service's spelling of the title.
    if was != now and (old.id == fresh.id or not is_same_title(was, now)):
        return f'its title is "{now}"'
    noticed = {kind for line in locked for kind in line.notices}
    if changed := noticed.symmetric_difference(fresh.notices):
        grave = changed & {RETRACTION, CONCERN}
        kind = min(grave or changed)
        return f"it has {'a' if kind in fresh.notices else 'no'} notice of the type {kind}"
    return None


class LockOnDisk:
    def __init__(self, workspace: Workspace, config: Config) -> None:
        self._workspace = workspace
        places = lock_paths(config.folder)
        existing = (path for path in places if writer.read(workspace.location(path)) is not None)
        self.path = next(existing, places[0])
        self._location = workspace.location(self.path)

    def _parsed(self, content: bytes | None) -> Lock:
        lock = Lock(File(self.path, MemoryBlob(content or b"")))
        if lock.faults:
            raise UsageError(f"{lock.faults[0]}; mend or delete that, and fetch again")
        return lock

    def read(self) -> Lock:
        return self._parsed(writer.read(self._location))

    def update(self, fresh: Iterable[LockLine]) -> None:
        """Merges with what is there now, since another run may have added to it."""
        with self._workspace.writer() as locked:
            lock = self._parsed(before := writer.read(self._location))
            for line in fresh:
                old = lock.lines.get(line.id, line).fields
                others = {
                    key: value
                    for key, value in old.items()
                    if key not in (*_ANSWERED_KEYS, *line.fields)
                }
                lock.lines[line.id] = LockLine(line.fields | others)
            locked.write(
                [
                    writer.Write(
                        self._location,
                        before,
                        rendered(lock.header, (lock.lines[id].fields for id in sorted(lock.lines))),
                    )
                ]
            )

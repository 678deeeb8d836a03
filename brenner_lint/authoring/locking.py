"""Reading and updating `sources.lock`."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from brenner_lint import writer
from brenner_lint.authoring.stored_lines import path_of
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.formats.layout import LOCK
from brenner_lint.schema.json_lines import rendered
from brenner_lint.settings import Config
from brenner_lint.sources.descriptions import is_same_title
from brenner_lint.sources.lock import CONCERN, TAKEN_BACK, Lock, LockLine
from brenner_lint.sources.services.record import ServiceRecord
from brenner_lint.sources.services.searching import Miss
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause
from brenner_lint.trees.base import MemoryBlob

_OF_ONE_ANSWER = ("pending", "asked", "nearest", "other_authors")
_FACTS = ("title", "authors", "given_names", "year", "other_titles", "other_years", "same_as")
_MOST_AUTHORS = 100


def _given(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def _as_listed(notices: Mapping[str, str]) -> list[dict[str, str]]:
    return [_given(type=kind, date=date) for kind, date in sorted(notices.items())]


def line_for(id: str, answer: ServiceRecord | Miss | None, *, is_pending: bool = False) -> LockLine:
    status = "found" if isinstance(answer, ServiceRecord) else "not-found"
    fields = {"id": id, "status": status, "checked": datetime.now(UTC).date().isoformat()}
    if answer is None:
        return LockLine(fields)
    if isinstance(answer, Miss):
        asked, near, has_other_authors = answer
        nearest = near and _given(title=near.title, authors=near.authors[:6], year=near.year)
        return LockLine(
            fields | _given(asked=asked, nearest=nearest, other_authors=has_other_authors)
        )
    given_names = answer.given_names[:_MOST_AUTHORS]
    known = _given(
        title=answer.title,
        authors=answer.authors[:_MOST_AUTHORS],
        given_names=any(given_names) and given_names,
        year=answer.year,
        other_titles=list(answer.other_titles),
        other_years=sorted(answer.other_years),
        same_as=sorted(answer.names - {id}),
        notices=_as_listed(answer.notices),
        pending=is_pending or bool(answer.outages),
    )
    return LockLine(fields | known)


def _renewed(old: LockLine, fresh: LockLine) -> LockLine:
    """A service that says less today has not taken anything back, so every fact stays."""
    if not fresh.is_found and old.is_found and (old.is_of_search or old.notices):
        return old
    # Below, the fresh fields come twice: first for the order of the keys, and then to win.
    kept = {key: value for key, value in old.fields.items() if key not in _OF_ONE_ANSWER}
    if not fresh.is_found:  # says its own registry
        kept = {key: value for key, value in kept.items() if key not in _FACTS}
        return LockLine(fresh.fields | kept | fresh.fields)
    if fresh.work.authors and fresh.work.authors != old.work.authors:
        kept.pop("given_names", None)
    notices = fresh.notices | old.notices | _given(**fresh.notices)
    joined = _given(
        other_titles=list(dict.fromkeys([*old.work.other_titles, *fresh.work.other_titles])),
        other_years=sorted({*old.work.other_years, *fresh.work.other_years}),
        same_as=sorted((old.names | fresh.names) - {fresh.id}),
        notices=_as_listed(notices),
    )
    return LockLine(fresh.fields | kept | fresh.fields | joined)


def how_it_differs(locked: list[LockLine], fresh: LockLine) -> str | None:
    """`locked` are the lines that name the same identifier, its own first."""
    if not locked:
        return "it has no line"
    old = locked[0]
    if old.is_found != fresh.is_found:
        return f"its status is {fresh.fields['status']}"
    was, now = old.work.title, fresh.work.title
    # Another identifier's line has another service's spelling of the title.
    if now and was != now and (old.id == fresh.id or not is_same_title(was, now)):
        return f'its title is "{now}"'
    if new := fresh.notices.keys() - {kind for line in locked for kind in line.notices}:
        return f"it has a notice of the type {min(new & {*TAKEN_BACK, CONCERN} or new)}"
    return None


class LockOnDisk:
    def __init__(self, workspace: Workspace, config: Config) -> None:
        self._workspace = workspace
        self.path = path_of(workspace, config, LOCK)
        self._location = workspace.location(self.path)

    def _parsed(self, content: bytes | None) -> Lock:
        lock = Lock(File(self.path, MemoryBlob(content or b"")))
        if lock.faults:
            is_conflict = lock.faults[0].cause is Cause.MERGE_CONFLICT
            advice = "" if is_conflict else "; mend or delete that, and fetch again"
            raise UsageError(f"{lock.faults[0]}{advice}")
        return lock

    def read(self) -> Lock:
        return self._parsed(writer.read(self._location))

    def update(self, fresh: Iterable[LockLine]) -> None:
        """Merges with what is there now, since another run may have added to it."""
        with self._workspace.writer() as locked:
            lock = self._parsed(before := writer.read(self._location))
            for line in fresh:
                lock.lines[line.id] = (
                    _renewed(old, line) if (old := lock.lines.get(line.id)) else line
                )
            locked.write(
                [
                    writer.Write(
                        self._location,
                        before,
                        rendered(lock.header, (lock.lines[id].fields for id in sorted(lock.lines))),
                    )
                ]
            )

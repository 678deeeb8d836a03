"""`sources.lock`: what the registries said of each work, one JSON object to a line."""

import re
from typing import Any, NamedTuple

from brenner_lint.schema.json_lines import StoredLines
from brenner_lint.sources.identifiers import canonical
from brenner_lint.sources.references import SEARCHED
from brenner_lint.sources.source import Work
from brenner_lint.syntax.file import File

RETRACTION = "retraction"
CONCERN = "expression-of-concern"
TAKEN_BACK = {RETRACTION: "retracted", "withdrawal": "withdrawn", "removal": "removed"}
# Some publishers say so only in the title.
MARKED_TITLE = r"(?i)\A\W*(retracted|withdrawn|removed)(?: article| chapter| paper)?\s*[:\]]\s*"


def notices_in(title: str) -> dict[str, str]:
    marked = re.match(MARKED_TITLE, title)
    # In small letters, "Removed: …" may be a title's own first word.
    said = marked[1].lower() if marked and (marked[1].isupper() or marked[1] == "Retracted") else ""
    return {kind: "" for kind, verb in TAKEN_BACK.items() if verb == said}


def _work(fields: dict[str, Any]) -> Work:
    return Work(
        fields.get("title") or "",
        fields.get("authors") or (),
        fields.get("year"),
        given_names=fields.get("given_names") or (),
        other_titles=fields.get("other_titles") or (),
        other_years=fields.get("other_years") or (),
    )


class LockLine(NamedTuple):
    fields: dict[str, Any]  # all of them, so that those of a later release are kept

    @property
    def id(self) -> str:
        return canonical(self.fields["id"])

    @property
    def is_found(self) -> bool:
        return bool(self.fields["status"] == "found")

    @property
    def is_of_search(self) -> bool:
        return self.id.startswith(SEARCHED)

    @property
    def work(self) -> Work:
        return _work(self.fields)

    @property
    def nearest(self) -> Work | None:
        """What a search that failed came closest to."""
        return _work(self.fields["nearest"]) if "nearest" in self.fields else None

    @property
    def names(self) -> set[str]:
        return {self.id, *map(canonical, self.fields.get("same_as") or ())}

    @property
    def notices(self) -> dict[str, str]:
        """The date of each type of notice, which may be empty."""
        listed = self.fields.get("notices") or ()
        notices = {notice["type"]: notice.get("date") or "" for notice in listed}
        is_said = not notices.keys().isdisjoint(TAKEN_BACK)
        return notices if is_said else notices | notices_in(self.fields.get("title") or "")


def read_lines(file: File) -> StoredLines:
    return StoredLines(file, "sources-lock", "the lock")


class Lock:
    """A damaged line is a fault, and the others still count."""

    def __init__(self, file: File) -> None:
        self.path = file.path
        stored = read_lines(file)
        self.header, self.faults = stored.header, stored.faults
        lines = map(LockLine, stored.objects.values())
        # A merge may leave two lines for one identifier. The later answer holds.
        self.lines = {
            line.id: line for line in sorted(lines, key=lambda line: line.fields.get("checked", ""))
        }
        self.has_searches = any(id.startswith(SEARCHED) for id in self.lines)
        self._naming: dict[str, list[LockLine]] = {}
        for line in self.lines.values():
            # A search does not stand in for looking up an identifier that is cited.
            for name in [line.id] if line.is_of_search else line.names:
                self._naming.setdefault(name, []).append(line)

    def about(self, identifier: str) -> list[LockLine]:
        """The lines that name a canonical identifier, its own first."""
        return sorted(self._naming.get(identifier, ()), key=lambda line: line.id != identifier)

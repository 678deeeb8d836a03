"""`sources.lock`: what the registries said of each identifier, one JSON object to a line."""

from typing import Any, NamedTuple

from brenner_lint.schema.json_lines import StoredLines
from brenner_lint.sources.identifiers import canonical
from brenner_lint.sources.source import Work
from brenner_lint.syntax.file import File

RETRACTION = "retraction"
CONCERN = "expression-of-concern"


class LockLine(NamedTuple):
    fields: dict[str, Any]  # all of them, so that those of a later release are kept

    @property
    def id(self) -> str:
        return canonical(self.fields["id"])

    @property
    def is_found(self) -> bool:
        return bool(self.fields["status"] == "found")

    @property
    def work(self) -> Work:
        fields = self.fields
        return Work(fields.get("title") or "", fields.get("authors") or (), fields.get("year"))

    @property
    def names(self) -> set[str]:
        return {self.id, *map(canonical, self.fields.get("same_as") or ())}

    @property
    def notices(self) -> dict[str, str]:
        """The date of each type of notice, which may be empty."""
        return {
            notice["type"]: notice.get("date") or "" for notice in self.fields.get("notices") or ()
        }


class Lock:
    """A damaged line is a fault, and the others still count."""

    def __init__(self, file: File) -> None:
        self.path = file.path
        stored = StoredLines(file, "sources-lock", "the lock")
        self.header, self.faults = stored.header, stored.faults
        lines = (LockLine(node.value) for node in stored.nodes)
        # A merge may leave two lines for one identifier. The later answer holds.
        self.lines = {
            line.id: line for line in sorted(lines, key=lambda line: line.fields.get("checked", ""))
        }
        self._naming: dict[str, list[LockLine]] = {}
        for line in self.lines.values():
            for name in line.names:
                self._naming.setdefault(name, []).append(line)

    def about(self, identifier: str) -> list[LockLine]:
        """The lines that name a canonical identifier, its own first."""
        return sorted(self._naming.get(identifier, ()), key=lambda line: line.id != identifier)

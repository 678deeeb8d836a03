"""`sources.lock`: what the registries said of each identifier, one JSON object to a line."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from brenner_lint.schema.validation import built_in
from brenner_lint.sources.identifiers import canonical
from brenner_lint.sources.source import Work
from brenner_lint.syntax.file import File
from brenner_lint.syntax.json import read_json
from brenner_lint.syntax.text import Cause, Text, Unreadable

VERSION = 1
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
        self.header: dict[str, Any] = {"version": VERSION}
        self.lines: dict[str, LockLine] = {}
        self.faults: list[Unreadable] = []
        try:
            text = file.text
        except Unreadable as error:
            self.faults.append(error)
        else:
            for start, source in zip(text.line_starts, text.value.split("\n"), strict=True):
                if source.strip():
                    self._read_line(text, start, source)
        self._naming: dict[str, list[LockLine]] = {}
        for line in self.lines.values():
            for name in line.names:
                self._naming.setdefault(name, []).append(line)

    def _read_line(self, text: Text, start: int, source: str) -> None:
        try:
            node = read_json(text, start, source)
        except Unreadable as error:
            self.faults.append(error)
            return
        if violations := built_in("sources-lock").violations(node):
            message = violations[0].message
            if not node["version"].missing and node["id"].missing:
                message = f"this release reads version {VERSION} of the lock; upgrade brenner-lint"
            self.faults.append(Unreadable(Cause.SYNTAX, violations[0].span, message))
        elif node["id"].missing:
            self.header = node.value
        else:
            line = LockLine(node.value)
            # A merge may leave two lines for one identifier. The later answer holds.
            earlier = self.lines.get(line.id, line)
            self.lines[line.id] = max(
                line, earlier, key=lambda answer: answer.fields.get("checked", "")
            )

    def about(self, identifier: str) -> list[LockLine]:
        """The lines that name a canonical identifier, its own first."""
        return sorted(self._naming.get(identifier, ()), key=lambda line: line.id != identifier)


def rendered(header: dict[str, Any], lines: Iterable[LockLine]) -> bytes:
    objects = [header, *(line.fields for line in sorted(lines, key=lambda line: line.id))]
    text = "".join(json.dumps(fields, ensure_ascii=False) + "\n" for fields in objects)
    return text.encode(errors="backslashreplace")

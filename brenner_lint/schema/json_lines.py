"""A stored file of JSON Lines that git can merge: a line with its version, then sorted objects."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from brenner_lint.schema.validation import built_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.json import read_json
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Cause, Text, Unreadable

VERSION = 1
HEADER = json.dumps({"version": VERSION})

_MARKER = re.compile(r"(?:<{7}|\|{7}|={7}|>{7})(?:\s.*)?")
_CONFLICT = "a merge conflict is unresolved; `brenner-lint sources mend` keeps both sides' lines"


def _lines(text: Text) -> Iterator[tuple[int, str]]:
    every = zip(text.line_starts, text.value.split("\n"), strict=True)
    return ((start, line) for start, line in every if line.strip())


def as_line(fields: Mapping[str, Any]) -> str:
    """Some editors break a line at these separators, and half a surrogate pair has no encoding."""
    line = json.dumps(fields, ensure_ascii=False)
    return re.sub("[\x85\u2028\u2029\ud800-\udfff]", lambda sign: f"\\u{ord(sign[0]):04x}", line)


def in_order(lines: Iterable[str]) -> str:
    """Each line once, with the header first. A damaged line stays, and a conflict's markers go."""
    kept = {line for line in lines if line.strip() and not _MARKER.fullmatch(line)}
    headers = {line for line in kept if re.match(r'\{\s*"version"', line)}
    return "".join(f"{line}\n" for line in (*sorted(headers or [HEADER]), *sorted(kept - headers)))


class StoredLines:
    """A damaged line is a fault, and the others still count. So do both sides of a conflict."""

    def __init__(self, file: File, schema: str, noun: str) -> None:
        self.header: dict[str, Any] = {"version": VERSION}
        self.objects: dict[str, dict[str, Any]] = {}  # by the text of each one's line
        self.lines: list[str] = []  # every one, as it is written
        self.faults: list[Unreadable] = []
        self.refusal: Unreadable | None = None  # why this release must not rewrite the file
        self._schema, self._noun = built_in(schema), noun
        try:
            text = file.decoded
        except Unreadable as error:
            self.faults, self.refusal = [error], error
            return
        nodes, markers = {}, []
        for start, line in _lines(text):
            self.lines.append(line)
            try:
                if _MARKER.fullmatch(line):
                    markers.append(text.span(start, start + len(line)))
                else:
                    nodes[line] = read_json(text, start, line)
            except Unreadable as error:
                self.faults.append(error)
        self.faults += [Unreadable(Cause.MERGE_CONFLICT, span, _CONFLICT) for span in markers[:1]]
        is_valid = file.cached(
            f"valid as {schema}",
            lambda: all(self._schema.compiled.is_valid(node.value) for node in nodes.values()),
            "jsonschema_rs",
        )
        for line, node in nodes.items():
            self._add(line, node, is_valid)

    def _add(self, line: str, node: Node, is_valid: bool) -> None:
        is_header = node["version"].given and node["id"].missing and node["source"].missing
        if not is_valid and (violations := self._schema.violations(node)):
            upgrade = f"this release reads version {VERSION} of {self._noun}; upgrade brenner-lint"
            message = upgrade if is_header else violations[0].message
            self.faults.append(Unreadable(Cause.SYNTAX, violations[0].span, message))
            self.refusal = self.faults[-1] if is_header else self.refusal
        elif is_header:
            self.header = node.value
        else:
            self.objects[line] = node.value


def rendered(header: Mapping[str, Any], objects: Iterable[Mapping[str, Any]]) -> bytes:
    return "".join(f"{as_line(fields)}\n" for fields in (header, *objects)).encode()

"""A stored file of JSON Lines that git can merge: a line with its version, then sorted objects."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from brenner_lint.schema.validation import built_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.json import read_json
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Cause, Text, Unreadable

VERSION = 1


def _lines(text: Text) -> Iterator[tuple[int, str]]:
    every = zip(text.line_starts, text.value.split("\n"), strict=True)
    return ((start, line) for start, line in every if line.strip())


class StoredLines:
    """A damaged line is a fault, and the others still count."""

    def __init__(self, file: File, schema: str, noun: str) -> None:
        self.header: dict[str, Any] = {"version": VERSION}
        self.nodes: list[Node] = []
        self.faults: list[Unreadable] = []
        self._schema, self._noun = built_in(schema), noun
        try:
            text = file.text
        except Unreadable as error:
            self.faults.append(error)
            return
        nodes = []
        for start, line in _lines(text):
            try:
                nodes.append(read_json(text, start, line))
            except Unreadable as error:
                self.faults.append(error)
        is_valid = file.cached(
            f"valid as {schema}",
            lambda: all(self._schema.compiled.is_valid(node.value) for node in nodes),
            "jsonschema_rs",
        )
        for node in nodes:
            self._add(node, is_valid)

    def _add(self, node: Node, is_valid: bool) -> None:
        is_header = node["version"].given and node["id"].missing and node["source"].missing
        if not is_valid and (violations := self._schema.violations(node)):
            upgrade = f"this release reads version {VERSION} of {self._noun}; upgrade brenner-lint"
            message = upgrade if is_header else violations[0].message
            self.faults.append(Unreadable(Cause.SYNTAX, violations[0].span, message))
        elif is_header:
            self.header = node.value
        else:
            self.nodes.append(node)


def rendered(header: Mapping[str, Any], objects: Iterable[Mapping[str, Any]]) -> bytes:
    text = "".join(json.dumps(fields, ensure_ascii=False) + "\n" for fields in (header, *objects))
    return text.encode(errors="backslashreplace")

"""Edits to JSON text that follow the style which the file already has."""

import json
import re
from typing import Any

from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Edit


def _children(container: Node) -> list[Node]:
    return container.members() or container.items()


def _indent_at(node: Node) -> str:
    line = node.source.line_at(node.key_span.start).value
    return line[: len(line) - len(line.lstrip(" \t"))]


def _indent_step(source: str) -> str | None:
    match = re.search(r"[{\[]\n([ \t]+)", source)
    return match[1] if match else None


def _dumped(value: Any, beside: Node, indent: str | None) -> str:
    """JSON text for a line with this indentation, or all on one line if that is None."""
    source = beside.source.value
    escaped = source.isascii() and bool(re.search(r"\\u(?!00[01])", source))
    step = None if indent is None else _indent_step(source)
    tight = step is None and '":' in source and '": ' not in source
    separators = (",", ":") if tight else None
    dumped = json.dumps(value, indent=step, ensure_ascii=escaped, separators=separators)
    return dumped.replace("\n", "\n" + (indent or ""))


def replace(node: Node, value: Any) -> Edit:
    span = node.span
    return Edit(span.start, span.end, _dumped(value, node, _indent_at(node)))


def remove(node: Node) -> Edit:
    """Take a member or an element out, with its comma."""
    assert node.parent is not None
    siblings = _children(node.parent)
    index = [sibling.step for sibling in siblings].index(node.step)
    if index:
        return Edit(siblings[index - 1].span.end, node.span.end, "")
    if len(siblings) > 1:
        return Edit(node.key_span.start, siblings[1].key_span.start, "")
    return Edit(node.parent.span.start + 1, node.parent.span.end - 1, "")


def insert(container: Node, value: Any, key: str | None = None, index: int | None = None) -> Edit:
    """Add an element, or with `key` a member. It goes last unless `index` is given."""
    siblings = _children(container)
    if not siblings:
        return replace(container, [value] if key is None else {key: value})
    opening = container.source.value[container.span.start : siblings[0].key_span.start]
    indent = _indent_at(siblings[0]) if "\n" in opening else None
    entry = _dumped(value, container, indent)
    if key is not None:
        entry = _dumped({key: 0}, container, None)[1:-2] + entry
    comma = _dumped([0, 0], container, None)[2:-2] if indent is None else f",\n{indent}"
    if index == 0:
        return Edit(siblings[0].key_span.start, siblings[0].key_span.start, entry + comma)
    end = siblings[-1 if index is None else index - 1].span.end
    return Edit(end, end, comma + entry)


def put(owner: Node, key: str, value: Any, index: int | None = None) -> Edit:
    """Set a member of an object, whether or not it is there."""
    return insert(owner, value, key, index) if owner[key].missing else replace(owner[key], value)

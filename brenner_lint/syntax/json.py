"""Strict JSON and JSON Lines."""

import json
import math
import re
from typing import Any, NoReturn

from brenner_lint import limits
from brenner_lint.syntax import json_faults
from brenner_lint.syntax.node import Extent, Node, Steps
from brenner_lint.syntax.text import Cause, Text, Unreadable

_SPACE = re.compile(r"[ \t\n]*")
_SEPARATOR = re.compile(r"[ \t\n]*[,:]?[ \t\n]*")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class _Refused(Exception):
    """Python's reader would take this, but it is not JSON or it is past a limit."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise _Refused
    return members


def _constant(_: str) -> NoReturn:
    raise _Refused


def _integer(digits: str) -> int:
    if len(digits) > limits.NUMBER_DIGITS:
        raise _Refused
    return int(digits)


def _decimal(digits: str) -> float:
    if math.isinf(number := float(digits)):
        raise _Refused
    return number


_STRICT = json.JSONDecoder(
    object_pairs_hook=_object, parse_constant=_constant, parse_int=_integer, parse_float=_decimal
)
_PLAIN = json.JSONDecoder()


def _too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limits.NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) is dict or type(inner) is list
        ]
        if not level:
            return False
    return True


def _excess(source: str) -> str | None:
    containers = source.count("[") + source.count("{")
    if containers > limits.JSON_CONTAINERS:
        return f"{limits.JSON_CONTAINERS:,} lists and objects"
    if containers + source.count(",") > limits.JSON_VALUES:
        return f"{limits.JSON_VALUES:,} values"
    return None


def _refuse_excess(text: Text, start: int, source: str) -> None:
    """Parsed values take tens of times the room of their text, so they are counted first."""
    if len(source) <= limits.JSON_CONTAINERS or not _excess(source):
        return
    outside_strings = source.replace("\\\\", "").replace('\\"', "").split('"')[::2]
    if excess := _excess("".join(outside_strings)):
        message = f"the JSON has more than {excess}"
        raise Unreadable(Cause.LIMIT, text.span(start, start + 1), message)


def _value(text: Text, start: int, source: str) -> Any:
    """Parse `source`, which stands at `start` in the text."""
    _refuse_excess(text, start, source)
    try:
        value = _STRICT.decode(source)
    except json.JSONDecodeError as error:
        raise json_faults.explain(text, start, source, error) from None
    except (_Refused, RecursionError):
        json_faults.scan(text, start, source)
        raise
    nests = source.count("[") + source.count("{") > limits.NESTING
    if (nests and _too_deep(value)) or _SURROGATE.search(source):
        json_faults.scan(text, start, source)
    return value


def loads(source: str) -> Any:
    """A value held as JSON text inside another file. Raises `Unreadable`."""
    return _value(Text("", source), 0, source)


def _skip(pattern: re.Pattern[str], source: str, offset: int) -> int:
    match = pattern.match(source, offset)
    return match.end() if match else offset


class _Locator:
    """Finds values by reading again, one container at a time and each at most once."""

    def __init__(self, source: str, start: int) -> None:
        self._source = source
        self._start = start
        self._root = Extent(_skip(_SPACE, source, 0), 0)
        self._members: dict[int, dict[str | int, Extent]] = {}

    def __call__(self, steps: Steps) -> Extent:
        if not self._root.end:
            self._root = Extent(self._root.start, len(self._source.rstrip()))
        extent = self._root
        for step in steps:
            if extent.start not in self._members:
                self._members[extent.start] = self._read(extent.start)
            if step not in self._members[extent.start]:
                break
            extent = self._members[extent.start][step]
        shift = self._start
        key = extent.key and (extent.key[0] + shift, extent.key[1] + shift)
        return Extent(extent.start + shift, extent.end + shift, key)

    def _read(self, opening: int) -> dict[str | int, Extent]:
        source = self._source
        members: dict[str | int, Extent] = {}
        offset = _skip(_SPACE, source, opening + 1)
        while source[opening] in "{[" and source[offset] not in "}]":
            step, key = len(members), None
            if source[opening] == "{":
                step, end = _PLAIN.raw_decode(source, offset)
                key, offset = (offset, end), _skip(_SEPARATOR, source, end)
            end = _PLAIN.raw_decode(source, offset)[1]
            members[step] = Extent(offset, end, key)
            offset = _skip(_SEPARATOR, source, end)
        return members


def read_json(text: Text, start: int = 0, source: str | None = None) -> Node:
    """Parse the text, or `source`, a part of it such as a fence that stands at `start`."""
    source = text.value if source is None else source
    return Node(_value(text, start, source), text, _Locator(source, start))


def read_as_others_do(text: Text) -> Node:
    """For a file that other programs own: of two equal keys the last counts, and NaN is fine."""
    _refuse_excess(text, 0, text.value)
    try:
        value = _PLAIN.decode(text.value)
    except (ValueError, RecursionError):
        return read_json(text)  # which says what is wrong, and where
    return Node(value, text, _Locator(text.value, 0))


def read_json_lines(text: Text) -> list[Node]:
    _refuse_excess(text, 0, text.value)
    lines = zip(text.line_starts, text.value.split("\n"), strict=True)
    return [read_json(text, start, line) for start, line in lines if line.strip()]

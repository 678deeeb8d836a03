"""YAML 1.2 as JSON values, built from parser events so that limits apply while reading."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from brenner_lint import limits
from brenner_lint.phrases import quoted
from brenner_lint.syntax.node import Extent, Locate, Node, Steps, locate_in, nearest_in_json
from brenner_lint.syntax.text import Cause, Text, Unreadable

Scalar = Callable[[str], Any]

_WORDS = {
    spelling: value
    for word, value in (("null", None), ("~", None), ("", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
_NUMBER = re.compile(r"[-+]?(?:([0-9]+)|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)")
_OTHER_BASES = r"0x[0-9A-Fa-f]{1,32}|0o[0-7]{1,32}"
_NOT_FINITE = r"[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)"
_ONE_WORD = r"(\w{1,100}): +(\w[\w./:-]*\w) *"
_TYPED_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("null", "bool", "int", "float")}


def _plain_scalar(word: str) -> Any:
    """Dates stay text, as they would in JSON."""
    if word in _WORDS:
        return _WORDS[word]
    if len(word) <= limits.NUMBER_DIGITS and (number := _NUMBER.fullmatch(word)):
        return int(word) if number[1] else nearest_in_json(float(word))
    if "." in word[:2] and re.compile(_NOT_FINITE).fullmatch(word):
        return nearest_in_json(float(word.replace(".", "")))
    return (
        int(word, 0) if word.startswith("0") and re.compile(_OTHER_BASES).fullmatch(word) else word
    )


class _Builder:
    def __init__(
        self, text: Text, start: int, events: Iterator[Any], keep_places: bool, scalar: Scalar
    ) -> None:
        self._scalar = scalar
        self._text = text
        self._start = start
        self._events = events
        self._keep_places = keep_places
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # the value, its size and its depth
        self._count = 0
        self._aliased = 0
        self._deepest = 0
        self.extents: dict[Steps, Extent] = {}

    def documents(self) -> list[Any]:
        values: list[Any] = []
        for event in self._events:
            if type(event).__name__ == "DocumentStartEvent":
                values.append(self._value(next(self._events), (len(values),), None))
        return values

    def _place(self, event: Any) -> tuple[int, int]:
        return self._start + event.start_mark.index, self._start + event.end_mark.index

    def _fault(self, cause: Cause, event: Any, message: str) -> Unreadable:
        return Unreadable(cause, self._text.span(*self._place(event)), message)

    def _reach(self, depth: int, event: Any) -> None:
        if depth > limits.NESTING:
            message = f"the YAML is nested more than {limits.NESTING} levels deep"
            raise self._fault(Cause.LIMIT, event, message)
        self._deepest = max(self._deepest, depth)

    def _value(self, event: Any, steps: Steps, key: Any) -> Any:
        kind, last, count = type(event).__name__, event, self._count
        self._count += 1
        value: Any
        depth = 0
        if kind == "ScalarEvent":
            is_typed = event.tag in _TYPED_TAGS if event.tag else not event.style
            value = self._scalar(event.value) if is_typed else event.value
        elif kind == "AliasEvent":
            value = self._alias(event, steps)
        else:
            outer, self._deepest = self._deepest, 0
            self._reach(len(steps), event)
            value, last = self._sequence(steps) if kind[0] == "S" else self._mapping(steps)
            depth, self._deepest = self._deepest - len(steps), max(outer, self._deepest)
        if event.anchor and kind != "AliasEvent":
            self._anchors[event.anchor] = (value, self._count - count, depth)
        if self._keep_places:
            start, end = self._place(event)[0], self._place(last)[1]
            self.extents[steps] = Extent(start, end, key and self._place(key))
        return value

    def _alias(self, event: Any, steps: Steps) -> Any:
        if event.anchor not in self._anchors:
            message = f"the alias *{event.anchor} has no complete anchor before it"
            raise self._fault(Cause.SYNTAX, event, message)
        value, size, depth = self._anchors[event.anchor]
        self._reach(len(steps) + depth, event)
        self._count += size
        self._aliased += size
        if self._aliased > limits.YAML_ALIAS_VALUES:
            message = f"the aliases expand to more than {limits.YAML_ALIAS_VALUES:,} values"
            raise self._fault(Cause.LIMIT, event, message)
        return value

    def _sequence(self, steps: Steps) -> tuple[list[Any], Any]:
        items: list[Any] = []
        while type(event := next(self._events)).__name__ != "SequenceEndEvent":
            items.append(self._value(event, (*steps, len(items)), None))
        return items, event

    def _mapping(self, steps: Steps) -> tuple[dict[str, Any], Any]:
        members: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while (kind := type(key := next(self._events)).__name__) != "MappingEndEvent":
            if kind != "ScalarEvent":
                raise self._fault(Cause.SYNTAX, key, "a key must be plain text; put it in quotes")
            if key.value in members:
                message = f"duplicate key {quoted(key.value)}; keep one of the two"
                raise self._fault(Cause.SYNTAX, key, message)
            value = self._value(next(self._events), (*steps, key.value), key)
            others = value if isinstance(value, list) else [value]
            if key.value == "<<" and all(isinstance(other, dict) for other in others):
                for other in others:
                    merged = other | merged
            else:
                members[key.value] = value
        return merged | members if merged else members, key


def _quick_events(source: str) -> Iterator[Any]:
    try:
        from _ruamel_yaml import CParser
    except ImportError:  # it has no wheel for Windows on ARM
        return _thorough_events(source)
    return iter(CParser(source).get_event, None)


def _thorough_events(source: str) -> Iterator[Any]:
    from ruamel.yaml import YAML

    for event in YAML(typ="safe", pure=True).parse(source):
        if type(event).__name__ == "ScalarEvent":
            # JSON writes an emoji as two escapes, which this parser leaves unjoined.
            event.value = event.value.encode("utf-16", "surrogatepass").decode("utf-16")
        yield event


def _build(
    text: Text, start: int, source: str, keep_places: bool, scalar: Scalar = _plain_scalar
) -> tuple[list[Any], Locate]:
    from ruamel.yaml.error import YAMLError

    try:
        try:
            builder = _Builder(text, start, _quick_events(source), keep_places, scalar)
            return builder.documents(), locate_in(builder.extents)
        except YAMLError:
            # The C parser knows only YAML 1.1, so the Python one has the last word.
            builder = _Builder(text, start, _thorough_events(source), keep_places, scalar)
            return builder.documents(), locate_in(builder.extents)
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        raise _explain(text, start, source, error) from None


def _explain(text: Text, start: int, source: str, error: Exception) -> Unreadable:
    mark = getattr(error, "problem_mark", None)
    offset = min(mark.index if mark else getattr(error, "position", 0), len(source.rstrip()))
    parts = (getattr(error, name, None) for name in ("context", "problem", "reason"))
    reason = ", ".join(str(part) for part in parts if part) or "an escape or directive is invalid"
    if source.startswith("\t", offset):
        reason = "indent with spaces, not tabs"
    elif source.startswith("```", offset):
        reason = "a Markdown fence is not YAML; remove it"
    elif ":\xa0" in source:
        offset, reason = source.index(":\xa0") + 1, "a no-break space follows this colon"
    elif "mapping values are not allowed" in reason:
        reason = "a value that holds a colon and a space must be in quotes"
    place = text.span(start + offset, start + offset + 1)
    return Unreadable(Cause.SYNTAX, place, f"invalid YAML: {reason}")


def values_in(text: Text) -> list[Any]:
    return _build(text, 0, text.value, keep_places=False)[0]


def read_yaml(text: Text, start: int = 0, source: str | None = None) -> list[Node]:
    """The documents in the text, or in `source`, a part of it that stands at `start`."""
    body = text.value if source is None else source
    return placed(_build(text, start, body, keep_places=False)[0], text, start, body)


def placed(values: list[Any], text: Text, start: int = 0, source: str | None = None) -> list[Node]:
    """Documents that were read before. The text is parsed again if a place is asked for."""
    body = text.value if source is None else source

    @cache
    def places() -> Locate:
        return _build(text, start, body, keep_places=True)[1]

    def locator(document: int) -> Locate:
        return lambda steps: places()((document, *steps))

    return [Node(value, text, locator(index)) for index, value in enumerate(values)]


def require_valid(text: Text, start: int, source: str) -> None:
    """Raises `Unreadable`. Distinct keys with a word each are valid, and need no parser loaded."""
    words = [re.fullmatch(_ONE_WORD, line) for line in source.rstrip("\n").split("\n")]
    if len({word[1] for word in words if word}) < len(words):
        read_yaml(text, start, source)


def read_loosely(source: str, keys: Sequence[str]) -> dict[str, Any]:
    """Some top-level keys, with each scalar as it is written, so that an id keeps its zeros.

    Each key is read on its own: a flaw in one, such as an unquoted colon, must not hide the others.
    """
    values: dict[str, Any] = {}
    for entry in re.finditer(rf"(?m)^(?:{'|'.join(keys)}):.*(?:\n(?:[ \t-].*|$))*", source):
        # Thousands of copies are indexed by such a word, and starting a parser for each is slow.
        if word := re.fullmatch(_ONE_WORD, entry[0].rstrip()):
            values |= {} if word[2].lower() == "null" else {word[1]: word[2]}
            continue
        with contextlib.suppress(Unreadable):
            value = _build(Text("", entry[0]), 0, entry[0], keep_places=False, scalar=str)[0][0]
            values |= value if isinstance(value, dict) else {}
    return values


_FRONT_MATTER = re.compile(r"---[ \t]*\n(?!\n)((?:[^\n]*+\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")


def front_matter(source: str) -> re.Match[str] | None:
    """The fenced YAML at the top of a file, as group 1. Two rules round plain prose are not it."""
    match = _FRONT_MATTER.match(source)
    return match if match and re.search(r"(?m)^[\w\"'][^\n:]*:", match[1]) else None

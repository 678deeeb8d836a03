"""A parsed value that can find its place in the text, which it does only when asked."""

import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from typing import Any, NamedTuple

from brenner_lint.syntax.text import Span, Text

Steps = tuple[str | int, ...]


class Extent(NamedTuple):
    start: int
    end: int
    key: tuple[int, int] | None = None

    @property
    def offsets(self) -> tuple[int, int]:
        return self.start, self.end


Locate = Callable[[Steps], Extent]


class _Absence(Enum):
    """As text, these have no digits that could be taken for a date."""

    MISSING = "missing"
    INVALID = "invalid"


_MISSING, _INVALID = _Absence


def nearest_in_json(number: float) -> float | None:
    """JSON has no NaN, which is read as null, and no infinity, which is the largest number."""
    return None if math.isnan(number) else max(min(number, sys.float_info.max), -sys.float_info.max)


def locate_in(extents: Mapping[Steps, Extent]) -> Locate:
    """Look places up in a table. A value without an entry stands where its owner does."""

    def locate(steps: Steps) -> Extent:
        while steps and steps not in extents:
            steps = steps[:-1]
        return extents.get(steps, Extent(0, 0))

    return locate


class Node:
    """One value of a document. A step that leads nowhere gives a missing node, never an error."""

    __slots__ = ("_locate", "parent", "source", "step", "value")

    def __init__(
        self,
        value: Any,
        source: Text,
        locate: Locate,
        parent: "Node | None" = None,
        step: str | int = "",
    ) -> None:
        self.value = value
        self.source = source
        self.parent = parent
        self.step = step
        self._locate = locate

    def _child(self, step: str | int, value: Any) -> "Node":
        return Node(value, self.source, self._locate, self, step)

    def __getitem__(self, step: str | int) -> "Node":
        value = self.value
        if isinstance(value, dict):
            return Node(value.get(step, _MISSING), self.source, self._locate, self, step)
        if isinstance(value, list) and isinstance(step, int) and step < len(value):
            return self._child(step, value[step])
        return self._child(step, _INVALID if value is _INVALID else _MISSING)

    def text_at(self, key: str) -> str | None:
        """`self[key].text`, without the cost of a node."""
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return value if isinstance(value, str) else None

    def at(self, steps: Iterable[str | int]) -> "Node":
        node = self
        for step in steps:
            node = node[step]
        return node

    def at_pointer(self, pointer: str) -> "Node":
        """Follow a JSON Pointer. Where it leads nowhere, this is the first step that is missing."""
        node = self
        for step in pointer.split("/")[1:]:
            is_index = isinstance(node.value, list) and re.fullmatch("[0-9]{1,9}", step)
            node = node[int(step) if is_index else step.replace("~1", "/").replace("~0", "~")]
            if node.missing:
                break
        return node

    def items(self) -> list["Node"]:
        """The elements of a list. Anything else has none."""
        if not isinstance(self.value, list):
            return []
        return [self._child(index, value) for index, value in enumerate(self.value)]

    def members(self) -> list["Node"]:
        """The values of an object, each with its key as `step`. Anything else has none."""
        if not isinstance(self.value, dict):
            return []
        return [self._child(key, value) for key, value in self.value.items()]

    def objects(self) -> Iterator["Node"]:
        """Every object at or under this node, in document order."""
        pending = [self]
        while pending:
            node = pending.pop()
            if isinstance(node.value, dict):
                yield node
            inner = node.members() or node.items()
            pending += [child for child in reversed(inner) if isinstance(child.value, dict | list)]

    @property
    def missing(self) -> bool:
        return self.value is _MISSING

    @property
    def invalid(self) -> bool:
        """Whether a schema rejected this value, or one that holds it."""
        return self.value is _INVALID

    @property
    def given(self) -> bool:
        """Whether there is a value other than null, valid or not."""
        return self.value is not None and self.value is not _MISSING

    @property
    def text(self) -> str | None:
        return self.value if isinstance(self.value, str) else None

    @property
    def as_written(self) -> str | None:
        """Text, or a number's own digits: the parser would drop the zeros of an arXiv id."""
        if self.number is None:
            return self.text
        written = self.span.value
        return written if written[:1].isdigit() else str(self.number)

    @property
    def number(self) -> float | None:
        return self.value if type(self.value) in (int, float) else None

    @property
    def boolean(self) -> bool | None:
        return self.value if isinstance(self.value, bool) else None

    def texts(self) -> list[str]:
        """The strings in a list."""
        values = self.value if isinstance(self.value, list) else ()
        return [value for value in values if isinstance(value, str)]

    def lineage(self) -> list["Node"]:
        """The nodes from the root, which is left out, down to this one."""
        nodes, node = [], self
        while node.parent is not None:
            nodes.append(node)
            node = node.parent
        return nodes[::-1]

    @property
    def steps(self) -> Steps:
        return tuple(node.step for node in self.lineage())

    def _subject(self) -> str:
        """The way here by keys and ids, which holds when elements are added or moved."""
        return "/".join(
            node.step if isinstance(node.step, str) else node["id"].text or ""
            for node in self.lineage()
        )

    @property
    def span(self) -> Span:
        start, end, _ = self._locate(self.steps)
        return self.source.span(start, end, self._subject())

    @property
    def key_span(self) -> Span:
        start, end, key = self._locate(self.steps)
        return self.source.span(*(key or (start, end)), self._subject())

    @property
    def head(self) -> Span:
        """Like `span`, but only the opening of a list or an object."""
        span = self.span
        if not isinstance(self.value, dict | list):
            return span
        if self.source.value.startswith(("{", "["), span.start):
            return span._replace(end=span.start + 1)
        return span._replace(end=min(span.end, self.source.line_at(span.start).end))

    def without(self, rejected: Iterable[Steps]) -> "Node":
        """This root with the rejected values marked invalid, so that no rule trips on them."""
        holder: list[Any] = [self.value]
        copied: set[int] = set()
        for steps in rejected:
            owner: Any = holder
            *way, last = (0, *steps)
            for step in way:
                if owner[step] is _INVALID:
                    break
                if id(owner[step]) not in copied:
                    owner[step] = owner[step].copy()
                    copied.add(id(owner[step]))
                owner = owner[step]
            else:
                owner[last] = _INVALID
        return self.holding(holder[0])

    def holding(self, value: Any) -> "Node":
        """The same place with another value."""
        return Node(value, self.source, self._locate, self.parent, self.step)


def unplaced(value: Any, path: str = "") -> Node:
    """A value that stands nowhere in a text."""
    return Node(value, Text(path, ""), locate_in({}))

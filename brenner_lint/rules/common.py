"""Pieces that several families use."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from brenner_lint.problem import Problem
from brenner_lint.schema.violation import Violation

T = TypeVar("T")


def duplicates(items: Iterable[T], key: Callable[[T], Hashable]) -> Iterator[tuple[T, T]]:
    """Each item whose key came before, after the first with that key. None is no key."""
    first: dict[Hashable, T] = {}
    for item in items:
        if (value := key(item)) in first:
            yield first[value], item
        elif value is not None:
            first[value] = item


def schema_problems(violations: Iterable[Violation], rule: str | None = None) -> Iterator[Problem]:
    """Those that the schema gives to this rule. Without a name, those that it gives to none."""
    for violation in violations:
        if violation.rule == rule and not violation.is_unknown_key:
            yield Problem(violation.span, violation.message)


def unknown_keys(violations: Iterable[Violation]) -> Iterator[Problem]:
    return (
        Problem(violation.span, violation.message)
        for violation in violations
        if violation.is_unknown_key
    )

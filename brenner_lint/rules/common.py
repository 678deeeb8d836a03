"""Pieces that several families use."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from brenner_lint.formats.pack import Pack
from brenner_lint.phrases import listed, shortened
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
    return (Problem(found.span, found.message) for found in violations if found.is_unknown_key)


def why_unresolved(reference: str, pack: Pack | None) -> str:
    """Says that an id is not in a thread's pack, and what is."""
    if pack is None:
        return f"{reference} is cited, but this thread has no evidence.json"
    for id in (reference, reference.partition("#")[0]):
        if id in pack.retired:
            return f"{id} was retired ({shortened(pack.retired[id])})"
    if record := pack.record_of(reference):
        anchors = listed([excerpt.anchor or "" for excerpt in record.excerpts], most=6)
        return f"{reference} is not in the pack: {record.id} has {anchors or 'no excerpts'}"
    held = listed(sorted(pack.by_id), most=4) if len(pack.by_id) <= 4 else ""
    held = held or (f"ids up to EV-{pack.highest_number:03d}" if pack.by_id else "no records")
    return f"{reference} is not in the pack, which has {held}"

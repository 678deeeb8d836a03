"""Bound numbers: links whose text is a number and whose target is a value in a results file."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from brenner_lint import paths
from brenner_lint.prose.model import Mark, MarkKind, Prose, Stretch

if TYPE_CHECKING:
    from brenner_lint.quantities.reading import Quantity

_TARGET = r"(?i)(?![a-z][\w+.-]+:|//)([^#?]+\.(?:json|ya?ml|toml|[ct]sv|parquet))/?#(.*)"
_RELATION = r"(?P<relation>[<>]=?|[≤≥⩽⩾]|\\[lg][et]q?)[\s*_$]*"
_SPELT_OTHERWISE = {"<=": "≤", ">=": "≥", "⩽": "≤", "⩾": "≥", "\\lt": "<", "\\gt": ">"}
_SPELT_OTHERWISE |= {"\\le": "≤", "\\leq": "≤", "\\ge": "≥", "\\geq": "≥"}


class Binding(NamedTuple):
    at: Stretch  # the number as it is shown
    quantity: "Quantity"
    is_percentage: bool
    path: str  # from the root
    fragment: str  # still with its percent-escapes
    relation: str = "="  # or one of <, ≤, > and ≥
    may_be_equal: bool = False  # the relation stands before the link, and may be no part of it


def _binding(prose: Prose, link: Mark, target: re.Match[str], document: str) -> Binding | None:
    from brenner_lint.quantities.reading import only_quantity

    inside = re.compile(rf"[\s*_$]*(?:[^\W\d]\w{{0,3}}[\s*_]*)?{_RELATION}").match(
        prose.text, *link.offsets
    )
    start = inside.end() if inside else link.start
    if not (quantity := only_quantity(prose.text[start : link.end])):
        return None
    sign = inside or re.search(rf"{_RELATION}\Z", prose.text[max(start - 8, 0) : start])
    relation = _SPELT_OTHERWISE.get(sign["relation"], sign["relation"]) if sign else "="
    at, name = Stretch(prose, start + quantity.start, start + quantity.end), unquote(target[1])
    is_percentage = re.compile(r"[*_\s\\$]*+(?:%|per ?cent\b)").match(prose.text, at.end)
    path = paths.join("" if name.startswith("/") else paths.parent(document), name.lstrip("/"))
    return Binding(at, quantity, bool(is_percentage), path, target[2], relation, not inside)


def _links_to_values(prose: Prose) -> Iterator[tuple[Mark, re.Match[str]]]:
    for link in prose.marked(MarkKind.LINK):
        target = re.fullmatch(_TARGET, link.value)
        if target and (target[2].startswith("/") or "column=" in target[2]):
            yield link, target


def bindings_in(prose: Prose, document: str) -> Iterator[Binding]:
    every = (_binding(prose, link, target, document) for link, target in _links_to_values(prose))
    return filter(None, every)


def without_numbers(prose: Prose) -> Iterator[Stretch]:
    """The comments that name a value, and follow no number."""
    links = (Stretch(prose, *link.offsets) for link, _ in _links_to_values(prose))
    return (link for link in links if not link.text.strip())

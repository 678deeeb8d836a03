"""Bound numbers: links whose text is a number and whose target is a value in a results file."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from brenner_lint import paths
from brenner_lint.prose.model import MarkKind, Prose, Stretch

if TYPE_CHECKING:
    from brenner_lint.quantities.reading import Quantity

_TARGET = r"(?i)(?![a-z][\w+.-]+:|//)([^#?]+\.(?:json|ya?ml|toml|[ct]sv|parquet))/?#(.*)"


class Binding(NamedTuple):
    at: Stretch  # the number as it is shown
    quantity: "Quantity"
    is_percentage: bool
    path: str  # from the root
    fragment: str  # still with its percent-escapes


def bindings_in(prose: Prose, document: str) -> Iterator[Binding]:
    for link in prose.marked(MarkKind.LINK):
        target = re.fullmatch(_TARGET, link.value)
        if not target or not (target[2].startswith("/") or "column=" in target[2]):
            continue
        from brenner_lint.quantities.reading import only_quantity

        if quantity := only_quantity(prose.text[link.start : link.end]):
            at = Stretch(prose, link.start + quantity.start, link.start + quantity.end)
            name = unquote(target[1])
            folder = "" if name.startswith("/") else paths.parent(document)
            is_percentage = bool(
                re.match(r"[*_\s\\]*(?:%|per ?cent\b)", prose.text[at.end : at.end + 12])
            )
            yield Binding(
                at, quantity, is_percentage, paths.join(folder, name.lstrip("/")), target[2]
            )

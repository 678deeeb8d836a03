"""What depends on what: for each file, where the questions of its last check were about.

A check gives the same result, and asks the same questions, until one of its answers changes. So
the files that a change bears on are the same whether the map is from before it or from after.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from brenner_lint import paths

Watches = Mapping[str, Sequence[tuple[str, str, bool]]]


class Change:
    """Some changed paths. One that is a link or a submodule changes all that lies beyond it."""

    def __init__(self, changed: Iterable[str]) -> None:
        self.paths = set(changed)
        self.below: dict[str, list[str]] = {}
        for path in self.paths:
            for folder in paths.ancestors(path):
                self.below.setdefault(folder, []).append(path)

    def touches(self, place: str, names: str, is_deep: bool) -> bool:
        if place in self.paths or not self.paths.isdisjoint(paths.ancestors(place)):
            return True
        return any(
            (is_deep or paths.parent(path) == place) and re.fullmatch(names, paths.name(path))
            for path in (self.below.get(place, ()) if names else ())
        )


class Readers(NamedTuple):
    by_path: set[str]  # they asked about a changed path itself
    by_listing: set[str]  # they looked through a folder, and the change may be nothing to them


class DependencyMap:
    def __init__(self) -> None:
        self._watches: dict[str, Sequence[tuple[str, str, bool]]] = {}

    def record(self, watches: Watches) -> None:
        """In place of what these files watched before."""
        self._watches.update(watches)

    def _touched(self, change: Change) -> Iterator[tuple[str, str]]:
        """Each reader, with the `names` of a watch of it that the change touches."""
        verdicts: dict[tuple[str, str, bool], bool] = {}
        for reader, watches in self._watches.items():
            for place, names, is_deep in watches:
                if (watch := (place, names, is_deep)) not in verdicts:
                    verdicts[watch] = change.touches(*watch)
                if verdicts[watch]:
                    yield reader, names

    def readers_of(self, changed: Collection[str]) -> Readers:
        by_path, by_listing = set[str](), set[str]()
        for reader, names in self._touched(Change(changed)):
            (by_listing if names else by_path).add(reader)
        return Readers(by_path, by_listing - by_path)

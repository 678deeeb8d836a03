"""The map's keys in few words: the paths that any file watches, for `idle` to match."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from brenner_lint import paths
from brenner_lint.checked import ANY_NAME
from brenner_lint.formats import layout, registry
from brenner_lint.incremental import idle
from brenner_lint.incremental.dependency_map import Watches
from brenner_lint.repo.snapshot import View
from brenner_lint.settings import CONFIG_NAMES, Config, Patterns

# A new file of such a name may be checked, though nothing watches it yet.
_ENDINGS = "|".join(map(re.escape, (*registry.SUFFIXES, *CONFIG_NAMES)))
_USUAL = rf"(?i)(?:{_ENDINGS})\Z|(?:\A|/){layout.ARTIFACTS}/|\.parquet/"


def _listed_by(config: Config) -> Iterator[tuple[str, str]]:
    entries = (
        *(entry.files for entry in config.quotes),
        *(entry.files for entry in config.schemas),
    )
    for listed in (*config.files.values(), *entries):
        regexes = listed.regexes if isinstance(listed, Patterns) else ()
        yield from ((paths.child(config.folder, ""), regex) for regex in regexes)


def with_watched(
    state: dict[str, Any], watches: Watches, configs: Iterable[Config], view: View
) -> dict[str, Any]:
    """Add to a map's state. Nothing is dropped until the map is made again, which is safe."""
    places = {*state.get("places", ()), *state["links"], *state["links"].values()}
    patterns = {("", _USUAL), *map(tuple, state.get("patterns", ()))}
    configured, outside = set(state.get("configs", ())), dict(state.get("outside", {}))
    for place, names in {(place, names) for own in watches.values() for place, names, _ in own}:
        if names not in ("", ANY_NAME):
            patterns.add(("", rf"(?:\A|/)(?:{names})\Z"))
        elif not re.search(_USUAL, place):
            places.add(place)
        if paths.name(place) in CONFIG_NAMES:
            configured.add(place)
    for config in configs:
        places.update(config.sources, config.libraries)
        patterns.update(_listed_by(config))
        # git does not say when these change, and they too decide what is asked.
        named = (*config.libraries, *config.read_for(config.path or ""))
        unlisted = (path for path in named if view.disk and not view.tree.blob(path))
        outside |= {path: idle.stamp(view.disk.root, path) for path in unlisted if view.disk}
    state |= {"places": sorted(places), "patterns": sorted(patterns)}
    state |= {"configs": sorted(configured), "outside": outside}
    return state

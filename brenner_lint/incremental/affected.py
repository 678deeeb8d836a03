"""Which files a change affects, by a map that is first brought up to date."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from brenner_lint import paths, resources
from brenner_lint.formats.layout import table_folder
from brenner_lint.incremental import idle
from brenner_lint.incremental.dependency_map import DependencyMap, Readers, Watches
from brenner_lint.incremental.watched_paths import with_watched
from brenner_lint.repo.snapshot import Snapshot
from brenner_lint.settings import CONFIG_NAMES, Config, holds_settings
from brenner_lint.trees import history
from brenner_lint.trees.git import Git


class Survey(NamedTuple):
    """What checking some files showed, apart from their problems."""

    watches: Watches
    libraries: Collection[str]
    configs: Collection[Config]


class MapFile(NamedTuple):
    """Where the map of the index is kept."""

    git: Git
    location: str
    note: str | None  # the idle note that follows it


def _other_names(changed: Iterable[str], links: Mapping[str, str]) -> set[str]:
    """With the tables that these are parts of, and the paths that lead to them through links."""
    links_to: dict[str, list[str]] = {}
    for link, target in links.items():
        links_to.setdefault(target, []).append(link)
    names, newest = set[str](), set(changed)
    for _ in range(paths.MOST_LINKS):
        names |= (newest := newest | set(filter(None, map(table_folder, newest))))
        through = {
            link + path[len(target) :]
            for path in (newest if links else ())
            for target in (path, *paths.ancestors(path))
            for link in links_to.get(target, ())
            # A link to a folder above itself would give names without end.
            if target == path or not paths.within(link, target)
        }
        beyond = {
            link for link, target in links.items() if newest.intersection(paths.ancestors(target))
        }
        newest = (through | beyond) - names
    return names


class Affected:
    def __init__(
        self,
        snapshot: Snapshot,
        survey: Callable[[Collection[str], Collection[str]], Survey],
        map_file: MapFile | None,
    ) -> None:
        """`survey` checks some files. It is also told which files are known to be libraries."""
        self._snapshot = snapshot
        self._tree = snapshot.view.tree
        self._survey = survey
        self._map_file = map_file

    def _links_among(self, listed: Iterable[str]) -> dict[str, str]:
        targets = ((path, self._tree.link_target(path)) for path in listed)
        return {path: target for path, target in targets if target is not None}

    def _configures(self, path: str) -> bool:
        """Whether a file holds settings, or did at a base."""
        if paths.name(path) not in CONFIG_NAMES:
            return False
        versions = filter(None, [self._snapshot.file(path), *self._snapshot.earlier(path)])
        return any(map(holds_settings, versions))

    def _readers(
        self, map: DependencyMap, state: dict[str, Any], changed: Iterable[str]
    ) -> Readers:
        names = _other_names(changed, state["links"])
        by_path, by_listing = map.readers_of(names)
        for path in filter(self._configures, names):  # it may give any file below it a format
            by_path.update(self._tree.files(paths.parent(path)))
        # A library is checked only for the sake of a document that names it.
        if libraries := (by_path | by_listing).intersection(state["libraries"]):
            by_listing |= map.readers_of(libraries).by_path
        return Readers(by_path, by_listing - by_path - libraries)

    @cached_property
    def _afresh(self) -> tuple[DependencyMap, dict[str, Any]]:
        """Checking everything is plainly safe, and the cache of results makes it quick."""
        files, map = self._tree.files(""), DependencyMap()
        survey = self._survey(files, ())
        map.record(survey.watches)
        return map, {"links": self._links_among(files), "libraries": survey.libraries}

    def _stale(self, state: dict[str, Any], git: Git) -> set[str] | None:
        """The paths that are not as the map knows them. None if it must be made again."""
        base = self._snapshot.view.bases[0]
        if not idle.still_applies(state, git.root):
            return None
        if state["commit"] == base.tree.commit:
            stale = idle.differing(state["staged"], base.differences)
        elif git.has_commit(state["commit"]):
            staged = history.differences(git, "--cached", state["commit"])
            stale = idle.differing(state["staged"], staged)
        else:
            return None
        self._tree.prefetch(stale)
        names = _other_names(stale, state["links"])
        has_settings = any(path in state["configs"] or self._configures(path) for path in names)
        return None if has_settings else stale

    def _from_stored(self, file: MapFile, changed: Collection[str]) -> Readers | None:
        from brenner_lint.incremental import stored_map

        readers, base = None, self._snapshot.view.bases[0]
        with stored_map.opened(file.location) as map:
            if map is None:
                return None
            state = map.state()
            if (stale := self._stale(state, file.git)) is None:
                map.clear()
                state = {"installation": resources.installation(), "links": {}, "libraries": []}
                due = stale = set(self._tree.files(""))
            links = {link: target for link, target in state["links"].items() if link not in stale}
            state["links"] = links | self._links_among(stale)
            if "commit" in state:
                due = stale.union(*map.readers_of(_other_names(stale, state["links"])))
            survey = self._survey(due, state["libraries"])
            map.record(survey.watches)
            state["libraries"] = sorted({*state["libraries"], *survey.libraries})
            state |= {"commit": base.tree.commit, "staged": base.differences}
            map.save(with_watched(state, survey.watches, survey.configs, self._snapshot.view))
            readers = self._readers(map, state, changed)
            if file.note:
                idle.leave_note(os.path.join(file.git.folder, file.note), state)
        return readers

    def by(self, changed: Collection[str]) -> Readers:
        """The files whose result may change with these."""
        if not changed:
            return Readers(set(), set())
        self._tree.prefetch(changed)
        stored = self._from_stored(self._map_file, changed) if self._map_file else None
        return stored or self._readers(*self._afresh, changed)

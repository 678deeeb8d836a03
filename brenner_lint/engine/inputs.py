"""Which files read which others, where their paths alone do not say.

Finding that out means reading the whole repository. So the answer is kept in the cache with the
commit that it is for, and a later run reads only what has changed since.
"""

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from brenner_lint import paths
from brenner_lint.engine.configuration import CONFIG_NAMES
from brenner_lint.engine.project import Project
from brenner_lint.engine.revisions import changed_paths
from brenner_lint.errors import ConfigError
from brenner_lint.formats import layout, registry
from brenner_lint.settings import Config
from brenner_lint.syntax.text import Unreadable
from brenner_lint.toolchains.reach import reach_of
from brenner_lint.trees import history

if TYPE_CHECKING:
    from brenner_lint.incremental.cache.store import Store

_KEY = b"inputs"


class Inputs:
    def __init__(self, project: Project, store: "Store | None") -> None:
        self._project = project
        self._links: dict[str, str] = {}  # each with its target
        self._reads: dict[str, list[str]] = {}
        self._configured: list[str] = [""]  # the folders that have, or had, a configuration
        view, is_usual = project.view, not (project.configs.explicit or project.configs.documents)
        if store and view.bases and not view.trusted and is_usual:
            self._bring_up_to_date(store, view.bases[0].tree.commit)
        else:
            self._scan(view.tree.files(""))
        self._readers: dict[str, list[str]] = {}
        for reader, inputs in self._reads.items():
            for path in inputs:
                self._readers.setdefault(self._from_root(path), []).append(reader)
        self._links_to: dict[str, list[str]] = {}
        for link, target in self._links.items():
            self._links_to.setdefault(target, []).append(link)
        self._read_folders = {
            folder for path in [*self._readers, *self._links_to] for folder in paths.ancestors(path)
        }

    def _from_root(self, path: str) -> str:
        return self._project.workspace.path_of(path) if path.startswith("/") else path

    def _config_of(self, folder: str) -> Config | None:
        """One that is broken is reported when a file that it governs is checked."""
        try:
            return self._project.configs.for_path(paths.child(folder, "*"))
        except ConfigError:
            return None

    @property
    def configs(self) -> list[Config]:
        """Every configuration in the repository."""
        found = filter(None, map(self._config_of, self._configured))
        return list({config.path: config for config in found}.values())

    @property
    def has_broken_config(self) -> bool:
        return None in map(self._config_of, self._configured)

    @property
    def read(self) -> Iterable[str]:
        """The paths that some file reads."""
        return self._readers.keys()

    @property
    def link_targets(self) -> Iterable[str]:
        return self._links_to.keys()

    def _settings_digest(self) -> list[str]:
        return [config.digest for config in self.configs]

    def _bring_up_to_date(self, store: "Store", base: str) -> None:
        changed, git = changed_paths(self._project.view), self._project.workspace.git
        stale: list[str] | None = None
        if git and (stored := store.get(_KEY)):
            commit, dirty, digest, self._configured, self._links, self._reads = json.loads(stored)
            since = [] if commit == base else history.paths_between(git, commit, base)
            if since is not None:
                stale = [*since, *dirty, *changed]
                self._note_configurations(stale)
                stale = stale if digest == self._settings_digest() else None
        if stale is None:
            self._configured, self._links, self._reads = [""], {}, {}
            stale = self._project.view.tree.files("")
        else:
            stale += self._reshaped_by(stale)
        self._scan(stale)
        state = [base, changed, self._settings_digest(), self._configured, self._links, self._reads]
        store.put([(_KEY, "", json.dumps(state).encode())])

    def _reshaped_by(self, listed: list[str]) -> list[str]:
        """The documents that may have joined or left a project."""
        snapshot, tree = self._project.snapshot, self._project.view.tree
        tree.prefetch(listed)
        reaches = {reach for path in listed if (reach := reach_of(path, snapshot.file))}
        return [path for reach in reaches for path in tree.files(reach.folder) if reach.holds(path)]

    def _note_configurations(self, listed: Iterable[str]) -> None:
        folders = (paths.parent(path) for path in listed if paths.name(path) in CONFIG_NAMES)
        self._configured = sorted({*self._configured, *folders})

    def _scan(self, listed: list[str]) -> None:
        tree = self._project.view.tree
        tree.prefetch(listed)
        self._note_configurations(listed)
        wanted = {layout.table_folder(path) or path for path in listed}
        for path in wanted:
            self._links.pop(path, None)
            if (target := tree.link_target(path)) is not None:
                self._links[path] = target
        # A link reads what its target's content names.
        for path in wanted.union(self._links):
            self._reads.pop(path, None)
            if inputs := sorted(set(self._inputs_of(path))):
                self._reads[path] = inputs

    def _inputs_of(self, path: str) -> Iterator[str]:
        if (config := self._config_of(paths.parent(path))) is None:
            return
        formats = registry.candidates(path, config)
        if not formats or self._project.configs.excludes(path):
            return
        repo, configured = self._project.repo(path), registry.configured(path, config)
        if (file := repo.file(path)) is None:
            return
        for format in formats:
            is_given = format in configured or file.suffix == ".parquet"
            try:
                if is_given or format.kind.owns(file, repo):
                    yield from format.kind.inputs(file, repo)
            except Unreadable:
                continue

    def readers_of(self, path: str) -> list[str]:
        return self._readers.get(path, [])

    def other_names(self, path: str) -> Iterator[str]:
        """The paths that change when this one does, because of a link."""
        for target in (path, *paths.ancestors(path)) if self._links else ():
            for link in self._links_to.get(target, ()):
                # A link to a folder above itself would give names without end.
                if target == path or not paths.within(link, target):
                    yield link + path[len(target) :]
        if path in self._read_folders:  # it is, or was, a link to a folder
            read = [*self._readers, *self._links_to]
            yield from (inner for inner in read if inner.startswith(f"{path}/"))

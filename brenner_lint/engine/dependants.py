"""Which files must be checked again when others change."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from brenner_lint import paths
from brenner_lint.engine.configuration import CONFIG_NAMES, holds_settings
from brenner_lint.engine.inputs import Inputs
from brenner_lint.engine.project import Project
from brenner_lint.formats import layout, registry
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable
from brenner_lint.toolchains.reach import is_project_file

if TYPE_CHECKING:
    from brenner_lint.incremental.cache.store import Store

# How many changed files are read, to see whether they hold findings, before just assuming so.
_MOST_SNIFFED = 200
_MOST_LINKS = 8


def _thread_paths(path: str) -> tuple[str, ...]:
    thread = layout.thread_holding(path)
    return (thread.folder, thread.artifacts[1]) if thread else ()


class Dependants:
    def __init__(self, project: Project, store: "Store | None" = None) -> None:
        self._project = project
        self._store = store
        self._tree = project.view.tree
        self._done: set[tuple[object, str]] = set()
        self._sniffed = 0

    @cached_property
    def inputs(self) -> Inputs:
        return Inputs(self._project, self._store)

    def prefetch(self, wanted: Sequence[str]) -> None:
        """One question to git for all that these paths will lead to."""
        folders = {folder for path in wanted for folder in (path, *paths.ancestors(path))}
        settings = (paths.child(folder, name) for folder in folders for name in CONFIG_NAMES)
        documents = filter(layout.may_be_document, wanted)
        above = {folder for path in documents for folder in paths.ancestors(path)}
        projects = (paths.child(folder, name) for folder in above for name in layout.PROJECT_FILES)
        threads = (inner for path in wanted for inner in _thread_paths(path))
        self._tree.prefetch([*wanted, layout.LOCK, *settings, *projects, *threads])

    def of(self, changed: Sequence[str]) -> set[str]:
        """These files, and every file whose result may change with them."""
        if not changed:
            return set()
        self.prefetch(changed)
        self._done.clear()
        names = self._with_other_names(changed)
        found = {path for path in names if self._tree.files(path) in ([], [path])} | set(changed)
        configs = self.inputs.configs
        for path in names:
            found.update(self._neighbours(path))
            found.update(self._under_own_settings(path), self._in_project(path))
            for reader in self.inputs.readers_of(path):
                found.update([reader], self._thread_of(reader))
            found.update(self._sharing_inputs(path))
            for config in configs:
                found.update(self._under(config, path))
        return found

    def _with_other_names(self, changed: Iterable[str]) -> set[str]:
        names = newest = set(changed)
        for _ in range(_MOST_LINKS):
            newest = newest | {table for path in newest if (table := layout.table_folder(path))}
            names |= newest
            newest = {name for path in newest for name in self.inputs.other_names(path)} - names
        return names

    def is_input(self, path: str) -> bool:
        """Whether a file is read for the sake of others, though no format claims it."""
        config = self._project.configs.for_path(path)
        return (
            path in (config.path, config.baseline, config.transcript)
            or layout.is_lock(path)
            or layout.is_rendering(path)
            or path in layout.passages_beside(path)
            or layout.table_folder(path) is not None
            or config.is_in_sources(path)
            or any(path in entry.paths for entry in config.schemas)
            or bool(self.inputs.readers_of(path))
        )

    def _is_new(self, what: object, folder: str) -> bool:
        is_new = (what, folder) not in self._done
        self._done.add((what, folder))
        return is_new

    def _governed(self, what: object, config: Config, fits: Callable[[str], bool]) -> Iterator[str]:
        if self._is_new((what, config.path), config.folder):
            folder = "" if self._project.configs.explicit else config.folder
            yield from filter(fits, self._tree.files(folder))

    def _of_family(self, family: str, config: Config) -> Iterator[str]:
        def fits(path: str) -> bool:
            return any(family in format.families for format in registry.candidates(path, config))

        return self._governed(family, config, fits)

    def _under(self, config: Config, path: str) -> Iterator[str]:
        """The files that use a path because this configuration names it."""
        if path in (config.path, config.baseline):
            yield from self._governed("all", config, bool)
        # Either may hold the other: the changed path may be a link to a folder.
        if config.transcript and paths.within(config.transcript, path):
            yield from self._of_family("artifact", config)
        elif any(
            paths.within(path, folder) or paths.within(folder, path) for folder in config.sources
        ):
            yield from self._of_family("source", config)
        if path in layout.lock_paths(config.folder):
            yield from self._of_family("source", config)
        for entry in config.schemas:
            if any(paths.within(schema, path) for schema in entry.paths):
                yield from self._governed(id(entry), config, entry.files.__contains__)

    def _versions(self, path: str) -> Iterator[File]:
        if file := self._project.snapshot.file(path):
            yield file
        for blob in self._project.snapshot.earlier(path):
            if file is None or blob.digest != file.digest:
                yield File(path, blob)

    def _under_own_settings(self, path: str) -> Iterator[str]:
        """A configuration that was deleted or emptied is no longer among the others."""
        if paths.name(path) in CONFIG_NAMES and any(map(holds_settings, self._versions(path))):
            yield from self._tree.files(paths.parent(path))

    def _in_project(self, path: str) -> Iterator[str]:
        """A project file that is gone, or that left some files out, is no document's input now."""
        if is_project_file(path) and self._is_new("project", folder := paths.parent(path)):
            yield from filter(layout.may_be_document, self._tree.files(folder))

    def _sharing_inputs(self, path: str) -> Iterator[str]:
        """A deleted document may have been the last to cite an entry of a library."""
        snapshot = self._project.snapshot
        if not layout.may_be_document(path) or snapshot.blob(path):
            return
        # The library of a LaTeX file may be named only in others.
        if paths.suffix(path) == ".tex" and self._is_new("LaTeX", ""):
            yield from (other for other in self._tree.files("") if paths.suffix(other) == ".tex")
        for file in self._versions(path):
            with contextlib.suppress(Unreadable):
                for read in registry.DOCUMENT.kind.inputs(file, self._project.repo(path)):
                    yield from self.inputs.readers_of(read)

    def _thread_of(self, path: str) -> Iterator[str]:
        for inner in _thread_paths(path):
            if self._is_new("thread", inner):
                yield from self._tree.files(inner)
        # Outside `artifacts/`, the files that the settings name go together by folder.
        named = self._project.configs.for_path(path).files
        patterns = [named[name] for name in ("pack", "artifact", "delta") if name in named]
        if patterns and layout.thread_holding(path) is None:
            is_member = paths.name(path) in (layout.PACK, layout.RENDERING)
            if is_member or any(path in files for files in patterns):
                folder = layout.thread_of(path).folder
                yield from self._tree.children(folder)
                yield from self._tree.files(paths.child(folder, "deltas"))

    def _neighbours(self, path: str) -> Iterator[str]:
        yield from self._thread_of(path)
        config, folder = self._project.configs.for_path(path), paths.parent(path)
        if ("findings", folder) in self._done or not self._may_have_findings(path, config):
            return
        self._done.add(("findings", folder))
        for sibling in self._tree.children(folder):
            if registry.FINDING in registry.candidates(sibling, config):
                yield sibling

    def _may_have_findings(self, path: str, config: Config) -> bool:
        """Now or at the base."""
        if path in config.files.get("finding", ()):
            return True
        if not layout.may_hold_findings(path):
            return False
        self._sniffed += 1
        if self._sniffed > _MOST_SNIFFED or self._project.snapshot.file(path) is None:
            return True
        return any(map(registry.FINDING.kind.recognises, self._versions(path)))

"""Finds the local copies of sources."""

import os
from collections.abc import Container, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import TYPE_CHECKING

from brenner_lint import paths
from brenner_lint.prose.readers import COPIES
from brenner_lint.settings import Config
from brenner_lint.sources.copies import Copy, stems_of
from brenner_lint.sources.identifiers import (
    as_paths,
    canonical,
    canonical_stem,
    file_stem,
)
from brenner_lint.syntax.file import File, TextCache
from brenner_lint.trees.base import Blob, Tree
from brenner_lint.trees.disk import DiskBlob, WorkTree

if TYPE_CHECKING:
    from brenner_lint.sources.outside_folder import OutsideFolder

ATTACHED = "attached:"  # stands before a path that a library gives, perhaps of another machine

_KEPT_COPIES = 8192


class CopyIndex:
    """Full texts are usually kept out of git, so they are read from disk whatever is checked.

    Only a commit's own copy comes before the one on disk.
    """

    def __init__(
        self,
        config: Config,
        tree: Tree,
        disk: WorkTree | None,
        is_commit: bool,
        text_cache: TextCache | None,
        hidden: Container[str] = (),
    ) -> None:
        self._hidden = hidden
        self._text_cache = text_cache
        self._config = config
        self._tree = tree
        self._disk = disk
        self._is_commit = is_commit
        self.copy_at = lru_cache(_KEPT_COPIES)(self._open)

    def _is_allowed(self, disk: WorkTree, location: str) -> bool:
        """A file outside the repository is opened only in a folder that is named for copies."""
        real = os.path.realpath(location)
        named = self._config.sources if self._config.sources_are_set else ()
        folders = [os.path.realpath(disk.location(one)) for one in (*named, *disk.personal_folders)]
        return any(not paths.escapes(paths.relative(real, folder)) for folder in folders)

    def _blob(self, path: str) -> Blob | None:
        if ".git" in path.lower().split("/"):
            return None
        if self._is_commit and (committed := self._tree.blob(path)):
            return committed
        if not self._disk or path in self._hidden:
            return None
        if blob := self._disk.blob(path):
            return blob
        location = self._disk.location(path)
        outside = DiskBlob.at(location)
        return outside if outside and self._is_allowed(self._disk, location) else None

    def _open(self, path: str) -> Copy | None:
        blob = self._blob(path)
        return Copy(File(path, blob, cache=self._text_cache)) if blob else None

    @cached_property
    def _on_disk(self) -> dict[str, list[str]]:
        """Each folder of copies, with the names of its files."""
        by_folder = {}
        if disk := self._disk:
            for folder in filterfalse(paths.escapes, self._config.sources):
                top = disk.location(folder)
                for location, _, names in os.walk(top):
                    by_folder[paths.join(folder, paths.relative(location, top))] = names
        return by_folder

    @cached_property
    def _outside(self) -> list["OutsideFolder"]:
        if not (disk := self._disk):
            return []
        named = (*filter(paths.escapes, self._config.sources), *disk.personal_folders)
        if not named:
            return []
        from brenner_lint.sources.outside_folder import OutsideFolder

        return [
            OutsideFolder(folder, disk.location(folder), self._text_cache)
            for folder in dict.fromkeys(named)
        ]

    def _files(self) -> Iterator[str]:
        for folder in self._config.sources if self._is_commit else ():
            yield from self._tree.files(folder)
        for folder, names in self._on_disk.items():
            yield from (paths.child(folder, name) for name in filterfalse(paths.is_litter, names))

    @cached_property
    def _inside(self) -> list[str]:
        return sorted({path for path in self._files() if paths.suffix(path) in COPIES})

    @property
    def paths(self) -> list[str]:
        return self._inside + [path for folder in self._outside for path in folder.files]

    @cached_property
    def is_empty(self) -> bool:
        has_own = any(paths.suffix(path) in COPIES for path in self._files())
        return not has_own and all(folder.is_empty for folder in self._outside)

    @cached_property
    def stamp(self) -> str | None:
        """Changes with any copy on disk. None where there is no telling without reading them."""
        if self.is_empty or self._is_commit or not self._disk or self._outside:
            return None
        stamps = {folder: self._disk.stamp(folder) for folder in sorted(self._on_disk)}
        return ascii(stamps) if all(stamps.values()) else None

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path in self._inside:
            for stem in stems_of(path):
                index.setdefault(stem, []).append(path)
        return index

    @cached_property
    def _by_front_matter(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path in self._inside:
            copy = self.copy_at(path)
            for source in set(copy.names) if copy else ():
                index.setdefault(source, []).append(path)
        return index

    def may_hold(self, source: str) -> bool:
        return not self.is_empty or bool(as_paths(source.removeprefix(ATTACHED), ""))

    def named_paths(self, source: str) -> list[str]:
        """The files that a source may itself name, from the root."""
        root = self._disk.root if self._disk else None
        named = as_paths(source.removeprefix(ATTACHED), self._config.folder)
        return [
            paths.relative(path, root) if root and os.path.isabs(path) else path for path in named
        ]

    def copies(self, source: str) -> list[Copy]:
        for path in self.named_paths(source):
            if copy := self.copy_at(path):
                return [copy]
        if source.startswith(ATTACHED):
            moved = (folder.ending_like(source.removeprefix(ATTACHED)) for folder in self._outside)
            return self._at(filter(None, moved))[:1]
        key = canonical(source)
        stems = {
            paths.composed(stem).lower()
            for stem in (file_stem(source), file_stem(key), canonical_stem(source))
        }
        named = sorted({path for stem in stems for path in self._by_name.get(stem, ())})
        named += [
            path for one in self._outside for stem in sorted(stems) for path in one.by_stem(stem)
        ]
        copies = self._at(named)
        # Reading every front matter is slow, so it waits until no whole copy has the name.
        if all(copy.is_partial for copy in copies):
            declared = [*self._by_front_matter.get(key, ())]
            declared += [path for folder in self._outside for path in folder.by_front_matter(key)]
            copies += self._at(path for path in declared if path not in named)
        return copies

    def _at(self, places: Iterable[str]) -> list[Copy]:
        return [copy for path in dict.fromkeys(places) if (copy := self.copy_at(path))]

    def answer(self, source: str) -> str:
        return "\0".join(f"{copy.path}\0{copy.digest}" for copy in self.copies(source))

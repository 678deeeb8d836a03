"""Finds the local copies of sources."""

import os
from collections.abc import Container, Iterator
from functools import cached_property, lru_cache

from brenner_lint import paths
from brenner_lint.prose.readers import COPIES
from brenner_lint.settings import Config
from brenner_lint.sources.copies import Copy
from brenner_lint.sources.identifiers import (
    as_paths,
    canonical,
    canonical_stem,
    file_stem,
    named_by_stem,
)
from brenner_lint.syntax.file import File, TextCache
from brenner_lint.trees.base import Blob, Tree
from brenner_lint.trees.disk import DiskBlob, WorkTree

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
        """A file outside the repository is opened only in a folder that the settings name."""
        real = os.path.realpath(location)
        named = self._config.sources if self._config.sources_are_set else ()
        folders = [os.path.realpath(disk.location(folder)) for folder in named]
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
            for folder in self._config.sources:
                top = disk.location(folder)
                for location, _, names in os.walk(top):
                    by_folder[paths.join(folder, paths.relative(location, top))] = names
        return by_folder

    def _files(self) -> Iterator[str]:
        for folder in self._config.sources if self._is_commit else ():
            yield from self._tree.files(folder)
        for folder, names in self._on_disk.items():
            yield from (paths.child(folder, name) for name in names)

    @cached_property
    def paths(self) -> list[str]:
        return sorted({path for path in self._files() if paths.suffix(path) in COPIES})

    @cached_property
    def is_empty(self) -> bool:
        return not any(paths.suffix(path) in COPIES for path in self._files())

    @cached_property
    def stamp(self) -> str | None:
        """Changes with any copy on disk. None where there is no telling without reading them."""
        if self.is_empty or self._is_commit or not self._disk:
            return None
        stamps = {folder: self._disk.stamp(folder) for folder in sorted(self._on_disk)}
        return ascii(stamps) if all(stamps.values()) else None

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path in self.paths:
            stems = {stem := paths.stem(path).lower()}
            if not stem.removeprefix("pmid_").isdecimal():  # any other may be a rarer spelling
                stems.add(file_stem(named_by_stem(stem)).lower())
            for stem in stems:
                index.setdefault(stem, []).append(path)
        return index

    @cached_property
    def _by_front_matter(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path in self.paths:
            copy = self.copy_at(path)
            for source in set(copy.names) if copy else ():
                index.setdefault(source, []).append(path)
        return index

    def may_hold(self, source: str) -> bool:
        return bool(self.paths or as_paths(source, ""))

    def named_paths(self, source: str) -> list[str]:
        """The files that a source may itself name, from the root."""
        root = self._disk.root if self._disk else None
        named = as_paths(source, self._config.folder)
        return [
            paths.relative(path, root) if root and os.path.isabs(path) else path for path in named
        ]

    def copies(self, source: str) -> list[Copy]:
        for path in self.named_paths(source):
            if copy := self.copy_at(path):
                return [copy]
        key = canonical(source)
        stems = (file_stem(source), file_stem(key), canonical_stem(source))
        named = sorted({path for stem in stems for path in self._by_name.get(stem.lower(), ())})
        copies = [copy for path in named if (copy := self.copy_at(path))]
        # Reading every front matter is slow, so it waits until no whole copy has the name.
        if all(copy.is_partial for copy in copies):
            declared = (path for path in self._by_front_matter.get(key, ()) if path not in named)
            copies += [copy for path in declared if (copy := self.copy_at(path))]
        return copies

    def answer(self, source: str) -> str:
        return "\0".join(f"{copy.path}\0{copy.digest}" for copy in self.copies(source))

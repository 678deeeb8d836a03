"""Content that is not on disk, laid over another tree: standard input, editor buffers, fixes."""

from collections.abc import Iterable, Mapping

from brenner_lint import paths
from brenner_lint.trees.base import Blob, MemoryBlob, Tree


class Overlay(Tree):
    def __init__(self, under: Tree, buffers: Mapping[str, bytes]) -> None:
        self._under = under
        self._buffers = dict(buffers)
        self._by_folder: dict[str, list[str]] = {}
        for path in buffers:
            for folder in (path, *paths.ancestors(path)):
                self._by_folder.setdefault(folder, []).append(path)

    def blob(self, path: str) -> Blob | None:
        if path in self._buffers:
            return MemoryBlob(self._buffers[path])
        return self._under.blob(path)

    def files(self, path: str) -> list[str]:
        return sorted({*self._under.files(path), *self._by_folder.get(path, ())})

    def children(self, folder: str) -> list[str]:
        own = (path for path in self._by_folder.get(folder, ()) if paths.parent(path) == folder)
        return sorted({*self._under.children(folder), *own})

    def prefetch(self, wanted: Iterable[str]) -> None:
        self._under.prefetch(wanted)

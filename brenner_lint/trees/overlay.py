"""Content that is not on disk, laid over another tree: standard input, editor buffers, fixes."""

from collections.abc import Iterable, Mapping

from brenner_lint import paths
from brenner_lint.trees.base import Blob, MemoryBlob, Tree, Unseen


class Overlay(Tree):
    """A buffer of None hides a file."""

    def __init__(self, under: Tree, buffers: Mapping[str, bytes | None]) -> None:
        self._under = under
        self._buffers = dict(buffers)
        self._by_folder: dict[str, list[str]] = {}
        for path in buffers:
            for folder in (path, *paths.ancestors(path)):
                self._by_folder.setdefault(folder, []).append(path)

    def blob(self, path: str) -> Blob | None:
        if path not in self._buffers:
            return self._under.blob(path)
        content = self._buffers[path]
        return None if content is None else MemoryBlob(content)

    def unseen(self, path: str) -> Unseen | None:
        return self._under.unseen(path)

    def link_target(self, path: str) -> str | None:
        return self._under.link_target(path)

    def contents(self, folder: str) -> list[str]:
        return self._under.contents(folder)

    def files(self, path: str) -> list[str]:
        return sorted({*self._under.files(path), *self._by_folder.get(path, ())})

    def children(self, folder: str) -> list[str]:
        own = (path for path in self._by_folder.get(folder, ()) if paths.parent(path) == folder)
        return sorted({*self._under.children(folder), *own})

    def prefetch(self, wanted: Iterable[str]) -> None:
        self._under.prefetch(wanted)

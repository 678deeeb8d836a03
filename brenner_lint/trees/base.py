"""What every tree offers, and the listing logic that they share."""

import hashlib
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from brenner_lint import paths

# git matches each entry against each path, so past this many it is quicker to list everything.
_MOST_PATHS = 100
# After this many partial listings all is listed, so that git is not started once for each file.
_MOST_LISTINGS = 5


class Blob(ABC):
    """The content of one file, read on demand."""

    location: str | None = None  # set where the content can be streamed from disk
    has_digest = False  # already, so that neither its content nor its size need be asked for

    @property
    @abstractmethod
    def size(self) -> int: ...

    @abstractmethod
    def read(self) -> bytes: ...

    def head(self, length: int) -> bytes:
        return self.read()[:length]

    def forget(self) -> None:  # noqa: B027
        """Let go of the content, where it can be read again."""

    def _chunks(self) -> Iterator[bytes]:
        yield self.read()

    @cached_property
    def digest(self) -> str:
        """The id that git gives this content, so that any two blobs compare without a read."""
        hasher = hashlib.sha1(b"blob %d\0" % self.size, usedforsecurity=False)
        for chunk in self._chunks():
            hasher.update(chunk)
        return hasher.hexdigest()


class MemoryBlob(Blob):
    def __init__(self, content: bytes) -> None:
        self._content = content

    @property
    def size(self) -> int:
        return len(self._content)

    def read(self) -> bytes:
        return self._content


class Unseen(Blob):
    """Stands for something that is there but cannot be looked at. Reading it raises `OSError`."""

    def __init__(self, reason: str, *, is_folder: bool = False, is_excused: bool = False) -> None:
        self.reason = reason
        self.is_folder = is_folder
        self.is_excused = is_excused  # the user chose not to have it here
        self.digest = reason

    @property
    def size(self) -> int:
        return 0

    def read(self) -> bytes:
        raise OSError(0, self.reason)


LINK_OUT = "it is a link out of the repository"
LINK_TO_FOLDER = "it is a link to a folder"
BROKEN_LINK = "it is a link to nothing"


class FolderBlob(Blob):
    """One table that is stored as a folder of parts, each under its path within the folder."""

    def __init__(self, parts: Mapping[str, Blob]) -> None:
        self.parts = parts

    @property
    def size(self) -> int:
        return sum(part.size for part in self.parts.values())

    def read(self) -> bytes:
        raise OSError(0, "it is a folder")

    @cached_property
    def digest(self) -> str:
        listing = ascii([(name, part.digest) for name, part in self.parts.items()])
        return MemoryBlob(listing.encode()).digest


class Tree(ABC):
    @abstractmethod
    def blob(self, path: str) -> Blob | None: ...

    @abstractmethod
    def unseen(self, path: str) -> Unseen | None:
        """Why a path cannot be looked at, where it is not simply absent."""

    @abstractmethod
    def link_target(self, path: str) -> str | None:
        """Where a symbolic link leads in one step, from the root. None for anything else."""

    def among(self, folder: str, names: Iterable[str]) -> list[str]:
        """The paths of those of these files that a folder has."""
        return list(filter(self.blob, (paths.child(folder, name) for name in names)))

    def contents(self, folder: str) -> list[str]:
        """Like `files`, with those that git ignores."""
        return self.files(folder)

    @abstractmethod
    def files(self, path: str) -> list[str]:
        """The files at or under a path that git tracks or would add, in order."""

    @abstractmethod
    def children(self, folder: str) -> list[str]:
        """Like `files`, without descending."""

    @abstractmethod
    def prefetch(self, wanted: Iterable[str]) -> None:
        """Look up several files at once, ahead of need."""


class ListedTree(Tree):
    """A tree that lists only the parts that are asked for, and each of them once."""

    def __init__(self) -> None:
        self._entries: dict[str, str] = {}
        self._whole: set[str] = set()  # the folders that are listed with all that is below them
        self._children: dict[str, list[str]] = {}
        self._sorted: list[str] | None = None
        self._listings_left: float = _MOST_LISTINGS

    @abstractmethod
    def _list(self, path: str) -> dict[str, str]:
        """Each file at or under a path, with whatever locates it."""

    @abstractmethod
    def _list_children(self, folders: list[str]) -> dict[str, str]:
        """The same for the files that lie directly in some folders."""

    def _is_whole(self, path: str) -> bool:
        whole = self._whole
        return "" in whole or path in whole or not whole.isdisjoint(paths.ancestors(path))

    def _remember(self, entries: dict[str, str]) -> None:
        for path in list(filter(paths.is_litter, entries)):
            del entries[path]
        self._entries.update(entries)
        self._listings_left -= 1
        self._sorted = None

    def _list_whole(self, path: str) -> None:
        path = path if self._listings_left > 0 else ""
        self._remember(self._list(path))
        self._whole.add(path)

    def prefetch(self, wanted: Iterable[str]) -> None:
        """Lists the folders above them too, which hold their settings and any link on the way."""
        inside = (path for path in wanted if not paths.escapes(path) and "\0" not in path)
        above = {folder for path in inside for folder in paths.ancestors(path)}
        new = [folder for folder in above - self._children.keys() if not self._is_whole(folder)]
        if len(new) > _MOST_PATHS or (new and self._listings_left <= 0):
            self._list_whole("")
        elif new:
            self._remember(entries := self._list_children(sorted(new)))
            self._children |= {folder: [] for folder in new}
            for path in sorted(entries):
                if paths.parent(path) in new:
                    self._children[paths.parent(path)].append(path)

    def _entry(self, path: str) -> str | None:
        if paths.parent(path) not in self._children and not self._is_whole(path):
            self.prefetch([path])
        return self._entries.get(path)

    def files(self, path: str) -> list[str]:
        if path not in self._entries and not self._is_whole(path) and not paths.escapes(path):
            self._list_whole(path)
        if path in self._entries:
            return [path]
        if self._sorted is None:
            self._sorted = sorted(self._entries)
        if not path:
            return self._sorted
        # "0" follows "/", so this slice is everything that starts with the folder.
        first, last = (bisect_left(self._sorted, path + mark) for mark in "/0")
        return self._sorted[first:last]

    def children(self, folder: str) -> list[str]:
        self.prefetch([paths.child(folder, "*")])
        if folder not in self._children:
            self._children[folder] = [
                path for path in self.files(folder) if paths.parent(path) == folder
            ]
        return self._children[folder]

"""The files on disk."""

import os
import stat
from collections.abc import Iterator

from brenner_lint import paths
from brenner_lint.trees.base import Blob, ListedTree
from brenner_lint.trees.git import Git, children_of, literal

_NOT_WALKED = {".git", ".hg", ".svn", ".tox", ".nox", ".venv", "__pycache__", "node_modules"}
_CHUNK = 1 << 22


class DiskBlob(Blob):
    location: str

    def __init__(self, location: str, size: int) -> None:
        self.location = location
        self._size = size
        self._content: bytes | None = None

    @classmethod
    def at(cls, location: str) -> "DiskBlob | None":
        """The regular file there, following links. A pipe or a device counts as absent."""
        try:
            status = os.stat(location)
        except (OSError, ValueError):
            return None
        return cls(location, status.st_size) if stat.S_ISREG(status.st_mode) else None

    @property
    def size(self) -> int:
        return self._size

    def read(self) -> bytes:
        # Kept, so that the digest and the parse see the same bytes even if the file changes.
        if self._content is None:
            with open(self.location, "rb", buffering=0) as file:
                self._content = file.read()
        return self._content

    def head(self, length: int) -> bytes:
        if self._content is not None or self._size <= length:
            return self.read()[:length]
        with open(self.location, "rb") as file:
            return file.read(length)

    def forget(self) -> None:
        self._content = None

    def _chunks(self) -> Iterator[bytes]:
        if self._content is not None or self._size <= _CHUNK:
            yield self.read()
            return
        with open(self.location, "rb") as file:
            while chunk := file.read(_CHUNK):
                yield chunk


class WorkTree(ListedTree):
    """Lists what git tracks or would add, and reads any file that lies inside the root."""

    def __init__(self, root: str, git: Git | None) -> None:
        super().__init__()
        self.root = root
        self._git = git
        self._linked = {"": False}

    def location(self, path: str) -> str:
        return os.path.join(self.root, path)

    def is_linked(self, path: str) -> bool:
        """Whether the way to a path passes through a symbolic link."""
        if path not in self._linked:
            through_parent = self.is_linked(paths.parent(path))
            self._linked[path] = through_parent or os.path.islink(self.location(path))
        return self._linked[path]

    def blob(self, path: str) -> DiskBlob | None:
        location = self.location(path)
        blob = None if paths.escapes(path) else DiskBlob.at(location)
        if blob and self.is_linked(path):
            target = paths.relative(os.path.realpath(location), self.root)
            return None if paths.escapes(target) else blob
        return blob

    def _list(self, wanted: list[str]) -> dict[str, str]:
        if self._git:
            return self._visible(self._git, [literal(path) for path in wanted])
        return {path: "" for start in wanted or [""] for path in self._walk(start)}

    def _list_children(self, folder: str) -> dict[str, str]:
        if self._git:
            return self._visible(self._git, [children_of(folder)])
        _, _, names = next(os.walk(self.location(folder)), ("", [""], list[str]()))
        return {paths.child(folder, name): "" for name in names}

    @staticmethod
    def _visible(git: Git, pathspecs: list[str]) -> dict[str, str]:
        listed = git.fields("ls-files", "-z", "-co", "--exclude-standard", "--", *pathspecs)
        return dict.fromkeys(listed, "")

    def _walk(self, start: str) -> Iterator[str]:
        if os.path.isfile(self.location(start)):
            yield start
        for location, folders, names in os.walk(self.location(start)):
            folders[:] = [] if "pyvenv.cfg" in names else set(folders) - _NOT_WALKED
            folder = paths.relative(location, self.root)
            yield from (paths.child(folder, name) for name in names)

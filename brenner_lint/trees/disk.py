"""The files on disk."""

import contextlib
import os
import re
import stat
import time
from collections.abc import Iterable, Iterator
from functools import cached_property

from brenner_lint import paths
from brenner_lint.trees.base import BROKEN_LINK, LINK_OUT, LINK_TO_FOLDER, Blob, ListedTree, Unseen
from brenner_lint.trees.git import Git, children_of, literal, outside_any_repository
from brenner_lint.trees.objects import IndexTree
from brenner_lint.trees.stamps import folder_stamp

_NOT_WALKED = {".git", ".hg", ".svn", ".tox", ".nox", ".venv", "__pycache__", "node_modules"}
_CHUNK = 1 << 22
_SKIPPED = "S"  # how `git ls-files -t` marks a file that a sparse checkout leaves out
_CLOSED_FOLDER = "closed"  # listed with a "/" at its end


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
        if git is None:  # listing starts no process, and the root may be a whole home folder
            self._listings_left = float("inf")
        self._linked = {"": False}
        self._prefix = os.path.join(root, "")
        self._opened_at = time.time_ns()
        self._stamps: dict[str, str | None] = {}

    def location(self, path: str) -> str:
        return os.path.join(self.root, path) if paths.escapes(path) else self._prefix + path

    @cached_property
    def personal_folders(self) -> list[str]:
        """Of copies, by the user's own git configuration."""
        git = self._git or outside_any_repository(self.root)
        named = git.personal_folders if git else ()
        return [paths.join("", os.path.expanduser(name)) for name in named]

    def stamp(self, folder: str) -> str | None:
        """None unless each of its files has been as it is since before this tree was opened."""
        if folder not in self._stamps:
            is_plain = self._index is None and not self.is_linked(folder)
            location = self.location(folder)
            self._stamps[folder] = folder_stamp(location, self._opened_at) if is_plain else None
        return self._stamps[folder]

    def is_linked(self, path: str) -> bool:
        """Whether the way to a path passes through a symbolic link."""
        if path not in self._linked:
            through_parent = self.is_linked(paths.parent(path))
            self._linked[path] = through_parent or os.path.islink(self.location(path))
        return self._linked[path]

    def on_disk(self, path: str) -> DiskBlob | None:
        location = self.location(path)
        blob = None if paths.escapes(path) else DiskBlob.at(location)
        if blob and self.is_linked(path) and self._leads_out(location):
            return None
        return blob

    def _leads_out(self, location: str) -> bool:
        return paths.escapes(paths.relative(os.path.realpath(location), self.root))

    @cached_property
    def _index(self) -> IndexTree | None:
        """Where the checkout is sparse, the files that it leaves out are read from here."""
        git = self._git
        is_sparse = git and os.path.exists(os.path.join(git.folder, "info", "sparse-checkout"))
        return IndexTree(git) if git and is_sparse else None

    def is_skipped(self, path: str) -> bool:
        return self._index is not None and self._entry(path) == _SKIPPED

    def blob(self, path: str) -> Blob | None:
        if blob := self.on_disk(path):
            return blob
        if self._index and self.is_skipped(path) and self._index.has_content(path):
            return self._index.blob(path)
        return None

    def link_target(self, path: str) -> str | None:
        location = self.location(path)
        if not os.path.islink(location):
            return None
        target = os.path.join(os.path.dirname(location), os.readlink(location))
        return paths.relative(target, self.root)

    def unseen(self, path: str) -> Unseen | None:
        location = self.location(path)
        if paths.escapes(path) or "\0" in path:
            return None
        if self._entries.get(path) == _CLOSED_FOLDER:
            return Unseen("the folder cannot be opened", is_folder=True)
        try:
            is_link = stat.S_ISLNK(os.lstat(location).st_mode)
        except PermissionError:
            return Unseen("its folder cannot be opened")
        except OSError:
            if self.is_skipped(path) and not self.blob(path):
                reason = "it is outside the sparse checkout, and this clone lacks its content"
                return Unseen(reason, is_excused=True)
            return None
        is_folder = os.path.isdir(location)
        if self.is_linked(path) and self._leads_out(location):
            return Unseen(LINK_OUT, is_folder=is_folder)
        if os.path.isfile(location):
            return None if os.access(location, os.R_OK) else Unseen("permission is denied")
        if is_link:
            return Unseen(LINK_TO_FOLDER if is_folder else BROKEN_LINK, is_folder=is_folder)
        return None

    def among(self, folder: str, names: Iterable[str]) -> list[str]:
        if not self._index:  # one listing is quicker than asking for each name
            with contextlib.suppress(OSError, ValueError):
                listed = {name.lower() for name in os.listdir(self.location(folder))}
                names = [name for name in names if name.partition("/")[0].lower() in listed]
        return super().among(folder, names)

    def contents(self, folder: str) -> list[str]:
        if not os.path.isdir(self.location(folder)) or self._leads_out(self.location(folder)):
            return self.files(folder) if self._index else []
        return sorted(path for path, _ in self._walk(folder))

    def _list(self, path: str) -> dict[str, str]:
        if self._git:
            return self._visible(self._git, [literal(path)] if path else [])
        return dict(self._walk(path))

    def _list_children(self, folders: list[str]) -> dict[str, str]:
        if self._git:
            return self._visible(self._git, list(map(children_of, folders)))
        tops = ((folder, next(os.walk(self.location(folder)), None)) for folder in folders)
        return {paths.child(folder, name): "" for folder, top in tops if top for name in top[2]}

    @staticmethod
    def _visible(git: Git, pathspecs: list[str]) -> dict[str, str]:
        done = git.completed("ls-files", "-z", "-t", "-co", "--exclude-standard", "--", *pathspecs)
        entries = {line[2:]: line[0] for line in os.fsdecode(done.stdout).split("\0")[:-1]}
        closed = re.findall(r"could not open directory '(.*/)'", os.fsdecode(done.stderr))
        return entries | dict.fromkeys(closed, _CLOSED_FOLDER)

    def _walk(self, start: str) -> Iterator[tuple[str, str]]:
        if os.path.isfile(self.location(start)):
            yield start, ""
        errors: list[OSError] = []
        for location, folders, names in os.walk(self.location(start), onerror=errors.append):
            folders[:] = [] if "pyvenv.cfg" in names else set(folders) - _NOT_WALKED
            links = [name for name in folders if os.path.islink(os.path.join(location, name))]
            folder = paths.relative(location, self.root)
            yield from ((paths.child(folder, name), "") for name in [*names, *links])
        for error in errors:
            if isinstance(error, PermissionError):
                yield f"{paths.relative(error.filename, self.root)}/", _CLOSED_FOLDER

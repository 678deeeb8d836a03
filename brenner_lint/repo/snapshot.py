"""One state of the repository, shared by all the files of a run."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from brenner_lint import limits
from brenner_lint.settings import Config
from brenner_lint.syntax.file import LFS_POINTER, File
from brenner_lint.trees.base import Blob, Tree
from brenner_lint.trees.disk import DiskBlob, WorkTree
from brenner_lint.trees.history import Base

if TYPE_CHECKING:
    from brenner_lint.repo.library import Library

# Parsed files are some tens of times their size, so only the latest are kept.
_KEPT_BYTES = 2 * limits.MB
_KEPT_AT_LEAST = 8
_POINTER_BYTES = 1024


class View(NamedTuple):
    """Which files are checked, and what they are compared with."""

    tree: Tree
    disk: WorkTree | None = None  # where there is a work tree
    bases: Sequence[Base] = ()
    in_git: bool = False
    is_commit: bool = False
    merging: bool = False


def named_file(view: View, path: str) -> File | None:
    """A file that the user names in a setting. It may be ignored by git, or lie outside."""
    blob = view.tree.blob(path) or (view.disk and DiskBlob.at(view.disk.location(path)))
    return File(path, blob) if blob else None


class Snapshot:
    def __init__(self, view: View, config_for: Callable[[str], Config]) -> None:
        self.view = view
        self.config_for = config_for
        self._files: OrderedDict[str, File] = OrderedDict()
        self._kept_bytes = 0
        self._libraries: dict[str | None, Library] = {}
        self.progress: Callable[[float], None] = lambda _: None  # through the current file
        self.shared: dict[object, Any] = {}  # for results that many files need

    def file(self, path: str) -> File | None:
        if file := self._files.get(path):
            self._files.move_to_end(path)
            return file
        blob = self.view.tree.blob(path)
        if blob is None:
            return None
        file = self._files[path] = File(path, self._behind_pointer(path, blob))
        self._kept_bytes += file.blob.size
        while self._kept_bytes > _KEPT_BYTES and len(self._files) > _KEPT_AT_LEAST:
            oldest = self._files.popitem(last=False)[1]
            self._kept_bytes -= oldest.blob.size
            oldest.documents.clear()  # they refer back to it, and would wait for the collector
        return file

    def _behind_pointer(self, path: str, blob: Blob) -> Blob:
        """git holds only a pointer to an LFS file, but the file on disk may be the one it means."""
        if blob.location or not self.view.disk or blob.size > _POINTER_BYTES:
            return blob
        if blob.read().startswith(LFS_POINTER) and (real := self.view.disk.blob(path)):
            with open(real.location, "rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest().encode() in blob.read():
                    return real
        return blob

    def named_file(self, path: str) -> File | None:
        if ("named", path) not in self.shared:
            self.shared["named", path] = named_file(self.view, path)
        file: File | None = self.shared["named", path]
        return file

    def earlier(self, path: str) -> list[Blob]:
        """The file in each base commit that has it."""
        return [blob for base in self.view.bases if (blob := base.blob(path))]

    @property
    def merged(self) -> bool:
        return self.view.merging or any(base.crosses_merge for base in self.view.bases)

    def library(self, config: Config) -> "Library":
        if config.path not in self._libraries:
            from brenner_lint.repo.library import Library

            view = self.view
            self._libraries[config.path] = Library(config, view.tree, view.disk, view.is_commit)
        return self._libraries[config.path]

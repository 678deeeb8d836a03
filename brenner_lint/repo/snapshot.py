"""One state of the repository, shared by all the files of a run."""

import hashlib
import re
from collections import OrderedDict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from brenner_lint import limits, paths
from brenner_lint.formats.registry import FINDING, candidates, limit_of
from brenner_lint.settings import Config
from brenner_lint.sources.copy_index import CopyIndex
from brenner_lint.syntax.file import LFS_POINTER, File, TextCache
from brenner_lint.toolchains.model import PROJECT_NAMES
from brenner_lint.trees.base import Blob, FolderBlob, Tree
from brenner_lint.trees.disk import DiskBlob, WorkTree
from brenner_lint.trees.history import Base

if TYPE_CHECKING:
    from brenner_lint.repo.renames import Renames
T = TypeVar("T")

# Parsed files are some tens of times their size, so only the latest are kept.
_KEPT_BYTES = limits.MB // 4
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
    trusted: Tree | None = None  # where the settings come from, if not from `tree`
    hidden: Container[str] = ()  # copies on disk that do not count

    @property
    def changed(self) -> list[str]:
        """What differs from any base. Without a base, everything is new."""
        if not self.bases:
            return self.tree.files("")
        return sorted({path for base in self.bases for path in base.changed})


def named_file(view: View, path: str, cache: TextCache | None = None) -> File | None:
    """A file that the user names in a setting. It may be ignored by git, or lie outside."""
    blob = view.tree.blob(path) or (view.disk and DiskBlob.at(view.disk.location(path)))
    blob = blob or view.tree.unseen(path)
    return File(path, blob, cache=cache) if blob else None


class Snapshot:
    def __init__(self, view: View, config_for: Callable[[str], Config]) -> None:
        self.view = view
        self.config_for = config_for
        self._files: OrderedDict[str, File] = OrderedDict()
        self._kept_bytes = 0
        self._lasting: dict[str, File | None] = {}
        self.progress: Callable[[float], None] = lambda _: None  # through the current file
        self.text_cache: TextCache | None = None  # of the copies' text, where there is a cache
        self._shared: dict[object, Any] = {}

    def shared(self, key: object, work: Callable[[], T]) -> T:
        """A result that many files need, worked out for the first."""
        if key not in self._shared:
            self._shared[key] = work()
        result: T = self._shared[key]
        return result

    def _table_folder(self, path: str) -> Blob | None:
        from brenner_lint.syntax.parquet import is_part

        tree = self.view.tree
        parts = {
            name: self._behind_pointer(inner, blob)
            for inner in tree.contents(path)
            if is_part(name := inner[len(path) + 1 :])
            if (blob := tree.blob(inner) or tree.unseen(inner))
        }
        return FolderBlob(parts) if parts else None

    def blob(self, path: str) -> Blob | None:
        """What cannot be looked at is not absent: it has a blob that says why."""
        if blob := self.view.tree.blob(path):
            return self._behind_pointer(path, blob)
        if path.endswith(".parquet") and (folder := self._table_folder(path)):
            return folder
        return self.view.tree.unseen(path)

    def _opened(self, path: str, blob: Blob) -> File:
        return File(path, blob, limit_of(paths.suffix(path)), self.text_cache)

    def file(self, path: str) -> File | None:
        if file := self._lasting.get(path):
            return file
        if file := self._files.get(path):
            self._files.move_to_end(path)
            return file
        if (blob := self.blob(path)) is None:
            return None
        file = self._files[path] = self._opened(path, blob)
        self._kept_bytes += file.blob.size
        while self._kept_bytes > _KEPT_BYTES and len(self._files) > _KEPT_AT_LEAST:
            oldest = self._files.popitem(last=False)[1]
            self._kept_bytes -= oldest.blob.size
            if oldest.path not in self._lasting:
                oldest.readings.clear()  # they refer back to it, and would wait for the collector
        return file

    def _behind_pointer(self, path: str, blob: Blob) -> Blob:
        """git holds only a pointer to an LFS file, but the file on disk may be the one it means."""
        if blob.location or not self.view.disk or blob.size > _POINTER_BYTES:
            return blob
        if blob.read().startswith(LFS_POINTER) and (real := self.view.disk.on_disk(path)):
            with open(real.location, "rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest().encode() in blob.read():
                    return real
        return blob

    def named_file(self, path: str) -> File | None:
        return self.shared(("named", path), lambda: named_file(self.view, path, self.text_cache))

    def _renames(self, base: Base) -> "Renames":
        from brenner_lint.repo.renames import Renames

        return self.shared(base, lambda: Renames(base, self.config_for))

    def _earlier_in(self, base: Base, path: str) -> Blob | None:
        if blob := base.blob(path):
            return blob
        file = self.file(path) if base.deleted else None
        return self._renames(base).earlier(file) if file else None

    def earlier(self, path: str) -> list[File]:
        """The file in each base commit that has it, under whatever name."""
        blobs = (self._earlier_in(base, path) for base in self.view.bases)
        return [self._opened(path, blob) for blob in blobs if blob]

    def base_folder_ids(self, folder: str) -> str:
        return " ".join([base.tree.folder_ids.get(folder, "none") for base in self.view.bases])

    def lasting_file(self, path: str) -> File | None:
        """One that many files read, such as a library, and that is slow to parse again."""
        if path not in self._lasting:
            self._lasting[path] = self.file(path)
        return self._lasting[path]

    def project_files(self, folder: str) -> list[str]:
        """In a folder and those above it, from the nearest."""

        def find() -> list[str]:
            own = self.view.tree.among(folder, PROJECT_NAMES)
            return own + (self.project_files(paths.parent(folder)) if folder else [])

        return self.shared((PROJECT_NAMES, folder), find)

    def children(self, folder: str, names: str) -> list[str]:
        every = self.view.tree.children(folder)
        fitting = (path for path in every if re.fullmatch(names, paths.name(path)))
        return self.shared((folder, names), lambda: list(fitting))

    def other_spelling(self, path: str) -> str | None:
        """The file that Windows or macOS would open for a path that names none here."""
        tree, wanted = self.view.tree, paths.folded(path)
        if paths.escapes(path):
            return None
        near = tree.children(paths.parent(path)) or tree.files("")
        return next((own for own in near if own != path and paths.folded(own) == wanted), None)

    def files_of_types(self, folder: str, *suffixes: str) -> list[File]:
        listed = (path for path in self.view.tree.files(folder) if paths.suffix(path) in suffixes)
        return list(filter(None, map(self.file, listed)))

    def _digest_of(self, key: object, files: Callable[[], Iterable[File | None]]) -> str:
        def digest() -> str:
            listing = [(file.path, file.digest) for file in files() if file]
            return hashlib.blake2b(ascii(listing).encode(), digest_size=16).hexdigest()

        return self.shared(("digest", key), digest)

    def types_digest(self, folder: str, *suffixes: str) -> str:
        return self._digest_of((folder, suffixes), lambda: self.files_of_types(folder, *suffixes))

    def findings_digest(self, folder: str) -> str:
        """Changes with any file of a folder that may hold findings."""

        def files() -> Iterator[File | None]:
            for path in self.view.tree.children(folder):
                if FINDING in candidates(path, self.config_for(path)):
                    yield self.file(path)

        return self._digest_of(folder, files)

    @property
    def merged(self) -> bool:
        return self.view.merging or any(base.crosses_merge for base in self.view.bases)

    def copy_index(self, config: Config) -> CopyIndex:
        view = self.view
        files = (view.tree, view.disk, view.is_commit, self.text_cache, view.hidden)
        return self.shared((CopyIndex, config.path), lambda: CopyIndex(config, *files))

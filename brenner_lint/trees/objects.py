"""The git index and commits, read without touching the work tree."""

import os
from functools import cached_property

from brenner_lint import paths
from brenner_lint.trees.base import BROKEN_LINK, LINK_OUT, LINK_TO_FOLDER, Blob, ListedTree, Unseen
from brenner_lint.trees.git import Git, children_of, literal

_LINK, _SUBMODULE, _FOLDER = "120000", "160000", "040000"
_FILTERED = "filtered"  # stands for the mode of a file that git stores in another form
_EMPTY_BLOBS = ("e69de29bb2d1d643", "473a0f4c3be8a936")  # in SHA-1 and in SHA-256
_STREAMED_BYTES = 50_000_000


class GitBlob(Blob):
    has_digest = True

    def __init__(self, git: Git, object_id: str) -> None:
        self._git = git
        self.digest = object_id

    @cached_property
    def size(self) -> int:
        return self._git.size(self.digest)

    @cached_property
    def _content(self) -> bytes:
        return self._git.read(self.digest)

    def read(self) -> bytes:
        return self._content

    def head(self, length: int) -> bytes:
        if self.size > max(length, _STREAMED_BYTES):
            return self._git.read_start(self.digest, length)
        return self._content[:length]


class _SmudgedBlob(Blob):
    """A file as its author sees it, where a filter such as git-crypt stores other bytes."""

    def __init__(self, git: Git, object_id: str, path: str) -> None:
        self._git = git
        self._arguments = ("cat-file", "--filters", f"--path={path}", object_id)

    @cached_property
    def _content(self) -> bytes:
        return self._git.completed(*self._arguments).stdout

    @property
    def size(self) -> int:
        return len(self._content)

    def read(self) -> bytes:
        return self._content


class _ObjectTree(ListedTree):
    def __init__(self, git: Git) -> None:
        super().__init__()
        self._git = git
        self._submodules: dict[str, CommitTree | None] = {}

    def link_target(self, path: str) -> str | None:
        mode, _, object_id = (self._entry(path) or "").partition(" ")
        if mode != _LINK:
            return None
        target = paths.join(paths.parent(path), os.fsdecode(self._git.read(object_id)))
        return paths.relative(target, self._git.root) if os.path.isabs(target) else target

    def _followed(self, path: str) -> str:
        """Where a path ends, past any link to a file or to a folder on the way."""
        for _ in range(paths.MOST_LINKS):
            ways = [path] if self._entry(path) else paths.ancestors(path)
            link = next((way for way in ways if way and self.link_target(way) is not None), None)
            if link is None:
                break
            path = paths.join(self.link_target(link) or "", path[len(link) + 1 :])
        return path

    def _in_submodule(self, path: str) -> Blob | None:
        """From the commit that this tree records, where the submodule is checked out and has it."""
        for folder in filter(None, paths.ancestors(path)):
            mode, _, commit = (self._entry(folder) or "").partition(" ")
            if mode == _SUBMODULE and folder not in self._submodules:
                git = self._git.submodule(folder)
                has_commit = git and git.has_commit(commit)
                self._submodules[folder] = CommitTree(git, commit) if git and has_commit else None
            if tree := self._submodules.get(folder):
                return tree.blob(path[len(folder) + 1 :])
        return None

    def blob(self, path: str) -> Blob | None:
        path = self._followed(path)
        mode, _, object_id = (self._entry(path) or "").partition(" ")
        if mode == _FILTERED:
            return _SmudgedBlob(self._git, object_id, path)
        if not mode:
            return self._in_submodule(path)
        return None if mode in (_LINK, _SUBMODULE) else GitBlob(self._git, object_id)

    def has_content(self, path: str) -> bool:
        """False where a partial clone has not fetched it."""
        return self._git.has((self._entry(path) or "").partition(" ")[2])

    def unseen(self, path: str) -> Unseen | None:
        if self.link_target(path) is None or self.blob(path):
            return None
        if paths.escapes(target := self._followed(path)):
            return Unseen(LINK_OUT, is_folder=not paths.suffix(path))
        if self.files(target) not in ([], [target]):
            return Unseen(LINK_TO_FOLDER, is_folder=True)
        return Unseen(BROKEN_LINK)

    def _entries_from(self, id_field: int, *command: str) -> dict[str, str]:
        entries = {}
        for line in self._git.fields(*command):
            details, _, path = line.partition("\t")
            fields = details.split()
            if fields[0] != _FOLDER:
                entries[path] = f"{fields[0]} {fields[id_field]}"
        for path in self._git.filtered(entries):
            if not entries[path].startswith((_LINK, _SUBMODULE)):
                entries[path] = f"{_FILTERED} {entries[path].partition(' ')[2]}"
        return entries


class IndexTree(_ObjectTree):
    def _ls_files(self, pathspecs: list[str]) -> dict[str, str]:
        entries = self._entries_from(1, "ls-files", "-z", "--stage", "--", *pathspecs)
        # `git add -N` lists a file as empty, but the commit will not have it.
        if any(entry.partition(" ")[2].startswith(_EMPTY_BLOBS) for entry in entries.values()):
            intended = ("diff-files", "-z", "--name-only", "--diff-filter=A", "--", *pathspecs)
            for path in self._git.fields(*intended):
                entries.pop(path, None)
        return entries

    def _list(self, path: str) -> dict[str, str]:
        return self._ls_files([literal(path)] if path else [])

    def _list_children(self, folders: list[str]) -> dict[str, str]:
        return self._ls_files(list(map(children_of, folders)))


class CommitTree(_ObjectTree):
    def __init__(self, git: Git, commit: str) -> None:
        super().__init__(git)
        self.commit = commit

    @cached_property
    def folder_ids(self) -> dict[str, str]:
        """Each changes with anything under its folder. The commit's own stands for the root."""
        lines = self._git.fields("ls-tree", "-rdz", "--full-tree", self.commit)
        pairs = (line.split("\t", 1) for line in lines)
        return {path: details for details, path in pairs} | {"": self.commit}

    def _ls_tree(self, flags: str, pathspecs: list[str]) -> dict[str, str]:
        return self._entries_from(2, "ls-tree", flags, "--full-tree", self.commit, "--", *pathspecs)

    def _list(self, path: str) -> dict[str, str]:
        return self._ls_tree("-rz", [literal(path)] if path else [])

    def _list_children(self, folders: list[str]) -> dict[str, str]:
        return self._ls_tree("-z", [literal(f"{folder}/") if folder else "." for folder in folders])

"""A merge, rebase or cherry-pick that has stopped, and each side's version of a file."""

import os
import re
import tempfile

from brenner_lint import writer
from brenner_lint.phrases import one_line
from brenner_lint.syntax.file import File
from brenner_lint.trees import history
from brenner_lint.trees.base import MemoryBlob
from brenner_lint.trees.git import Git
from brenner_lint.trees.objects import CommitTree, IndexTree


def _squashed(git: Git) -> str | None:
    """`git merge --squash` names the other side only in the message that it prepares."""
    message = writer.read(os.path.join(git.folder, "SQUASH_MSG")) or b""
    tip = re.search(rb"(?m)^commit (\w+)", message)
    return history.resolve(git, tip[1].decode()) if tip else None


class MergeState:
    def __init__(self, git: Git) -> None:
        self.git = git
        self.stages: dict[str, dict[int, str]] = {}
        for line in git.fields("ls-files", "--unmerged", "-z"):
            about, _, path = line.partition("\t")
            _, blob, stage = about.split()
            self.stages.setdefault(path, {})[int(stage)] = blob
        head, merging = (history.resolve(git, name) for name in ("HEAD", "MERGE_HEAD"))
        merging = merging or _squashed(git)
        picked = history.resolve(git, "CHERRY_PICK_HEAD") or history.resolve(git, "REBASE_HEAD")
        self.is_picking = bool(picked and not merging)
        self._head = head
        self._commits: list[str | None] = []
        if head and merging:
            self._commits = [history.fork_point(git, head, merging), head, merging]
        elif head and picked and self.stages:
            self._commits = [next(iter(history.parents(git, picked)), None), head, picked]

    def incoming_paths(self) -> list[str]:
        base, _, theirs = self._commits or [None] * 3
        return list(history.differences(self.git, base, theirs)) if base and theirs else []

    def versions(self, path: str) -> list[File] | None:
        """The base's, ours and theirs, with an empty file where a side lacks it."""
        if path in self.stages:
            staged = (self.stages[path].get(stage) for stage in (1, 2, 3))
            return [File(path, MemoryBlob(self.git.read(blob) if blob else b"")) for blob in staged]
        blobs = (commit and CommitTree(self.git, commit).blob(path) for commit in self._commits)
        return [File(path, blob or MemoryBlob(b"")) for blob in blobs] or None

    def lines_of_sides(self, path: str) -> list[set[str]]:
        """Ours and theirs. If git names no other side, as for a stash, theirs are the new ones."""
        versions = self.versions(path)
        if versions is None:
            trees = (CommitTree(self.git, self._head or "HEAD"), IndexTree(self.git))
            sides = [File(path, tree.blob(path) or MemoryBlob(b"")) for tree in trees]
        ours, theirs = (
            set(map(one_line, side.decoded.value.split("\n")))
            for side in (versions[1:] if versions else sides)
        )
        return [ours, theirs if versions else theirs - ours]

    def merged_text(self, base: str, ours: str, theirs: str) -> str:
        with tempfile.TemporaryDirectory() as folder:
            files = {"ours": ours, "base": base, "theirs": theirs}
            for name, text in files.items():
                with open(os.path.join(folder, name), "wb") as file:
                    file.write(text.encode())
            labels = [part for name in files for part in ("-L", name)]
            locations = (os.path.join(folder, name) for name in files)
            # Its status is the number of conflicts.
            done = self.git.completed("merge-file", "-p", *labels, *locations, expecting=range(128))
        return done.stdout.decode()

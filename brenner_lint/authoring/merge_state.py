"""A merge, rebase or cherry-pick that has stopped, and each side's version of a file."""

import os
import tempfile

from brenner_lint.authoring.threads import Refused
from brenner_lint.syntax.file import File
from brenner_lint.trees import history
from brenner_lint.trees.base import MemoryBlob
from brenner_lint.trees.git import Git
from brenner_lint.trees.objects import CommitTree


class MergeState:
    def __init__(self, git: Git) -> None:
        self.git = git
        self.stages: dict[str, dict[int, str]] = {}
        for line in git.fields("ls-files", "--unmerged", "-z"):
            about, _, path = line.partition("\t")
            _, blob, stage = about.split()
            self.stages.setdefault(path, {})[int(stage)] = blob
        head, merging = (history.resolve(git, name) for name in ("HEAD", "MERGE_HEAD"))
        picked = history.resolve(git, "CHERRY_PICK_HEAD") or history.resolve(git, "REBASE_HEAD")
        self.is_picking = not merging
        self._commits: list[str | None] = []
        if head and merging:
            self._commits = [history.fork_point(git, head, merging), head, merging]
        elif head and picked and self.stages:
            self._commits = [next(iter(history.parents(git, picked)), None), head, picked]

    def incoming_paths(self) -> list[str]:
        base, _, theirs = self._commits or [None] * 3
        return (base and theirs and history.paths_between(self.git, base, theirs)) or []

    def versions(self, path: str) -> list[File] | None:
        """The base's, ours and theirs, with an empty file where a side lacks it."""
        if path in self.stages:
            staged = (self.stages[path].get(stage) for stage in (1, 2, 3))
            return [File(path, MemoryBlob(self.git.read(blob) if blob else b"")) for blob in staged]
        blobs = (commit and CommitTree(self.git, commit).blob(path) for commit in self._commits)
        return [File(path, blob or MemoryBlob(b"")) for blob in blobs] or None

    def merged_text(self, base: str, ours: str, theirs: str) -> str:
        with tempfile.TemporaryDirectory() as folder:
            files = {"ours": ours, "base": base, "theirs": theirs}
            for name, text in files.items():
                with open(os.path.join(folder, name), "wb") as file:
                    file.write(text.encode())
            labels = [part for name in files for part in ("-L", name)]
            done = self.git.attempt(
                "merge-file", "-p", *labels, *(os.path.join(folder, name) for name in files)
            )
        if not 0 <= done.returncode <= 127:  # otherwise it counts the conflicts
            raise Refused(f"git merge-file failed: {done.stderr.decode(errors='replace').strip()}")
        return done.stdout.decode()

"""Commits to compare with, and what differs from them."""

import os
from functools import cached_property

from brenner_lint.errors import UsageError
from brenner_lint.trees.base import Blob
from brenner_lint.trees.git import Git
from brenner_lint.trees.objects import CommitTree

_DIFF = ("diff", "-z", "--no-color", "--ignore-submodules=none")


def resolve(git: Git, revision: str) -> str | None:
    if revision.startswith("-"):
        return None
    return git.ask("rev-parse", "--quiet", "--verify", f"{revision}^{{commit}}", no=1)


def is_shallow(git: Git) -> bool:
    return git.run("rev-parse", "--is-shallow-repository").strip() == "true"


def require(git: Git, revision: str) -> str:
    """The commit that a revision names, or an error that says how to get it."""
    if commit := resolve(git, revision):
        return commit
    if is_shallow(git):
        raise UsageError(
            f"{revision} is not in this shallow clone; run `git fetch --unshallow`, "
            "or `git fetch --deepen=N origin BRANCH` for just enough history"
        )
    raise UsageError(
        f"unknown revision {revision}; run `git fetch origin` to get it, "
        "or `git log --oneline --all` to find its name"
    )


def parents(git: Git, commit: str) -> list[str]:
    """Read from the commit itself: in a shallow clone, git hides the parents that it lacks."""
    header = git.read(commit).partition(b"\n\n")[0].split(b"\n")
    return [line[7:].decode() for line in header if line.startswith(b"parent ")]


def merge_heads(git: Git) -> list[str]:
    """The other parents of the commit that is being made."""
    try:
        with open(os.path.join(git.folder, "MERGE_HEAD"), encoding="ascii") as file:
            return file.read().split()
    except OSError:  # at pre-merge-commit the file is not written yet
        names = (name for name in git.environment if name.startswith("GITHEAD_"))
        return [name.removeprefix("GITHEAD_").lower() for name in names]


def fork_point(git: Git, *commits: str) -> str | None:
    return git.ask("merge-base", "--octopus", *commits, no=1)


def is_ancestor(git: Git, commit: str, of: str) -> bool:
    return git.ask("merge-base", "--is-ancestor", commit, of, no=1) is not None


def differences(git: Git, *sides: str) -> dict[str, str]:
    """Each path that `git diff` finds changed, with its two modes and its two contents' ids."""
    fields = git.fields(*_DIFF, "--raw", "--no-abbrev", "--no-renames", *sides, "--")
    return dict(zip(fields[1::2], fields[::2], strict=True))


class Base:
    """A commit that the checked files are compared with.

    Those are the files of `commit` if it is given, else of the index if `staged`, else on disk.
    """

    def __init__(self, git: Git, base: str, *, commit: str | None, staged: bool) -> None:
        self.tree = CommitTree(git, base)
        self._git = git
        self._commit = commit
        self._sides = (base, commit) if commit else ("--cached", base) if staged else (base,)

    def blob(self, path: str) -> Blob | None:
        """The earlier version of a file, under whatever name it had."""
        blob = self.tree.blob(path)
        if blob is None and (old := self._renamed_from.get(path)):
            return self.tree.blob(old)
        return blob

    @cached_property
    def differences(self) -> dict[str, str]:
        return differences(self._git, *self._sides)

    @cached_property
    def _untracked(self) -> list[str]:
        listing = ("ls-files", "-z", "--others", "--exclude-standard")
        return self._git.fields(*listing) if len(self._sides) == 1 else []

    @property
    def changed(self) -> list[str]:
        """What was added, edited or deleted. A renamed file is there under both names."""
        return [*self.differences, *self._untracked]

    @cached_property
    def _gone(self) -> list[str]:
        return [path for path, change in self.differences.items() if change.endswith("D")]

    @cached_property
    def deleted(self) -> list[str]:
        """The files that are gone, and that git pairs with no new name."""
        return sorted(set(self._gone).difference(self._renamed_from.values()))

    @cached_property
    def _renamed_from(self) -> dict[str, str]:
        if not self._gone or not self._untracked:
            return self._renames() if self._gone else {}
        # git pairs a deleted file only with one that the index knows, so ask a scratch index.
        import tempfile

        with tempfile.TemporaryDirectory() as folder:
            index = os.path.join(folder, "index")
            self._git.run("read-tree", self.tree.commit, index=index)
            adding = ("add", "--intent-to-add", "--ignore-errors", ".")
            self._git.completed(*adding, expecting=[1], index=index)  # 1: it left some file out
            return self._renames() | self._renames(index)

    def _renames(self, index: str | None = None) -> dict[str, str]:
        only_renames = ("--name-status", "-M", "--diff-filter=R")
        fields = self._git.fields(*_DIFF, *only_renames, *self._sides, "--", index=index)
        return dict(zip(fields[2::3], fields[1::3], strict=True))

    @cached_property
    def crosses_merge(self) -> bool:
        """Whether another line of work joined since this commit, by a merge or a rebase."""
        base, tip = self.tree.commit, self._commit or "HEAD"
        if not is_ancestor(self._git, base, tip):
            return True
        since = self._git.run("rev-list", f"{base}..{tip}", "--min-parents=2", "--max-count=1")
        return bool(since)

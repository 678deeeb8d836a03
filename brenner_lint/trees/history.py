"""Commits to compare with, and what differs from them."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from brenner_lint.errors import UsageError
from brenner_lint.trees.base import Blob
from brenner_lint.trees.git import Git
from brenner_lint.trees.objects import CommitTree

_DIFF = ("diff", "-z", "--name-status", "-M", "--no-color", "--ignore-submodules")


class Changes(NamedTuple):
    paths: list[str]  # added, edited and deleted, and both names of a renamed file
    renamed_from: dict[str, str]
    deleted: list[str]  # and not paired with a new name by git


def resolve(git: Git, revision: str) -> str | None:
    if revision.startswith("-"):
        return None
    return git.ask("rev-parse", "--quiet", "--verify", f"{revision}^{{commit}}")


def is_shallow(git: Git) -> bool:
    return git.ask("rev-parse", "--is-shallow-repository") == "true"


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
    return git.ask("merge-base", "--octopus", *commits)


def is_ancestor(git: Git, commit: str, of: str) -> bool:
    return git.ask("merge-base", "--is-ancestor", commit, of) is not None


def paths_between(git: Git, one: str, other: str) -> list[str] | None:
    """What differs between two commits. None if either is gone."""
    listed = git.ask("diff-tree", "-rz", "--name-only", "--no-renames", one, other)
    return None if listed is None else listed.split("\0")[:-1]


def _changes(fields: Sequence[str]) -> Changes:
    changes = Changes([], {}, [])
    remaining = iter(fields)
    for status in remaining:
        changes.paths.append(next(remaining))
        if status == "D":
            changes.deleted.append(changes.paths[-1])
        elif status.startswith("R"):
            changes.paths.append(next(remaining))
            changes.renamed_from[changes.paths[-1]] = changes.paths[-2]
    return changes


class Base:
    """A commit that the checked files are compared with.

    Those are the files of `commit` if it is given, else of the index if `staged`, else on disk.
    """

    def __init__(self, git: Git, base: str, *, commit: str | None, staged: bool) -> None:
        self.tree = CommitTree(git, base)
        self._git = git
        self._commit = commit
        self._staged = staged

    def blob(self, path: str) -> Blob | None:
        """The earlier version of a file, under whatever name it had."""
        blob = self.tree.blob(path)
        if blob is None and (old := self.changes.renamed_from.get(path)):
            return self.tree.blob(old)
        return blob

    @cached_property
    def changes(self) -> Changes:
        git, base = self._git, self.tree.commit
        if self._commit:
            return _changes(git.fields(*_DIFF, base, self._commit, "--"))
        if self._staged:
            return _changes(git.fields(*_DIFF, "--cached", base, "--"))
        fields = git.fields(*_DIFF, base, "--")
        untracked = git.fields("ls-files", "-z", "--others", "--exclude-standard")
        changes = _changes(fields)
        changes.paths.extend(untracked)
        if untracked and changes.deleted:
            changes.renamed_from.update(self._unstaged_renames())
        paired = set(changes.renamed_from.values())
        return changes._replace(deleted=[path for path in changes.deleted if path not in paired])

    def _unstaged_renames(self) -> dict[str, str]:
        """git pairs a deleted file only with one that the index knows, so ask a scratch index."""
        import tempfile

        git, base = self._git, self.tree.commit
        with tempfile.TemporaryDirectory() as folder:
            index = os.path.join(folder, "index")
            git.run("read-tree", base, index=index)
            git.attempt("add", "--intent-to-add", "--ignore-errors", ".", index=index)
            return _changes(git.fields(*_DIFF, base, "--", index=index)).renamed_from

    @cached_property
    def crosses_merge(self) -> bool:
        """Whether another line of work joined since this commit, by a merge or a rebase."""
        base, tip = self.tree.commit, self._commit or "HEAD"
        if not is_ancestor(self._git, base, tip):
            return True
        since = self._git.ask("rev-list", f"{base}..{tip}", "--min-parents=2", "--max-count=1")
        return bool(since)

"""Turns `--staged`, `--rev` and `--base` into trees."""

from collections.abc import Mapping
from typing import NamedTuple

from brenner_lint import paths
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.formats.layout import QUOTATION_LOCK
from brenner_lint.repo.snapshot import View
from brenner_lint.settings import AlsoWithin
from brenner_lint.trees import history
from brenner_lint.trees.base import Tree
from brenner_lint.trees.disk import WorkTree
from brenner_lint.trees.git import Git
from brenner_lint.trees.history import Base
from brenner_lint.trees.objects import CommitTree, IndexTree
from brenner_lint.trees.overlay import Overlay

NEEDS_GIT = "not in a git repository, which --staged, --rev, --base and --changed need"


class Versions(NamedTuple):
    """Which version of the files is read, and what it is compared with."""

    staged: bool = False
    rev: str | None = None
    buffers: Mapping[str, bytes] = {}  # content that stands in for files on disk
    base: str | None = None
    no_base: bool = False  # every file is new
    excused: tuple[str, ...] = ()  # commits whose faults are not this change's
    trusted: str | None = None  # the commit that the settings are read from
    objects_only: bool = False  # never look at the work tree, as at a server


class Views(NamedTuple):
    checked: View
    settings: View  # where the configuration, schemas and baseline are read
    excused: list[View]  # commits whose faults are not blamed on this change
    merged: list[View]  # the sides of a merge, which only a check of the changes excuses


def _explicit_base(git: Git, written: str, tip: str) -> str:
    """`main...` is where the checked commit left main, as in `git diff`."""
    commit = history.require(git, written.removesuffix("..."))
    if not written.endswith("..."):
        return commit
    if fork := history.fork_point(git, commit, tip):
        return fork
    raise UsageError(
        f"{written.removesuffix('...')} and {tip} share no history; "
        "in a shallow clone, run `git fetch --unshallow`"
    )


def _parents(git: Git, commit: str | None) -> list[str]:
    """Of the checked commit, or of the one that would be made now."""
    if commit:
        return history.parents(git, commit)
    head = history.resolve(git, "HEAD")
    return list(dict.fromkeys([head, *history.merge_heads(git)])) if head else []


def _compared(git: Git, written: str | None, commit: str | None, parents: list[str]) -> list[str]:
    """A base that is one side of a merge brings the other sides with it."""
    if not written:
        return [history.require(git, parent) for parent in parents] if commit else parents
    base = _explicit_base(git, written, commit or "HEAD")
    others = [parent for parent in parents if parent != base] if base in parents else []
    return [base, *(parent for parent in others if history.resolve(git, parent))]


def _commit_view(git: Git, commit: str, base: str | None, disk: WorkTree | None) -> View:
    bases = [Base(git, base, commit=commit, staged=False)] if base else []
    return View(CommitTree(git, commit), disk, bases, in_git=True, is_commit=True)


def _checked_tree(git: Git, disk: WorkTree | None, commit: str | None, staged: bool) -> Tree:
    if commit:
        return CommitTree(git, commit)
    if disk is None:
        raise UsageError("this repository has no work tree; name a commit with --rev")
    return IndexTree(git) if staged else disk


def _git_views(git: Git, versions: Versions) -> Views:
    disk = None if git.bare or versions.objects_only else WorkTree(git.root, git)
    commit = history.require(git, versions.rev) if versions.rev else None
    tree = _checked_tree(git, disk, commit, versions.staged)
    parents = [] if versions.no_base else _parents(git, commit)
    bases = [
        Base(git, base, commit=commit, staged=versions.staged)
        for base in _compared(git, versions.base, commit, parents)
    ]
    view = settings = View(tree, disk, bases, True, bool(commit), merging=len(parents) > 1)
    if versions.trusted:
        settings = _commit_view(git, history.require(git, versions.trusted), None, None)
        view = view._replace(trusted=settings.tree)
    merged = []
    if view.merging and not versions.base:
        fork = history.fork_point(git, *parents)
        merged = [_commit_view(git, parent, fork, disk) for parent in parents]
        if not commit and any(paths.name(path) == QUOTATION_LOCK for path in tree.files("")):
            # The other side may have had no copies, so what only ours show is no old fault.
            merged[1:] = [side._replace(hidden=AlsoWithin((), [""])) for side in merged[1:]]
    excused = [_commit_view(git, side, None, disk) for side in versions.excused]
    return Views(view, settings, excused, merged)


def open_views(workspace: Workspace, versions: Versions) -> Views:
    if workspace.git:
        views = _git_views(workspace.git, versions)
    elif versions.staged or versions.rev or versions.base:
        raise UsageError(NEEDS_GIT)
    else:
        disk = WorkTree(workspace.root, None)
        views = Views(View(disk, disk), View(disk, disk), [], [])
    if not versions.buffers:
        return views
    buffers = {workspace.path_of(name): content for name, content in versions.buffers.items()}
    view = views.checked._replace(tree=Overlay(views.checked.tree, buffers))
    return views._replace(checked=view, settings=view)

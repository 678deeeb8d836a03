"""Turns `--staged`, `--rev` and `--base` into trees."""

from typing import NamedTuple

from brenner_lint.engine.request import Request
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.repo.snapshot import View
from brenner_lint.trees import history
from brenner_lint.trees.base import Tree
from brenner_lint.trees.disk import WorkTree
from brenner_lint.trees.git import Git
from brenner_lint.trees.history import Base
from brenner_lint.trees.objects import CommitTree, IndexTree
from brenner_lint.trees.overlay import Overlay


class Views(NamedTuple):
    checked: View
    settings: View  # where the configuration, schemas and baseline are read
    excused: list[View]  # commits whose faults are not blamed on this change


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


def _commit_view(git: Git, commit: str, base: str | None, disk: WorkTree | None) -> View:
    bases = [Base(git, base, commit=commit, staged=False)] if base else []
    return View(CommitTree(git, commit), disk, bases, in_git=True, is_commit=True)


def _git_views(git: Git, disk: WorkTree | None, request: Request) -> Views:
    commit = history.require(git, request.rev) if request.rev else None
    tree: Tree | None = (
        CommitTree(git, commit) if commit else IndexTree(git) if request.staged else disk
    )
    if tree is None or (git.bare and not commit):
        raise UsageError("this repository has no work tree; name a commit with --rev")
    parents = [] if request.no_base else _parents(git, commit)
    if request.base:
        base = _explicit_base(git, request.base, commit or "HEAD")
        others = [
            it for it in parents if base in parents and it != base and history.resolve(git, it)
        ]
        compared = [base, *others]
    else:
        compared = [history.require(git, parent) for parent in parents] if commit else parents
    sides: list[tuple[str, str | None]] = [(side, None) for side in request.excused]
    if len(parents) > 1 and not request.base and (request.staged or request.changed):
        fork = history.fork_point(git, *parents)
        sides += [(parent, fork) for parent in parents]
    bases = [Base(git, base, commit=commit, staged=request.staged) for base in compared]
    view = View(tree, disk, bases, True, bool(commit), merging=len(parents) > 1)
    settings = _commit_view(git, request.settings_rev, None, None) if request.settings_rev else view
    return Views(view, settings, [_commit_view(git, *side, disk) for side in sides])


def open_views(workspace: Workspace, request: Request) -> Views:
    git = workspace.git
    disk = None if git and (git.bare or request.settings_rev) else WorkTree(workspace.root, git)
    if git:
        views = _git_views(git, disk, request)
    elif disk and not (request.staged or request.rev or request.base or request.changed):
        views = Views(View(disk, disk), View(disk, disk), [])
    else:
        raise UsageError(
            "not in a git repository, which --staged, --rev, --base and --changed need"
        )
    if request.buffers:
        buffers = {workspace.path_of(name): content for name, content in request.buffers.items()}
        view = views.checked._replace(tree=Overlay(views.checked.tree, buffers))
        return views._replace(checked=view, settings=view)
    return views


def changed_paths(view: View) -> list[str]:
    """What differs from any base. Without a base, everything is new."""
    if not view.bases:
        return view.tree.files("")
    return sorted({path for base in view.bases for path in base.changes.paths})

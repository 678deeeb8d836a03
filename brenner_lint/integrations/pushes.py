"""A push is judged at the tip of each ref, against what that ref had before."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from brenner_lint.engine.request import Fixing, Request
from brenner_lint.engine.revisions import Versions
from brenner_lint.engine.scopes import GivenAndChanged
from brenner_lint.errors import UsageError
from brenner_lint.trees import history
from brenner_lint.trees.git import Git


class Update(NamedTuple):
    old: str | None  # None for a new ref
    new: str
    ref: str


def updates(lines: Iterable[str], *, at_server: bool) -> Iterator[Update]:
    """Read what git gives pre-receive or pre-push. A deleted ref has nothing to check."""
    for line in filter(str.strip, lines):
        fields = line.split() if at_server else line.rsplit(maxsplit=3)
        if len(fields) != (3 if at_server else 4):
            raise UsageError(f"this is not a line that git gives the hook: {line.strip()}")
        old, new, ref = fields if at_server else (fields[3], fields[1], fields[2])
        if new.strip("0"):
            yield Update(old if old.strip("0") else None, new, ref)


def _first_commit(git: Git, names: Sequence[str]) -> str | None:
    return next(filter(None, (history.resolve(git, name) for name in names)), None)


def brought_in(git: Git, fork: str | None, base: str | None) -> tuple[str, ...]:
    """What came in from the default branch, by a merge or a rebase, is not a push's doing."""
    if fork and base and not history.is_ancestor(git, fork, history.require(git, base)):
        return (fork,)
    return ()


def _judged(git: Git, update: Update, default: str | None, request: Request) -> Request | None:
    if (tip := history.resolve(git, update.new)) is None:
        return None  # a tag of something that is no commit
    fork = history.fork_point(git, default, tip) if default else None
    base = update.old or fork
    versions = Versions(rev=tip, base=base, no_base=not base, excused=brought_in(git, fork, base))
    return request._replace(scope=GivenAndChanged(), versions=versions, fixing=Fixing.NONE)


def pushed_from_here(git: Git, update: Update, remote: str, request: Request) -> Request | None:
    names = [f"refs/remotes/{remote}/{name}" for name in ("HEAD", "main", "master")]
    return _judged(git, update, _first_commit(git, names), request)


def received(git: Git, update: Update, request: Request) -> Request | None:
    """The settings come from before the push, so that it cannot switch off its own check."""
    default = _first_commit(git, ["HEAD", "refs/heads/main", "refs/heads/master"])
    if (judged := _judged(git, update, default, request)) is None:
        return None
    versions = judged.versions._replace(trusted=update.old or default, objects_only=True)
    return judged._replace(versions=versions, cache=False)

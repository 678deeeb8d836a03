"""Finds and fetches the commits that a GitHub Actions run is compared with."""

import json
from collections.abc import Mapping
from typing import Any

from brenner_lint.engine.request import Request
from brenner_lint.engine.workspace import by_workspace
from brenner_lint.errors import UsageError
from brenner_lint.integrations.pushes import brought_in
from brenner_lint.trees import history
from brenner_lint.trees.git import FATAL, Git

_DEEPENINGS = ("--deepen=20", "--deepen=500", "--unshallow")
_TEXT_FILES = ("*.json", "*.jsonl", "*.md", "*.toml", "*.txt", "*.yaml", "*.yml")


def _event(environment: Mapping[str, str]) -> dict[str, Any]:
    if not (path := environment.get("GITHUB_EVENT_PATH")):
        return {}
    with open(path, "rb") as file:
        try:
            return dict(json.load(file))
        except (ValueError, TypeError):
            raise UsageError(f"{path} is not a GitHub event") from None


def _fetch(git: Git, *arguments: str) -> bool:
    """Whether the remote gave what was asked for. It may lack it, or be out of reach."""
    return (
        not git.online()
        .completed("fetch", "--no-tags", *arguments, expecting=[1, FATAL])
        .returncode
    )


def _fetched(git: Git, revision: str) -> str:
    if commit := history.resolve(git, revision):
        return commit
    depth = ["--depth=1"] if history.is_shallow(git) else []
    name = revision.removeprefix("origin/")
    if _fetch(git, *depth, "--end-of-options", "origin", name):
        return history.require(git, "FETCH_HEAD")
    if depth:  # it may be relative, as HEAD~3 is
        _fetch(git, "--unshallow", "origin", history.require(git, "HEAD"))
    if commit := history.resolve(git, revision):
        return commit
    raise UsageError(
        f"the base {revision} could not be fetched; give actions/checkout `fetch-depth: 0`, "
        "or name another commit with the `base` input"
    )


def _fork_from(git: Git, commit: str) -> str | None:
    """Fetches the history between a commit and HEAD, which says whether a merge lies there."""
    head = history.require(git, "HEAD")
    for deepening in _DEEPENINGS:
        if history.fork_point(git, commit, head) or not history.is_shallow(git):
            break
        _fetch(git, deepening, "origin", head, commit)
    return history.fork_point(git, commit, head)


def _exactly(git: Git, revision: str) -> str:
    _fork_from(git, commit := _fetched(git, revision))
    return commit


def _fork_of_pushed_branch(git: Git, event: dict[str, Any]) -> str | None:
    default = event.get("repository", {}).get("default_branch")
    if "before" in event and default and event.get("ref") != f"refs/heads/{default}":
        return _fork_from(git, _fetched(git, f"origin/{default}"))
    return None


def _base(git: Git, event: dict[str, Any], named: str) -> str | None:
    """None where there is nothing earlier to compare with."""
    if named.endswith("..."):
        return _fork_from(git, _fetched(git, named.removesuffix("...")))
    if named:
        return _exactly(git, named)
    if request := event.get("pull_request"):
        parents = history.parents(git, history.require(git, "HEAD"))
        if parents[1:] == [request["head"]["sha"]]:  # GitHub's own merge of the request
            return _fetched(git, parents[0])
        return _fork_from(git, _fetched(git, request["base"]["sha"]))
    if group := event.get("merge_group"):
        return _exactly(git, group["base_sha"])
    if event.get("before", "").strip("0"):
        return _exactly(git, event["before"])
    return _fork_of_pushed_branch(git, event)


def _repository(request: Request) -> Git:
    """With checkout's `path`, it lies below the current folder."""
    workspaces = [workspace for workspace, _ in by_workspace(request.scope.written)]
    if len(workspaces) > 1:
        raise UsageError("the `paths` input names several repositories; give each its own step")
    if (git := workspaces[0].git) is None:
        raise UsageError("not in a git repository; if checkout has a `path`, give that as `paths`")
    return git


def _fetch_contents(git: Git, commits: list[str]) -> None:
    """A blobless clone has only what is checked out. To compare, git fetches the rest at once."""
    if git.ask("config", "remote.origin.promisor", no=1) != "true":
        return
    nothing = git.run("hash-object", "-t", "tree", "--stdin").strip()
    for commit in commits:
        git.online().run("diff", "--shortstat", commit, "HEAD", "--")
    # Outside a sparse checkout too, where a schema or the transcript may lie.
    git.online().run("diff", "--shortstat", nothing, "HEAD", "--", *_TEXT_FILES)


def _trusts_base(environment: Mapping[str, str]) -> bool:
    written = environment.get("BRENNER_LINT_TRUSTED_SETTINGS", "").strip().lower() or "false"
    if written not in ("true", "false"):
        raise UsageError("the `trusted-settings` input must be true or false")
    return written == "true"


def action_request(request: Request, environment: Mapping[str, str]) -> Request:
    git, event = _repository(request), _event(environment)
    named = request.versions.base or environment.get("BRENNER_LINT_BASE", "").strip()
    base = _base(git, event, named)
    excused: tuple[str, ...] = ()
    if request.scope.is_about_changes and not named:
        excused = brought_in(git, _fork_of_pushed_branch(git, event), base)
    _fetch_contents(git, [base, *excused] if base else [])
    trusted = base if _trusts_base(environment) else None
    versions = request.versions._replace(
        base=base, no_base=not base, excused=excused, trusted=trusted
    )
    return request._replace(versions=versions)

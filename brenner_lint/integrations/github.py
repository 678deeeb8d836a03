"""Finds and fetches the commit that a GitHub Actions run is compared with."""

import json
from collections.abc import Mapping
from typing import Any

from brenner_lint.errors import UsageError
from brenner_lint.trees import history
from brenner_lint.trees.git import Git

_DEEPENINGS = ("--deepen=20", "--deepen=500", "--unshallow")


def _event(environment: Mapping[str, str]) -> dict[str, Any]:
    if not (path := environment.get("GITHUB_EVENT_PATH")):
        return {}
    with open(path, "rb") as file:
        try:
            return dict(json.load(file))
        except (ValueError, TypeError):
            raise UsageError(f"{path} is not a GitHub event") from None


def _fetched(git: Git, revision: str) -> str:
    if commit := history.resolve(git, revision):
        return commit
    depth = ["--depth=1"] * history.is_shallow(git)
    name = revision.removeprefix("origin/")
    if (
        git.attempt("fetch", "--no-tags", *depth, "--end-of-options", "origin", name).returncode
        == 0
    ):
        return history.require(git, "FETCH_HEAD")
    if depth:  # it may be relative, as HEAD~3 is
        git.attempt("fetch", "--no-tags", "--unshallow", "origin", history.require(git, "HEAD"))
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
        git.attempt("fetch", "--no-tags", deepening, "origin", head, commit)
    return history.fork_point(git, commit, head)


def _exactly(git: Git, revision: str) -> str:
    _fork_from(git, commit := _fetched(git, revision))
    return commit


def base_of_run(git: Git, environment: Mapping[str, str]) -> str | None:
    """None where there is nothing earlier to compare with."""
    event, named = _event(environment), environment.get("BRENNER_LINT_BASE", "").strip()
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
    default = event.get("repository", {}).get("default_branch")
    if "before" in event and default and event.get("ref") != f"refs/heads/{default}":
        return _fork_from(git, _fetched(git, f"origin/{default}"))
    return None

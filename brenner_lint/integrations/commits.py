"""What `hook run` checks, going by who called it."""

from collections.abc import Mapping

from brenner_lint.engine.request import Fixing, Request
from brenner_lint.engine.workspace import current
from brenner_lint.integrations.pushes import Update, pushed_from_here


def _framework_push(request: Request, environment: Mapping[str, str]) -> Request | None:
    git = current().git
    tip = environment.get("PRE_COMMIT_TO_REF") or environment.get("PRE_COMMIT_LOCAL_BRANCH", "HEAD")
    update = Update(
        environment.get("PRE_COMMIT_FROM_REF"), tip, environment.get("PRE_COMMIT_REMOTE_BRANCH", "")
    )
    remote = environment["PRE_COMMIT_REMOTE_NAME"]
    return pushed_from_here(git, update, remote, request) if git else None


def hook_request(request: Request, environment: Mapping[str, str]) -> Request:
    request = request._replace(from_hook=True)
    if request.rev or request.buffers:
        return request
    if "PRE_COMMIT_REMOTE_NAME" in environment and (push := _framework_push(request, environment)):
        return push
    if request.fixing is Fixing.NONE:
        request = request._replace(fixing=Fixing.RENDERING)
    if (start := environment.get("PRE_COMMIT_FROM_REF")) and not request.staged:
        return request._replace(base=request.base or f"{start}...", changed=True)
    reads_index = "GIT_INDEX_FILE" in environment or not (request.paths or request.changed)
    return request._replace(staged=request.staged or reads_index)

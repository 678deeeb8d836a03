"""What `hook run` checks, going by who called it."""

from collections.abc import Mapping

from brenner_lint.engine.request import Fixing, Request
from brenner_lint.engine.scopes import Given, GivenAndChanged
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
    versions, files = request.versions, request.scope.written
    about_changes = request.scope.is_about_changes
    if versions.buffers:
        return request
    if not versions.rev:
        if "PRE_COMMIT_REMOTE_NAME" in environment and (
            push := _framework_push(request, environment)
        ):
            return push
        if request.fixing is Fixing.NONE:
            request = request._replace(fixing=Fixing.GENERATED)
        if (start := environment.get("PRE_COMMIT_FROM_REF")) and not versions.staged:
            versions, about_changes = versions._replace(base=versions.base or f"{start}..."), True
        elif "GIT_INDEX_FILE" in environment or not (files or about_changes):
            versions, about_changes = versions._replace(staged=True), True
    scope = GivenAndChanged(files) if about_changes else Given(files)
    return request._replace(scope=scope, versions=versions)

"""`brenner-lint hook`: what the hooks call, and installing the plain ones."""

import os
import shlex
import sys
from collections.abc import Callable
from typing import Any

import click

from brenner_lint import output
from brenner_lint.commands import checking, terminal
from brenner_lint.commands.check import check
from brenner_lint.commands.options import job_from, options
from brenner_lint.engine.request import Request
from brenner_lint.engine.workspace import current
from brenner_lint.errors import UsageError
from brenner_lint.formats.registry import NAMES
from brenner_lint.integrations import installing, pushes
from brenner_lint.integrations.github import action_request
from brenner_lint.trees.git import Git

_types = click.option(
    "--type", "types", multiple=True, type=click.Choice(installing.TYPES), help="May be repeated."
)


def _git() -> Git:
    if git := current().git:
        return git
    raise UsageError("not in a git repository")


@click.group()
def hook() -> None:
    """Run as a git hook, or install one."""


class _TakesAnyName(click.Command):
    """pre-commit puts file names after the options with no `--`, and a name may start with `-`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        def as_path(argument: str) -> str:
            is_name = argument.startswith("-") and os.path.lexists(argument)
            return os.path.join(".", argument) if is_name else argument

        return super().parse_args(ctx, [as_path(argument) for argument in args])


@hook.command(cls=_TakesAnyName)
@click.argument("files", nargs=-1, type=click.Path(readable=False))
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(NAMES),
    help="Check only files of this format.",
)
@options
def run(files: tuple[str, ...], only: tuple[str, ...], **given: Any) -> int:
    """Check the commit that is being made, and keep evidence.md current.

    Prints nothing when all is well, and exits 1 if it wrote a file.
    """
    job = job_from(files, given)
    request = job.request._replace(rules=job.request.rules._replace(only=only))
    return checking.run_hook(files, job._replace(request=request), repr([only, given]))


def _judge_push(
    given: dict[str, Any],
    judged: Callable[[pushes.Update, Request], Request | None],
    at_server: bool,
) -> int:
    job, status = job_from((), given)._replace(quiet=True), 0
    lines = os.fsdecode(sys.stdin.buffer.read()).split("\n")
    for update in pushes.updates(lines, at_server=at_server):
        if (request := judged(update, job.request)) is None:
            continue
        outcome = checking.outcome_of(request)
        if outcome.problems:
            terminal.say(f"brenner-lint: {update.ref} at {update.new[:10]}", err=True)
        status = max(status, checking.finish(job._replace(request=request), outcome))
    return status


@hook.command("pre-push")
@click.argument("remote", default="origin")
@click.argument("url", required=False, expose_value=False)
@options
def pre_push(remote: str, **given: Any) -> int:
    """Check the refs that git lists on standard input before a push."""
    git = _git()
    return _judge_push(
        given, lambda update, request: pushes.pushed_from_here(git, update, remote, request), False
    )


@hook.command("pre-receive")
@options
def pre_receive(**given: Any) -> int:
    """Check the refs that git lists on standard input at the server."""
    git = _git()
    return _judge_push(given, lambda update, request: pushes.received(git, update, request), True)


def _split(variable: str, input: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise UsageError(f"the `{input}` input cannot be read: {error}") from None


@hook.command()
def github() -> int:
    """Check a GitHub Actions run. The action passes its inputs as BRENNER_LINT_* variables."""
    arguments = ["--output-format=github", *_split("BRENNER_LINT_ARGS", "args")]
    given = check.make_context(
        "check", [*arguments, "--", *_split("BRENNER_LINT_PATHS", "paths")]
    ).params
    job = job_from(given.pop("paths"), given)
    request = action_request(job.request, os.environ)
    outcome = checking.outcome_of(request)
    if sarif := os.environ.get("BRENNER_LINT_SARIF_FILE"):
        current().writer().overwrite(sarif, output.render("sarif", outcome.report).encode())
    return checking.finish(job._replace(request=request), outcome)


@hook.command()
@_types
def install(types: tuple[str, ...]) -> None:
    """Install plain git hooks: pre-commit and pre-merge-commit, unless --type says otherwise."""
    git, merging = _git(), "pre-merge-commit"
    if not types and installing.is_taken(taken := installing.location(git, merging)):
        terminal.say(f"note: {taken} is someone else's hook, so merges are not checked")
        types = ("pre-commit",)
    for path in installing.install(git, list(types or ["pre-commit", merging])):
        terminal.say(f"Installed {path}")


@hook.command()
@_types
def uninstall(types: tuple[str, ...]) -> None:
    """Remove the hooks that `install` wrote: all of them, unless --type says otherwise."""
    removed = installing.uninstall(_git(), list(types or installing.TYPES))
    for path in removed:
        terminal.say(f"Removed {path}")
    if not removed:
        terminal.say("No hook of brenner-lint's is installed.")

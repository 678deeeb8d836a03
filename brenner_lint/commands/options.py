"""The options that `check` and the hooks share, as a job."""

import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from brenner_lint import limits, output
from brenner_lint.commands.checking import workers
from brenner_lint.commands.job import Job
from brenner_lint.engine.request import Fixing, Request
from brenner_lint.engine.revisions import Versions
from brenner_lint.engine.scopes import Alone, Changed, Named, Scope, Staged
from brenner_lint.engine.severities import RuleChoice
from brenner_lint.errors import UsageError

Command = TypeVar("Command", bound=Callable[..., Any])

_FILE = click.Path(dir_okay=False)
_OPTIONS = (
    click.option("--fix", is_flag=True, help="Apply the fixes, and report what remains."),
    click.option("--diff", is_flag=True, help="Show the fixes and write nothing."),
    click.option("--select", multiple=True, metavar="RULE", help="Run only this rule or family."),
    click.option("--ignore", multiple=True, metavar="RULE", help="Leave this rule or family out."),
    click.option("--strict", is_flag=True, help="Fail on warnings too."),
    click.option("--config", type=_FILE, help="Use this configuration for every file."),
    click.option("--output-format", type=click.Choice(output.FORMATS), default="full"),
    click.option("--stdin-filename", type=_FILE, help="Check standard input as this file."),
    click.option("--no-cache", is_flag=True, help="Neither read nor write the cache."),
    click.option(
        "--as", "kind", type=click.Choice(["document"]), help="Check the paths as documents."
    ),
    click.option("--staged", is_flag=True, help="Check the staged changes, from the index."),
    click.option("--rev", metavar="REV", help="Check a commit instead of the work tree."),
    click.option("--base", metavar="REV", help="Compare with this commit; REV... is the fork."),
    click.option("--changed", is_flag=True, help="Check only what differs from the base."),
    click.option("--baseline", type=_FILE, help="Do not show the problems listed in this file."),
    click.option("--write-baseline", type=_FILE, help="List today's problems in this file."),
)
_EXCLUSIVE = (
    *(("fix", "diff"), ("staged", "rev"), ("fix", "rev"), ("baseline", "write_baseline")),
    *(("diff", "write_baseline"), ("stdin_filename", "staged"), ("stdin_filename", "rev")),
    ("stdin_filename", "changed"),
)


def options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def _names(values: Sequence[str]) -> tuple[str, ...]:
    return tuple(name.strip() for value in values for name in value.split(",") if name.strip())


def _reading_stdin(request: Request, name: str | None) -> Request:
    if name is None and "-" in request.scope.written:
        raise UsageError("standard input needs --stdin-filename, whose name gives its format")
    if name is None:
        return request
    if set(request.scope.written) - {"-"}:
        raise UsageError("--stdin-filename cannot be given with paths")
    content = sys.stdin.buffer.read(-1 if name.endswith(".parquet") else limits.NOTEBOOK_BYTES + 1)
    versions = request.versions._replace(buffers={name: content})
    return request._replace(scope=Alone([name]), versions=versions, dry_run=True, cache=False)


def _scope(paths: Sequence[str], given: dict[str, Any]) -> Scope:
    if given["changed"]:
        return Changed(paths)
    return Staged(paths) if given["staged"] else Named(paths)


def _documents(paths: Sequence[str], given: dict[str, Any]) -> tuple[str, ...]:
    if not given["kind"]:
        return ()
    return (given["stdin_filename"],) if given["stdin_filename"] else tuple(paths) or (".",)


def job_from(paths: Sequence[str], given: dict[str, Any]) -> Job:
    for pair in _EXCLUSIVE:
        if all(given[name] for name in pair):
            flags = " and ".join(f"--{name.replace('_', '-')}" for name in pair)
            raise UsageError(f"{flags} cannot be used together")
    for name in ("rev", "base"):
        if given[name] == "":
            raise UsageError(f"--{name} is empty; is a variable not set?")
    request = Request(
        _scope(paths, given),
        Versions(staged=given["staged"], rev=given["rev"], base=given["base"]),
        RuleChoice(
            given["config"],
            _names(given["select"]),
            _names(given["ignore"]),
            documents=_documents(paths, given),
        ),
        baseline=given["baseline"],
        write_baseline=given["write_baseline"],
        fixing=Fixing.ALL if given["fix"] or given["diff"] else Fixing.NONE,
        dry_run=given["diff"],
        cache=not given["no_cache"],
        workers=workers(),
    )
    request = _reading_stdin(request, given["stdin_filename"])
    return Job(request, given["output_format"], given["strict"], given["diff"])

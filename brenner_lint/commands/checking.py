"""What `check` and the hooks share: their options, running the engine, and printing the result."""

import dataclasses
import os
import shlex
import sys
from collections.abc import Callable, Container, Sequence
from contextlib import closing
from typing import Any, NamedTuple, TypeVar

import click

from brenner_lint import limits, output
from brenner_lint.commands import terminal
from brenner_lint.engine.request import Fixing, Request
from brenner_lint.engine.revisions import Versions
from brenner_lint.engine.run import Outcome, run
from brenner_lint.engine.scopes import Alone, Changed, Named, Scope, Staged
from brenner_lint.engine.severities import RuleChoice
from brenner_lint.errors import ConfigError, UsageError
from brenner_lint.output.progress import ProgressBar
from brenner_lint.phrases import count, listed
from brenner_lint.report import Report

Command = TypeVar("Command", bound=Callable[..., Any])

_MOST_WORKERS = 8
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


class Job(NamedTuple):
    request: Request
    format: str = "full"
    strict: bool = False
    diff: bool = False
    quiet: bool = False  # print nothing when all is well


def _names(values: Sequence[str]) -> tuple[str, ...]:
    return tuple(name.strip() for value in values for name in value.split(",") if name.strip())


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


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
        workers=min(_cores(), _MOST_WORKERS),
    )
    request = _reading_stdin(request, given["stdin_filename"])
    return Job(request, given["output_format"], given["strict"], given["diff"])


def outcome_of(request: Request) -> Outcome:
    with closing(ProgressBar(sys.stderr)) as progress:
        try:
            return run(request, progress)
        except ConfigError:
            if not request.versions.trusted:
                raise
        # Otherwise a typo in the old configuration would lock the branch.
        return run(request._replace(versions=request.versions._replace(trusted=None)), progress)


def _written_notes(outcome: Outcome, request: Request) -> list[str]:
    written = [change.path for change in outcome.changes]
    if not written or request.dry_run:
        return []
    notes = [f"wrote {listed(written, most=5)}"]
    if request.versions.staged:
        notes.append(f"stage what was written, and commit again: git add {shlex.join(written)}")
    if request.versions.staged and "PRE_COMMIT" in os.environ:
        # The framework hides unstaged edits from us, and undoes our write if it clashes with them.
        both = [path for change in outcome.changes for path in (*change.inputs, change.path)]
        notes.append(
            "if this is rolled back because of unstaged edits, stage or stash these together: "
            + shlex.join(dict.fromkeys(both))
        )
    return notes


def show(report: Report, format: str, *, err: bool = False) -> None:
    terminal.write(output.render(format, report), err=err)
    if format == "github" and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
        from brenner_lint.output.github import job_summary

        with open(summary, "a", encoding="utf-8") as file:
            file.write(job_summary(report))


def _show_diff(outcome: Outcome) -> None:
    from brenner_lint.output import diff

    is_shown = sys.stdout.isatty() or "GITHUB_ACTIONS" in os.environ
    sys.stdout.buffer.write(diff.render(outcome.changes, is_shown).encode())
    terminal.say(f"{count(len(outcome.changes), 'file')} would be fixed.", err=True)


def finish(job: Job, outcome: Outcome, shown_before: Container[str] = ()) -> int:
    """Print a run's result, without the problems of some files, and give the exit status."""
    request, report = job.request, outcome.report
    report = dataclasses.replace(report, notes=(*report.notes, *_written_notes(outcome, request)))
    unshown = tuple(found for found in report.problems if found._path_from_root not in shown_before)
    has_news = bool(unshown or outcome.changes or outcome.has_blind_spots)
    if job.diff:
        _show_diff(outcome)
    elif request.versions.buffers and request.fixing is Fixing.ALL:
        fixed = [change.after for change in outcome.changes] or request.versions.buffers.values()
        sys.stdout.buffer.write(next(iter(fixed)))
        show(report, job.format, err=True)
    elif not job.quiet or job.format not in output.FOR_PEOPLE or has_news:
        show(dataclasses.replace(report, problems=unshown), job.format)
    elif report.problems:
        terminal.say(f"{count(len(report.problems), 'problem')} in these files, as shown above.")
    for fault in report.faults:
        terminal.complain(fault)
    if report.faults:
        return 2
    if job.diff:
        return int(bool(outcome.changes))
    failed = any(job.strict or problem.severity == "error" for problem in report.problems)
    return int(failed or (job.quiet and bool(outcome.changes)))

"""Prints the result of a check."""

import dataclasses
import os
import shlex
import subprocess
import sys
from collections.abc import Container

from brenner_lint import output
from brenner_lint.commands import terminal
from brenner_lint.commands.job import Job
from brenner_lint.engine.outcome import Outcome
from brenner_lint.engine.request import Request
from brenner_lint.formats.registry import PACKED_SUFFIXES
from brenner_lint.phrases import count, listed
from brenner_lint.report import Report

_MOST_NAMED = 3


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


def _named_documents(request: Request) -> tuple[str, ...]:
    """Another command finds these only if it is given them too."""
    named = [
        name
        for name in (request.scope.written if request.scope.names_documents else ())
        if name in request.rules.documents or name.lower().endswith(PACKED_SUFFIXES)
    ]
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return ("FILE...",) if len(named) > _MOST_NAMED else tuple(quote([name]) for name in named)


def _show(report: Report, format: str, *, err: bool = False) -> None:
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


def print_result(job: Job, outcome: Outcome, shown_before: Container[str]) -> int:
    """Print a run's result, without the problems of some files, and give the exit status."""
    request, report = job.request, outcome.report
    notes = (*report.notes, *_written_notes(outcome, request))
    report = dataclasses.replace(report, notes=notes, _documents=_named_documents(request))
    unshown = tuple(
        problem for problem in report.problems if problem._path_from_root not in shown_before
    )
    has_news = bool(unshown or outcome.changes or outcome.has_blind_spots)
    if job.diff:
        _show_diff(outcome)
    elif job.prints_fixed_text:
        fixed = [change.after for change in outcome.changes] or request.versions.buffers.values()
        sys.stdout.buffer.write(next(iter(fixed)))
        _show(report, job.format, err=True)
    elif not job.quiet or job.format not in output.FOR_PEOPLE or has_news:
        _show(dataclasses.replace(report, problems=unshown), job.format)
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

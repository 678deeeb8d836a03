"""What `check` and the hooks share: running the engine, and ending the run."""

import os
import sys
from collections.abc import Container, Sequence
from contextlib import closing

from brenner_lint import output
from brenner_lint.commands import terminal
from brenner_lint.commands.job import Job
from brenner_lint.engine.outcome import Outcome
from brenner_lint.engine.request import Request
from brenner_lint.engine.run import run
from brenner_lint.engine.scopes import Named
from brenner_lint.engine.workspace import current
from brenner_lint.errors import ConfigError
from brenner_lint.output.progress import ProgressBar

_MOST_WORKERS = 8


def workers() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def outcome_of(request: Request) -> Outcome:
    with closing(ProgressBar(sys.stderr)) as progress:
        try:
            return run(request, progress)
        except ConfigError:
            if not request.versions.trusted:
                raise
        # Otherwise a typo in the old configuration would lock the branch.
        return run(request._replace(versions=request.versions._replace(trusted=None)), progress)


def finish(job: Job, outcome: Outcome, shown_before: Container[str] = ()) -> int:
    """Print a run's result, without the problems of some files, and give the exit status."""
    gives_text = job.diff or job.prints_fixed_text
    if job.quiet and outcome.is_clean and job.format in output.FOR_PEOPLE and not gives_text:
        for reminder in outcome.reminders():
            terminal.say(f"brenner-lint: {reminder}")
        return 0
    from brenner_lint.commands.printing import print_result

    return print_result(job, outcome, shown_before)


def run_hook(files: Sequence[str], job: Job | None = None, options: str = "") -> int:
    """`hook run`. Without a job it has no options, and needs no parser of them."""
    from brenner_lint.integrations import batches, commits

    job = job or Job(Request(Named(files), workers=workers()))
    request = commits.hook_request(job.request, os.environ)
    outcome, shown_before = outcome_of(request), set[str]()
    if files and outcome.results and "PRE_COMMIT" in os.environ and (git := current().git):
        shown_before = batches.checked_before(git, options, files, outcome.selected)
    return finish(job._replace(request=request, quiet=True), outcome, shown_before)

"""`brenner-lint check`."""

from typing import Any

import click

from brenner_lint.commands import checking
from brenner_lint.commands.options import job_from, options


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(allow_dash=True, readable=False))
@options
def check(paths: tuple[str, ...], **given: Any) -> int:
    """Check files or folders, and the files that depend on them.

    Exits 0 with no errors, 1 with errors, and 2 if the check could not be made.
    """
    job = job_from(paths, given)
    return checking.finish(job, checking.outcome_of(job.request))

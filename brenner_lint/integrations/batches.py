"""pre-commit splits a long list of names over several runs, and each sees the whole change.

So a run leaves out what an earlier batch has shown. That never changes its exit status: if the
memory is wrong, the commit is still stopped.
"""

import contextlib
import json
import os
import time
from collections.abc import Sequence

from brenner_lint.trees.git import Git

_LONGEST_PAUSE_SECONDS = 600


def checked_before(
    git: Git, options: str, names: Sequence[str], selected: Sequence[str]
) -> set[str]:
    """The files that earlier batches of this run checked. This batch's are noted for later ones."""
    location, run = os.path.join(git.folder, "brenner-lint.batch"), [os.getppid(), options]
    given: list[str] = []
    checked: list[str] = []
    with contextlib.suppress(OSError, ValueError, TypeError), open(location, "rb") as file:
        last_run, last_time, last_given, last_checked = json.load(file)
        is_recent = time.time() - last_time < _LONGEST_PAUSE_SECONDS
        # Batches share no name, so one that comes again starts another run.
        if last_run == run and is_recent and set(names).isdisjoint(last_given):
            given, checked = last_given, last_checked
    with contextlib.suppress(OSError), open(location, "w", encoding="ascii") as memory:
        json.dump([run, time.time(), [*given, *names], sorted({*checked, *selected})], memory)
    return set(checked)

"""Lets a commit through at once if it stages nothing of ours.

Most commits touch only code, and loading the engine to learn that would be most of their time. So
each full run of the hook leaves a note of which paths can matter. The note holds for as long as
those paths are in the index as they were. In any doubt, the engine runs.
"""

import contextlib
import json
import os
import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence

from brenner_lint import resources

_NOTE = "brenner-lint.idle"
_REGULAR_OR_ABSENT = {"100644", "100755", "000000"}
# pre-commit sets the first two for a push or a range of commits. git sets the last for a merge.
_NOT_A_PLAIN_COMMIT = ("PRE_COMMIT_REMOTE_NAME", "PRE_COMMIT_FROM_REF", "GITHEAD_")

Matters = Sequence[Sequence[str]]  # each a folder with its "/", and a pattern for what follows it


def _git(*arguments: str) -> str:
    environment = os.environ | {"GIT_NO_LAZY_FETCH": "1", "GIT_NO_REPLACE_OBJECTS": "1"}
    done = subprocess.run(["git", *arguments], capture_output=True, check=True, env=environment)
    return os.fsdecode(done.stdout)


def _staged_since(commit: str) -> dict[str, str]:
    """Each path that differs in the index, with its two modes and its two contents' ids."""
    fields = _git("diff-index", "--cached", "--no-renames", "-z", commit, "--").split("\0")
    return dict(zip(fields[1::2], fields[::2], strict=False))


def _that_matter(staged: Mapping[str, str], matters: Matters) -> Iterator[list[str]]:
    for path, change in staged.items():
        is_regular = _REGULAR_OR_ABSENT.issuperset(change[1:].split()[:2])
        if not is_regular or any(
            path.startswith(folder) and re.search(pattern, path[len(folder) :])
            for folder, pattern in matters
        ):
            yield [path, change]


def leave_note(git_folder: str, head: str, matters: Matters, options: Sequence[str]) -> None:
    """`options` are the words of the command line that make no difference to an idle commit."""
    with contextlib.suppress(OSError, subprocess.CalledProcessError):
        state = list(_that_matter(_staged_since(head), matters))
        with open(os.path.join(git_folder, _NOTE), "w", encoding="ascii") as file:
            json.dump([resources.installation(), head, state, matters, options], file)


def _is_idle_by_note(arguments: Sequence[str]) -> bool:
    lines = _git("rev-parse", "--git-dir", "HEAD", "--show-prefix").split("\n")
    git_folder, head, below_root = lines[:3]
    with open(os.path.join(git_folder, _NOTE), "rb") as file:
        installation, noted_head, state, matters, options = json.load(file)
    if below_root or os.path.exists(os.path.join(git_folder, "MERGE_HEAD")):
        return False
    staged = _staged_since(head)
    if any(_that_matter(staged, matters)) or not {*staged, *options}.issuperset(arguments):
        return False
    since_note = staged if noted_head == head else _staged_since(noted_head)
    is_as_noted: bool = state == list(_that_matter(since_note, matters))
    return is_as_noted and bool(installation == resources.installation())


def is_idle(arguments: Sequence[str]) -> bool:
    """`arguments` are those of `hook run`."""
    if any(name.startswith(_NOT_A_PLAIN_COMMIT) for name in os.environ):
        return False
    if arguments and "GIT_INDEX_FILE" not in os.environ:  # they are checked on disk
        return False
    try:
        return _is_idle_by_note(arguments)
    except (OSError, ValueError, TypeError, re.error, subprocess.CalledProcessError):
        return False

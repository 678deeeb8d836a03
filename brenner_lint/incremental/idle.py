"""Lets a commit through at once if it stages nothing of ours.

Most commits touch only code, and loading the engine to learn that would be most of their time. So
each full run of the hook leaves a note of the paths that the map watches. The note holds for as
long as those paths are in the index as they were. In any doubt, the engine runs.
"""

import contextlib
import json
import os
import re
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from brenner_lint import paths, resources
from brenner_lint.programs import on_path

_REGULAR_OR_ABSENT = {"100644", "100755", "000000"}
# pre-commit sets the first two for a push or a range of commits. git sets the last for a merge.
_NOT_A_PLAIN_COMMIT = ("PRE_COMMIT_REMOTE_NAME", "PRE_COMMIT_FROM_REF", "GITHEAD_")


def _git(*arguments: str) -> str:
    environment = os.environ | {"GIT_NO_LAZY_FETCH": "1", "GIT_NO_REPLACE_OBJECTS": "1"}
    done = subprocess.run(
        [on_path("git"), *arguments], capture_output=True, check=True, env=environment
    )
    return os.fsdecode(done.stdout)


def _staged_since(commit: str) -> dict[str, str]:
    fields = _git("diff-index", "--cached", "--no-renames", "-z", commit, "--").split("\0")
    return dict(zip(fields[1::2], fields[::2], strict=False))


def differing(noted: Mapping[str, str], staged: Mapping[str, str]) -> set[str]:
    """The paths that differ between two states of the index. Each is a diff from one commit."""
    return {path for path, _ in noted.items() ^ staged.items()}


def stamp(root: str, path: str) -> str:
    try:
        status = os.stat(os.path.join(root, path))
    except (OSError, ValueError):
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def still_applies(state: Mapping[str, Any], root: str) -> bool:
    """Whether what git cannot see is as it was when a map was saved."""
    return state.get("installation") == resources.installation() and all(
        stamp(root, path) == noted for path, noted in state["outside"].items()
    )


def note_name(only: Iterable[str]) -> str:
    """Each choice of formats asks its own questions, and so has its own note."""
    return ".".join(["brenner-lint", *only, "idle"])


def leave_note(location: str, state: Mapping[str, Any]) -> None:
    with contextlib.suppress(OSError), open(location, "w", encoding="ascii") as file:
        file.write(json.dumps(state))


def _any_watched(changed: Iterable[str], diffs: Sequence[Mapping[str, str]], note: Any) -> bool:
    places = set(note["places"])
    return any(
        any(not _REGULAR_OR_ABSENT.issuperset(diff.get(path, "")[1:].split()[:2]) for diff in diffs)
        or not places.isdisjoint([path, *paths.ancestors(path)])
        or any(
            path.startswith(folder) and re.search(pattern, path[len(folder) :])
            for folder, pattern in note["patterns"]
        )
        for path in changed
    )


def _is_idle_by_note(arguments: Sequence[str]) -> bool:
    only = [name for flag, name in pairwise(arguments) if flag == "--only"]
    lines = _git("rev-parse", "--git-dir", "HEAD", "--show-prefix").split("\n")
    git_folder, head, below_root = lines[:3]
    with open(os.path.join(git_folder, note_name(only)), "rb") as file:
        note = json.load(file)
    if below_root or os.path.exists(os.path.join(git_folder, "MERGE_HEAD")):
        return False
    staged = _staged_since(head)
    has_other_options = not {*staged, *only, "--only", "--strict"}.issuperset(arguments)
    if has_other_options or _any_watched(staged, [staged], note):
        return False
    since = staged if note["commit"] == head else _staged_since(note["commit"])
    stale = differing(note["staged"], since)
    return not _any_watched(stale, [note["staged"], since], note) and still_applies(note, "")


def is_idle(arguments: Sequence[str]) -> bool:
    """`arguments` are those of `hook run`."""
    if any(name.startswith(_NOT_A_PLAIN_COMMIT) for name in os.environ):
        return False
    if arguments and "GIT_INDEX_FILE" not in os.environ:  # they are checked on disk
        return False
    try:
        return _is_idle_by_note(arguments)
    except (OSError, ValueError, TypeError, LookupError, re.error, subprocess.CalledProcessError):
        return False  # the engine asks git again, and reports what fails

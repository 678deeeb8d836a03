"""Installs the plain git hooks."""

import os
import shlex
import sys

from brenner_lint import resources, writer
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.trees.git import Git

TYPES = ("pre-commit", "pre-merge-commit", "pre-push", "pre-receive")

_MARK = b"# This hook belongs to brenner-lint."
_PLACEHOLDER = "python=''"


def location(git: Git, type: str) -> str:
    folder = git.run("rev-parse", "--git-path", "hooks").rstrip("\n")
    return os.path.normpath(os.path.join(git.root, folder, type))


def is_ours(location: str) -> bool:
    try:
        with open(location, "rb") as file:
            return _MARK in file.read(4096)
    except OSError:
        return False


def is_taken(location: str) -> bool:
    return os.path.lexists(location) and not is_ours(location)


def _script(type: str) -> str:
    return resources.read("hooks", type.replace("-merge", ""))


def install(git: Git, types: list[str]) -> list[str]:
    """Installs all of them, or none if another tool's hook is in the way."""
    locations = {type: location(git, type) for type in types}
    for type, path in locations.items():
        if is_taken(path):
            call = _script(type).rstrip().rpartition("\nexec ")[2]
            raise UsageError(
                f"{path} is someone else's hook, so it was left alone; add `{call}` to it"
            )
    writes = []
    for type, path in locations.items():
        # With the interpreter's own path, the hook works when no environment is active.
        script = _script(type).replace(_PLACEHOLDER, f"python={shlex.quote(sys.executable)}")
        writes.append(writer.Write(path, writer.read(path), os.fsencode(script), executable=True))
    Workspace(git.root, git).writer().write(writes)
    return list(locations.values())


def uninstall(git: Git, types: list[str]) -> list[str]:
    ours = [path for type in types if is_ours(path := location(git, type))]
    Workspace(git.root, git).writer().write(
        [writer.Write(path, writer.read(path), None) for path in ours]
    )
    return ours

"""Which repository a path belongs to."""

import contextlib
import hashlib
import os
import sys
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from brenner_lint import paths
from brenner_lint.errors import UsageError
from brenner_lint.settings import CONFIG_NAME, PYPROJECT
from brenner_lint.trees.git import Git
from brenner_lint.writer import Writer

# Formats are known by these folders, so the root must lie above them.
FORMAT_FOLDERS = ("artifacts", "cases", "reports", "data")


class Workspace(NamedTuple):
    root: str
    git: Git | None

    def path_of(self, written: str) -> str:
        return self.as_listed(paths.relative(real_location(written), self.root))

    def as_listed(self, path: str) -> str:
        """Spelt as git lists it. Windows and macOS open a file under other spellings too."""
        if sys.platform != "linux" and not paths.escapes(path):
            path = reduce(self._own_spelling, filter(None, path.split("/")), "")
        if (composed := paths.composed(path)) != path and self.git:
            with contextlib.suppress(OSError):
                return composed if os.path.samefile(*map(self.location, (path, composed))) else path
        return path

    def _own_spelling(self, folder: str, name: str) -> str:
        path = paths.child(folder, name)
        with contextlib.suppress(OSError):
            names = _names_in(location := self.location(folder), os.stat(location).st_mtime_ns)
            if name not in names and os.path.lexists(self.location(path)):
                same = (own for own in names if paths.folded(own) == paths.folded(name))
                return paths.child(folder, next(same, name))
        return path

    def location(self, path: str) -> str:
        return os.path.join(self.root, path)

    def shown(self, path: str) -> str:
        """A path as the user would type it from the current folder."""
        here = os.getcwd()
        if here != self.root and paths.composed(here) != here:
            here = self.location(self.path_of(here))
        return path if here == self.root else paths.relative(self.location(path), here)

    @property
    def cache_folder(self) -> str:
        """Never in the work tree, where git would show it and a commit could forge it."""
        named = os.environ.get("BRENNER_LINT_CACHE_DIR")
        if self.git and not named:
            return os.path.join(self.git.folder, "brenner-lint")
        return os.path.join(
            named or user_folder(), hashlib.sha256(os.fsencode(self.root)).hexdigest()[:32]
        )

    def writer(self) -> Writer:
        """Outside git the root depends on where a command runs, so the lock is the user's own."""
        return Writer(
            os.path.join(self.git.folder if self.git else user_folder(), "brenner-lint.lock")
        )

    def close(self) -> None:
        if self.git:
            self.git.close()


@lru_cache(256)
def _names_in(folder: str, changed_at: int) -> frozenset[str]:
    return frozenset(os.listdir(folder))


def user_folder() -> str:
    from platformdirs import user_cache_dir

    return user_cache_dir("brenner-lint", appauthor=False)


def real_location(written: str) -> str:
    """Follows links to folders. A link to a file keeps its own name, which decides its format."""
    if os.path.isdir(written):
        return os.path.realpath(written)
    folder, name = os.path.split(written)
    return os.path.join(os.path.realpath(folder), name)


def _upwards(folder: str) -> Iterator[str]:
    yield folder
    while (above := os.path.dirname(folder)) != folder:
        yield (folder := above)


def nearest_folder(location: str) -> str:
    """The location itself, or the nearest folder above it that exists."""
    if (folder := next(filter(os.path.isdir, _upwards(location)), None)) is None:
        raise UsageError(f"{location} does not exist")  # on a drive that is not there
    return folder


def _is_configured(folder: str) -> bool:
    if os.path.isfile(os.path.join(folder, CONFIG_NAME)):
        return True
    try:
        with open(os.path.join(folder, PYPROJECT), "rb") as file:
            return b"tool.brenner-lint" in file.read()
    except OSError:
        return False


def find(folder: str, *, inherit: bool = True) -> Workspace:
    if git := Git.discover(folder, inherit=inherit):
        return Workspace(git.root, git)
    above = list(_upwards(folder))
    parents = (
        os.path.dirname(near) for near in above[:3] if os.path.basename(near) in FORMAT_FOLDERS
    )
    return Workspace(next(filter(_is_configured, above), None) or next(parents, folder), None)


def current() -> Workspace:
    try:
        return find(os.getcwd())
    except FileNotFoundError:
        raise UsageError("the current folder no longer exists") from None


def by_workspace(written: Sequence[str]) -> list[tuple[Workspace, list[str]]]:
    """The paths from their roots, by repository. Most often that is just the current one."""
    here = current()
    groups: dict[str, tuple[Workspace, list[str]]] = {}
    owners = {here.root: here}

    def owner(folder: str) -> Workspace:
        if folder not in owners:
            inside = not paths.escapes(paths.relative(folder, here.root))
            if inside and not os.path.exists(f"{folder}/.git"):
                owners[folder] = owner(os.path.dirname(folder))
            else:
                owners[folder] = find(folder, inherit=False)
        return owners[folder]

    for name in written or ["."]:
        if "\0" in name:
            raise UsageError("a path cannot hold a NUL character")
        location = real_location(name)
        workspace = owner(nearest_folder(location))
        _, named = groups.setdefault(workspace.root, (workspace, []))
        named.append(workspace.as_listed(paths.relative(location, workspace.root)))
    return list(groups.values())

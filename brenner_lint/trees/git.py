"""Running git."""

import os
import re
import subprocess
from collections.abc import Collection, Container, Mapping, Sequence
from functools import cached_property
from typing import IO, Any, cast

from brenner_lint.errors import UsageError
from brenner_lint.paths import as_glob
from brenner_lint.programs import on_path

OLDEST_VERSION = (2, 28)
FATAL = 128  # git's status for an object or a remote that cannot be had; a usage error is 129

# What ties a git command to the repository of the hook that we run in.
_LOCAL_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")
_PATHSPEC_VARIABLES = tuple(
    f"GIT_{kind}_PATHSPECS" for kind in ("LITERAL", "GLOB", "NOGLOB", "ICASE")
)

# A pushed replacement must not stand in for an object: a fresh clone would not see it.
_OWN_VARIABLES = {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_REPLACE_OBJECTS": "1", "LC_ALL": "C"}
# Before 2.39.4 git does not know the first, and would fetch what a partial clone lacks.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
_REFETCH = "in a partial clone, run `git fetch --refetch --no-filter` (git 2.36 or later)"


def literal(path: str) -> str:
    return f":(literal){path}"


def children_of(folder: str) -> str:
    return f":(glob){as_glob(folder)}/*" if folder else ":(glob)*"


def _folders(start: str, environment: Mapping[str, str]) -> list[str]:
    """The git folder, and then the work tree if there is one. Empty outside a repository."""
    try:
        done = subprocess.run(
            [on_path("git"), "rev-parse", "--absolute-git-dir", "--show-toplevel"],
            cwd=start,
            env=environment,
            capture_output=True,
            stdin=subprocess.DEVNULL,
        )
    except FileNotFoundError:
        return []
    complaint = done.stderr.decode(errors="replace").strip()
    if not done.stdout and "not a git repository" not in complaint:
        raise UsageError(f"git cannot open this repository: {complaint}")
    return [os.path.realpath(line) for line in os.fsdecode(done.stdout).split("\n") if line]


def _without(environment: Mapping[str, str], names: Collection[str]) -> dict[str, str]:
    return {name: value for name, value in environment.items() if name not in names}


class Git:
    """One repository. `root` is its work tree, or its git folder if it has none."""

    def __init__(self, root: str, folder: str, bare: bool, environment: Mapping[str, str]) -> None:
        self.root = root
        self.folder = folder
        self.bare = bare
        self.environment = dict(environment)
        self._submodules: dict[str, Git | None] = {}
        self._readers: dict[tuple[int, str], subprocess.Popen[bytes]] = {}

    @classmethod
    def discover(cls, start: str, *, inherit: bool = True) -> "Git | None":
        """The repository that holds a folder. With `inherit`, git's own variables apply."""
        dropped = _PATHSPEC_VARIABLES if inherit else _PATHSPEC_VARIABLES + _LOCAL_VARIABLES
        environment = _without(os.environ, dropped) | _OWN_VARIABLES | _OFFLINE
        if not (folders := _folders(start, environment)):
            return None
        if "GIT_DIR" in environment and "GIT_WORK_TREE" not in environment:
            # git sets GIT_DIR for a linked worktree's hooks, and then takes whichever folder the
            # hook has moved to for the top of the work tree.
            unaided = _folders(start, _without(environment, _LOCAL_VARIABLES))
            if len(unaided) == 2 and unaided[0] == folders[0]:
                folders = unaided
        folder, root = folders[0], folders[-1]
        for key in _LOCAL_VARIABLES:
            if key in environment:  # they may be relative, and our commands run in the root
                base = root if key == "GIT_INDEX_FILE" else start
                environment[key] = os.path.join(base, environment[key])
        return cls(root, folder, len(folders) == 1, environment)

    def online(self) -> "Git":
        """The same repository, where git may fetch as far as the user's own variables allow."""
        users = {name: os.environ[name] for name in _OFFLINE if name in os.environ}
        return Git(self.root, self.folder, self.bare, _without(self.environment, _OFFLINE) | users)

    def _started(
        self, arguments: Sequence[str], input: bytes = b"", index: str | None = None
    ) -> "subprocess.CompletedProcess[bytes]":
        environment = self.environment | ({"GIT_INDEX_FILE": index} if index else {})
        return subprocess.run(
            [on_path("git"), *arguments],
            cwd=self.root,
            env=environment,
            capture_output=True,
            input=input,
        )

    def completed(
        self,
        *arguments: str,
        expecting: Container[int] = (),
        input: bytes = b"",
        index: str | None = None,
    ) -> "subprocess.CompletedProcess[bytes]":
        """Run a command. Any status but 0 is a fault, unless the caller is `expecting` it."""
        done = self._started(arguments, input, index)
        if done.returncode and done.returncode not in expecting:
            complaint = done.stderr.decode(errors="replace").strip()
            complaint = complaint or f"exit status {done.returncode}"
            raise UsageError(f"git {arguments[0]} failed: {complaint}{self._advice(complaint)}")
        return done

    def _advice(self, complaint: str) -> str:
        version = tuple(map(int, re.findall(rb"\d+", self._started(["--version"]).stdout)[:2]))
        if version < OLDEST_VERSION:
            return "\nbrenner-lint needs git {}.{} or later".format(*OLDEST_VERSION)
        return f"\n{_REFETCH}" if "promisor" in complaint or "lazy fetch" in complaint else ""

    def run(self, *arguments: str, index: str | None = None) -> str:
        return os.fsdecode(self.completed(*arguments, index=index).stdout)

    def ask(self, *arguments: str, no: int) -> str | None:
        """The output of a command, or None if it exits with the status that means "no"."""
        done = self.completed(*arguments, expecting=[no])
        return None if done.returncode else os.fsdecode(done.stdout).rstrip("\n")

    def fields(self, *arguments: str, index: str | None = None) -> list[str]:
        """The output of a command that was given `-z`."""
        return self.run(*arguments, index=index).split("\0")[:-1]

    def submodule(self, path: str) -> "Git | None":
        """The repository that is checked out at a path, if any."""
        location = os.path.join(self.root, path)
        if path not in self._submodules and os.path.exists(os.path.join(location, ".git")):
            self._submodules[path] = Git.discover(location, inherit=False)
        return self._submodules.get(path)

    @cached_property
    def _settings(self) -> list[tuple[str, str]]:
        """All that we need of git's configuration, by one process."""
        wanted = r"^(filter\..*\.(smudge|process)|brenner-lint\.sources)$"
        listed = self.ask("config", "--null", "--get-regexp", wanted, no=1) or ""
        return [setting.partition("\n")[::2] for setting in listed.split("\0")]

    @property
    def personal_folders(self) -> list[str]:
        return [value for key, value in self._settings if key == "brenner-lint.sources" and value]

    @cached_property
    def _filters(self) -> set[str]:
        """Those that can give a stored file back. LFS is left out: it would use the network."""
        keys = "\n".join(key for key, _ in self._settings)
        return set(re.findall(r"filter\.(.*)\.\w+", keys)) - {"lfs"}

    def filtered(self, paths: Collection[str]) -> list[str]:
        """The paths whose stored bytes are not the author's."""
        if not paths or self.bare or not self._filters:
            return []
        listed = b"".join(os.fsencode(path) + b"\0" for path in paths)
        done = self.completed("check-attr", "-z", "--stdin", "filter", input=listed)
        fields = os.fsdecode(done.stdout).split("\0")
        pairs = zip(fields[::3], fields[2::3], strict=False)
        return [path for path, name in pairs if name in self._filters]

    def _request(self, mode: str, object_id: str) -> tuple[int, IO[bytes]]:
        key = (os.getpid(), mode)  # a forked worker must not share its parent's pipes
        if key not in self._readers:
            self._readers[key] = subprocess.Popen(
                [on_path("git"), "cat-file", mode],
                cwd=self.root,
                env=self.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        requests = cast(IO[bytes], self._readers[key].stdin)
        replies = cast(IO[bytes], self._readers[key].stdout)
        requests.write(f"{object_id}\n".encode())
        requests.flush()
        header = replies.readline().split()
        if len(header) != 3:
            self.close()  # in a partial clone, git gives up altogether
            raise UsageError(f"git object {object_id} is missing; {_REFETCH}")
        return int(header[2]), replies

    def has_commit(self, object_id: str) -> bool:
        return self.ask("cat-file", "-e", object_id, no=1) is not None

    def has(self, object_id: str) -> bool:
        return object_id not in self._unfetched

    @cached_property
    def _unfetched(self) -> set[str]:
        listed = self.run("rev-list", "--objects", "--missing=print", "--no-walk", "HEAD")
        return set(re.findall(r"(?m)^\?(\w+)", listed))

    def size(self, object_id: str) -> int:
        return self._request("--batch-check", object_id)[0]

    def read(self, object_id: str) -> bytes:
        size, replies = self._request("--batch", object_id)
        content = replies.read(size)
        replies.read(1)
        return content

    def read_start(self, object_id: str, length: int) -> bytes:
        """The start of an object that is too large to hold."""
        content = self._request("--batch", object_id)[1].read(length)
        self.close()  # the rest is still in the pipe
        return content

    def close(self) -> None:
        for inner in filter(None, self._submodules.values()):
            inner.close()
        for key in [key for key in self._readers if key[0] == os.getpid()]:
            with self._readers.pop(key) as reader:
                reader.kill()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_readers": {}}


def outside_any_repository(folder: str) -> Git | None:
    """For what git can say there, such as the user's configuration. None where there is no git."""
    try:
        on_path("git")
    except FileNotFoundError:
        return None
    return Git(folder, "", False, os.environ)

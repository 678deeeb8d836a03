"""Running git."""

import os
import re
import subprocess
from collections.abc import Mapping
from typing import IO, Any, cast

from brenner_lint.errors import UsageError

# What ties a git command to the repository of the hook that we run in.
_LOCAL_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")
_PATHSPEC_VARIABLES = tuple(
    f"GIT_{kind}_PATHSPECS" for kind in ("LITERAL", "GLOB", "NOGLOB", "ICASE")
)


def literal(path: str) -> str:
    return f":(literal){path}"


def children_of(folder: str) -> str:
    escaped = re.sub(r"[][*?\\]", r"\\\g<0>", folder)
    return f":(glob){escaped}/*" if folder else ":(glob)*"


class Git:
    """One repository. `root` is its work tree, or its git folder if it has none."""

    def __init__(self, root: str, folder: str, bare: bool, environment: Mapping[str, str]) -> None:
        self.root = root
        self.folder = folder
        self.bare = bare
        self.environment = dict(environment)
        self._readers: dict[tuple[int, str], subprocess.Popen[bytes]] = {}

    @classmethod
    def discover(cls, start: str, *, inherit: bool = True) -> "Git | None":
        """The repository that holds a folder. With `inherit`, git's own variables apply."""
        dropped = _PATHSPEC_VARIABLES if inherit else _PATHSPEC_VARIABLES + _LOCAL_VARIABLES
        environment = {key: value for key, value in os.environ.items() if key not in dropped}
        environment |= {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "LC_ALL": "C"}
        try:
            done = subprocess.run(
                ["git", "rev-parse", "--absolute-git-dir", "--show-toplevel"],
                cwd=start,
                env=environment,
                capture_output=True,
                stdin=subprocess.DEVNULL,
            )
        except FileNotFoundError:
            return None
        lines = os.fsdecode(done.stdout).rstrip("\n").split("\n")
        if not lines[0]:
            complaint = done.stderr.decode(errors="replace").strip()
            if "not a git repository" in complaint:
                return None
            raise UsageError(f"git cannot open this repository: {complaint}")
        folder, root = os.path.realpath(lines[0]), os.path.realpath(lines[-1])
        for key in _LOCAL_VARIABLES:
            if key in environment:  # they may be relative, and our commands run in the root
                base = root if key == "GIT_INDEX_FILE" else start
                environment[key] = os.path.join(base, environment[key])
        return cls(root, folder, len(lines) == 1, environment)

    def attempt(self, *arguments: str, **variables: str) -> "subprocess.CompletedProcess[bytes]":
        return subprocess.run(
            ["git", *arguments],
            cwd=self.root,
            env=self.environment | variables,
            capture_output=True,
            stdin=subprocess.DEVNULL,
        )

    def run(self, *arguments: str, **variables: str) -> str:
        done = self.attempt(*arguments, **variables)
        if done.returncode:
            complaint = done.stderr.decode(errors="replace").strip()
            raise UsageError(f"git {arguments[0]} failed: {complaint}")
        return os.fsdecode(done.stdout)

    def ask(self, *arguments: str) -> str | None:
        """The output of a command, or None if it fails."""
        done = self.attempt(*arguments)
        return None if done.returncode else os.fsdecode(done.stdout).rstrip("\n")

    def fields(self, *arguments: str, **variables: str) -> list[str]:
        """The output of a command that was given `-z`."""
        return self.run(*arguments, **variables).split("\0")[:-1]

    def _request(self, mode: str, object_id: str) -> tuple[int, IO[bytes]]:
        key = (os.getpid(), mode)  # a forked worker must not share its parent's pipes
        if key not in self._readers:
            self._readers[key] = subprocess.Popen(
                ["git", "cat-file", mode],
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
            raise UsageError(
                f"git object {object_id} is missing; in a partial clone, run `git fetch --refetch`"
            )
        return int(header[2]), replies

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
        for key in [key for key in self._readers if key[0] == os.getpid()]:
            with self._readers.pop(key) as reader:
                reader.kill()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_readers": {}}

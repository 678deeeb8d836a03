"""How every file is written: under a lock, only over what was read, whole or not at all."""

import contextlib
import os
import stat
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from brenner_lint.errors import UsageError

_LOCK_SECONDS = 120
_RENAME_PAUSES = (0.01, 0.05, 0.25, 1.0)


class ChangedMeanwhile(UsageError):
    """A file is no longer what was read, so writing would lose somebody's work."""

    def __init__(self, location: str) -> None:
        super().__init__(f"{location} changed while it was being worked on, so nothing was written")


class Write(NamedTuple):
    location: str
    before: bytes | None  # as it was read; None if there was no such file
    after: bytes | None  # None removes the file
    executable: bool = False
    durable: bool = True  # false for a file that can be made again, to spare a wait for the disk


def read(location: str) -> bytes | None:
    """What a file holds now, to give as `before`."""
    try:
        with open(location, "rb") as file:
            return file.read()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _remove(location: str) -> None:
    with contextlib.suppress(OSError):
        os.unlink(location)


def _temporary(location: str) -> str:
    """Always the same name, so that the next write clears what a killed process left."""
    folder, name = os.path.split(os.path.abspath(location))
    return os.path.join(folder, f".{name[:100]}.brenner-lint.tmp")


def _stage(write: Write) -> None:
    """Put the new content beside the file, with the file's permissions."""
    if os.path.islink(write.location):
        raise UsageError(f"{write.location} is a symbolic link, so it was not written")
    if write.after is None:
        return
    temporary = _temporary(write.location)
    os.makedirs(os.path.dirname(temporary), exist_ok=True)
    _remove(temporary)
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    with open(os.open(temporary, flags, 0o777 if write.executable else 0o666), "wb") as file:
        file.write(write.after)
        if write.durable:
            file.flush()
            os.fsync(file.fileno())
    if write.before is not None and not write.executable:
        with contextlib.suppress(FileNotFoundError):
            os.chmod(temporary, stat.S_IMODE(os.stat(write.location).st_mode))


def _publish(write: Write) -> None:
    if write.after is None:
        os.unlink(write.location)
        return
    # On Windows a rename is refused for as long as an editor or a virus scanner has the file open.
    for pause in _RENAME_PAUSES:
        try:
            os.replace(_temporary(write.location), write.location)
            return
        except PermissionError:
            time.sleep(pause)
    os.replace(_temporary(write.location), write.location)


def _undo(write: Write) -> None:
    if read(write.location) == write.after:
        earlier = write._replace(before=write.after, after=write.before)
        _stage(earlier)
        _publish(earlier)


@contextlib.contextmanager
def _explained(location: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"could not write {location}: {error.strerror}") from None


class Writer:
    """Holds the lock while it is entered, and may be entered again by its holder."""

    def __init__(self, lock: str) -> None:
        from filelock import FileLock

        # The system drops the lock of a process that is killed.
        self._lock = FileLock(lock, timeout=_LOCK_SECONDS)

    def __enter__(self) -> "Writer":
        with _explained(self._lock.lock_file):
            try:
                self._lock.acquire()
            except TimeoutError:
                raise UsageError("another brenner-lint has been writing for too long") from None
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def write(self, writes: Sequence[Write], inputs: Mapping[str, bytes | None] = {}) -> None:
        """`inputs` are other files that the contents were worked out from, as they were read."""
        expected = {**inputs, **{write.location: write.before for write in writes}}
        with self:
            try:
                for write in writes:
                    with _explained(write.location):
                        _stage(write)
                for location, content in expected.items():
                    with _explained(location):
                        if read(location) != content:
                            raise ChangedMeanwhile(location)
                self._publish_all(writes)
            finally:
                for write in writes:
                    _remove(_temporary(write.location))

    @staticmethod
    def _publish_all(writes: Sequence[Write]) -> None:
        try:
            for write in writes:
                with _explained(write.location):
                    _publish(write)
        except BaseException:  # Ctrl-C too
            for write in writes:
                with _explained(write.location):
                    _undo(write)
            raise

    def overwrite(self, location: str, content: bytes) -> None:
        """For output that owes nothing to the old file, such as a report."""
        with self, _explained(location):
            self.write([Write(location, read(location), content)])

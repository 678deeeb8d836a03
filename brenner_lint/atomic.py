"""Writing a file so that it is whole whatever happens: the old content or the new."""

import contextlib
import os
import stat

from brenner_lint.errors import UsageError


def write(location: str, content: bytes, *, executable: bool = False, durable: bool = True) -> None:
    """Replace or create a file, keeping its permissions. A symbolic link is refused."""
    if os.path.islink(location):
        raise UsageError(f"{location} is a symbolic link, so it was not written")
    folder, name = os.path.split(os.path.abspath(location))
    temporary = os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.tmp")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        os.makedirs(folder, exist_ok=True)
        with open(os.open(temporary, flags, 0o777 if executable else 0o666), "wb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if not executable:
            with contextlib.suppress(FileNotFoundError):
                os.chmod(temporary, stat.S_IMODE(os.stat(location).st_mode))
        os.replace(temporary, location)
    except OSError as error:
        raise UsageError(f"could not write {location}: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            os.unlink(temporary)

"""Paths inside a repository: relative to its root, with `/`. The root itself is ""."""

import os
import posixpath
import unicodedata
from collections.abc import Iterator

MOST_LINKS = 8  # that are followed one after another


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def name(path: str) -> str:
    return path.rpartition("/")[2]


def _dot(own_name: str) -> int:
    """Where the extension starts. This is several times quicker than `splitext`."""
    at = own_name.rfind(".")
    return at if at > 0 and own_name[:at].strip(".") else len(own_name)


def stem(path: str) -> str:
    own = name(path)
    return own[: _dot(own)]


def suffix(path: str) -> str:
    """The extension with its dot, in lower case."""
    own = name(path)
    return own[_dot(own) :].lower()


def child(folder: str, entry: str) -> str:
    return f"{folder}/{entry}" if folder else entry


def join(folder: str, relative: str) -> str:
    """Resolve a path that a user wrote, which may hold `..` or backslashes."""
    joined = posixpath.normpath(posixpath.join(folder, relative.replace("\\", "/")))
    return "" if joined == "." else joined


def ancestors(path: str) -> Iterator[str]:
    """The folders that hold `path`, from the nearest to the root."""
    while path:
        path = parent(path)
        yield path


def within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(folder + "/")


def escapes(path: str) -> bool:
    """Whether a resolved path lies outside the repository."""
    has_drive = os.name == "nt" and bool(os.path.splitdrive(path)[0])
    return path == ".." or path.startswith(("../", "/")) or has_drive


def relative(location: str, folder: str) -> str:
    """A location on disk, as a path from `folder`."""
    try:
        path = os.path.relpath(location, folder).replace(os.sep, "/")
    except ValueError:  # another drive, on Windows
        return location.replace(os.sep, "/")
    return "" if path == "." else path


def is_litter(path: str) -> bool:
    """macOS leaves `._NAME` beside a file on some disks, and Word `~$NAME` beside an open one."""
    return ("._" in path or "~$" in path) and name(path).startswith(("._", "~$"))


def composed(path: str) -> str:
    """With each accent and its letter as one character. macOS often stores them apart."""
    return path if path.isascii() else unicodedata.normalize("NFC", path)


def folded(path: str) -> str:
    """The same for all the spellings that open one file on Windows or macOS."""
    return composed(path).casefold()


def as_glob(path: str) -> str:
    """With the characters escaped that git's patterns would take for wildcards."""
    return "".join(f"\\{sign}" if sign in "[]*?\\" else sign for sign in path)

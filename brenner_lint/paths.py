"""Paths inside a repository: relative to its root, with `/`. The root itself is ""."""

import os
import posixpath
from collections.abc import Iterator


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def name(path: str) -> str:
    return path.rpartition("/")[2]


def stem(path: str) -> str:
    return posixpath.splitext(name(path))[0]


def suffix(path: str) -> str:
    """The extension with its dot, in lower case."""
    return posixpath.splitext(path)[1].lower()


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
    return within(path, "..") or path.startswith("/") or bool(os.path.splitdrive(path)[0])


def relative(location: str, folder: str) -> str:
    """A location on disk, as a path from `folder`."""
    try:
        path = os.path.relpath(location, folder).replace(os.sep, "/")
    except ValueError:  # another drive, on Windows
        return location.replace(os.sep, "/")
    return "" if path == "." else path

"""The schemas and hook scripts that ship with the package, and which installation this is."""

import os
import sys
from collections.abc import Iterator
from functools import cache

_PACKAGE = os.path.dirname(os.path.abspath(__file__))


def location(folder: str, *names: str) -> str:
    """Where a file from the top-level `jsonschema/` or `hooks/` folder is on disk.

    A wheel carries them under `data/`; a checkout has them beside the package. This avoids
    importlib.resources, whose import would add a tenth to the time of a commit.
    """
    packaged = os.path.join(_PACKAGE, "data", folder)
    base = packaged if os.path.isdir(packaged) else os.path.join(os.path.dirname(_PACKAGE), folder)
    return os.path.join(base, *names)


def read(folder: str, *names: str) -> str:
    with open(location(folder, *names), encoding="utf-8") as file:
        return file.read()


def _stamps(folder: str) -> Iterator[tuple[int, int]]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.endswith((".py", ".json")):
            yield entry.stat().st_size, entry.stat().st_mtime_ns
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _stamps(entry.path)


@cache
def installation() -> str:
    """Changes with our code and with what is installed, whether or not the version does."""
    sites = [path for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]
    installed_at = [os.stat(site).st_mtime_ns for site in sites]
    own = (*_stamps(_PACKAGE), *_stamps(location("jsonschema")))
    return f"{sys.version} {installed_at} {hash(own)}"

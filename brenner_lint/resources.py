"""The schemas and hook scripts that ship with the package."""

import os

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

"""Finds the programs that we start."""

import os


def on_path(name: str) -> str:
    """Where the PATH has a program. Raises `FileNotFoundError`.

    Windows, and `shutil.which` there, look in the current folder first. A cloned repository could
    then have its own `git.exe` run. A relative entry of the PATH is left out for the same reason.
    """
    file = f"{name}.exe" if os.name == "nt" else name
    for folder in (entry.strip('"') for entry in os.get_exec_path()):
        location = os.path.join(folder, file)
        if os.path.isabs(folder) and os.path.isfile(location) and os.access(location, os.X_OK):
            return location
    raise FileNotFoundError(2, "it is not on the PATH", name)

"""The size of a plain install. pre-commit.ci refuses an environment over 250 MiB."""

import subprocess
import sys
from pathlib import Path

from benchmarks.timing import target


def main(folder):
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
    subprocess.run([*install, "--target", folder, Path(__file__).parents[1]], check=True)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    target("MiB without pip and bytecode", size / 2**20, 240)

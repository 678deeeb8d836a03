"""Run the named benchmarks, or all of them, each in a temporary folder."""

import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import timing

NAMES = (
    "threads",
    "commits",
    "quotations",
    "books",
    "papers",
    "copies",
    "tables",
    "sizes",
    "install",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"unknown benchmark {min(unknown)}; there are {', '.join(NAMES)}")
print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        importlib.import_module(f"benchmarks.{name}").main(Path(folder))
    timing.save(name)

"""Wall time and peak memory of whole commands."""

import json
import os
import re
import subprocess
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

RESULTS = Path(__file__).with_name("results.json")
FIGURES = {}  # of the benchmark that is running


class Command(NamedTuple):
    arguments: list
    folder: object
    before: object = None  # called ahead of each run, and not timed
    statuses: tuple = (0,)


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # of the largest single process


def once(command):
    if command.before:
        command.before()
    start = time.perf_counter()
    process = subprocess.Popen(
        command.arguments, cwd=command.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in command.statuses:
        raise SystemExit(f"{command.arguments[:4]} exited {process.returncode}")
    return Timing(seconds, usage.ru_maxrss / 1000)


def settle():
    """The cache trusts no file that was written in the last two seconds."""
    time.sleep(2.1)


def record(name, value):
    FIGURES[re.sub(r"[^a-z0-9]+", "-", name.lower().replace(",", "")).strip("-")] = value


def save(benchmark):
    """The manual's figures are bound to this file. Other benchmarks keep their last results."""
    results = json.loads(RESULTS.read_bytes()) if RESULTS.exists() else {}
    RESULTS.write_text(json.dumps(results | {benchmark: FIGURES}, indent=2) + "\n")
    FIGURES.clear()


def side_by_side(commands, runs):
    """Medians. The commands take turns, so that a busy moment costs them all alike."""
    rounds = [{name: once(command) for name, command in commands.items()} for _ in range(runs)]
    timings = {
        name: Timing(*map(median, zip(*(it[name] for it in rounds), strict=True)))
        for name in commands
    }
    for name, (seconds, megabytes) in timings.items():
        print(f"{name:48} {seconds:8.3f} s {megabytes:6.0f} MB", flush=True)
        record(name, {"seconds": round(seconds, 4), "megabytes": round(megabytes)})
    return timings


def target(name, measured, most):
    record(f"target {name}", round(measured, 4))
    print(
        f"  {name}: {measured:.2f} (at most {most}){'' if measured <= most else '  MISSED'}",
        flush=True,
    )

"""How the time grows with the repository."""

import sys

from benchmarks import corpus
from benchmarks.threads import UNCACHED
from benchmarks.timing import Command, side_by_side, target


def _hook(root):
    def stage():
        corpus.touch(root)
        corpus.git(root, "add", "artifacts/T-00000")

    return Command(["brenner-lint", "hook", "run"], root, stage)


def main(folder):
    few, some, many = (corpus.repository(folder / str(size), size) for size in (10, 1000, 10_000))
    code = corpus.repository(folder / "code", 10)
    (code / "model.py").write_text("rise = 1\n")
    corpus.git(code, "add", "model.py")
    commands = {
        "a commit among 10 threads": _hook(few),
        "a commit among 10,000 threads": _hook(many),
        "python": Command([sys.executable, "-c", "pass"], few),
        "a commit of only code": Command(["brenner-lint", "hook", "run"], code),
    }
    small, large, bare, idle = side_by_side(commands, 21).values()
    target("only code / python", idle.seconds / bare.seconds, 5)
    target("among 10,000 / among 10", large.seconds / small.seconds, 1.5)
    commands = {"1,000 threads": Command(UNCACHED, some), "10,000 threads": Command(UNCACHED, many)}
    small, large = side_by_side(commands, 3).values()
    target("10,000 / 1,000", large.seconds / small.seconds, 11)
    target("MB in one process", large.megabytes, 300)

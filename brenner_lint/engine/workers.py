"""Checks many files in several processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from brenner_lint.engine.checker import Checked, Checker
from brenner_lint.engine.configuration import Configs
from brenner_lint.engine.severities import RuleChoice
from brenner_lint.repo.snapshot import View

# Neighbouring paths stay together, so that a thread's files are parsed by one worker.
_CHUNK = 64

_checker: Checker | None = None


def _can_fork() -> bool:
    """It is quicker, but safe only with no other thread. Libraries start some unseen by Python."""
    tasks = "/proc/self/task"
    return sys.platform == "linux" and os.path.isdir(tasks) and len(os.listdir(tasks)) == 1


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start(view: View, settings: View, config: str | None, rules: RuleChoice) -> None:
    global _checker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends us
    threading.Thread(target=_follow_parent, daemon=True).start()
    _checker = Checker(view, Configs(settings, config), rules)


def _check(chunk: Sequence[str], for_cache: bool) -> list[Checked | None]:
    assert _checker is not None
    return [_checker.check(path, for_cache=for_cache) for path in chunk]


def check_in_workers(
    checker: Checker, pending: Sequence[str], for_cache: bool, count: int
) -> Generator[Checked | None, None, None]:
    """The results in order. If workers cannot be had, or one dies, this process does the rest."""
    chunks = [pending[start : start + _CHUNK] for start in range(0, len(pending), _CHUNK)]
    context = multiprocessing.get_context("fork" if _can_fork() else "spawn")
    configs, done = checker.configs, 0
    setup = (checker.snapshot.view, configs.view, configs.explicit, checker.rules)
    try:
        pool = ProcessPoolExecutor(count, context, _start, setup)
        try:
            for results in pool.map(partial(_check, for_cache=for_cache), chunks):
                done += len(results)
                yield from results
        finally:
            if done < len(pending):
                for worker in multiprocessing.active_children():
                    worker.kill()
            pool.shutdown(cancel_futures=True)
    except (BrokenProcessPool, OSError, NotImplementedError):
        yield from (checker.check(path, for_cache=for_cache) for path in pending[done:])

"""Checks many files in several processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from brenner_lint.checked import Checked
from brenner_lint.engine.checker import Checker
from brenner_lint.engine.configuration import Configs
from brenner_lint.engine.severities import RuleChoice
from brenner_lint.repo.snapshot import View

# Neighbouring paths stay together, so that a thread's files are parsed by one worker.
_CHUNK = 64
_CHUNKS_PER_WORKER = 10

_checker: Checker | None = None


def _can_fork() -> bool:
    """It is quicker, but safe only with no other thread. Libraries start some unseen by Python."""
    tasks = "/proc/self/task"
    return sys.platform == "linux" and os.path.isdir(tasks) and len(os.listdir(tasks)) == 1


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start(make_checker: Callable[[], Checker]) -> None:
    global _checker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends us
    threading.Thread(target=_follow_parent, daemon=True).start()
    _checker = make_checker()
    _checker.snapshot.progress = lambda _: None


def _afresh(
    view: View, configs: tuple[View, str | None, Sequence[str]], rules: RuleChoice
) -> Checker:
    return Checker(view, Configs(*configs), rules)


def _check(chunk: Sequence[str], recording: bool) -> list[Checked]:
    assert _checker is not None
    return [_checker.examine(path, recording=recording) for path in chunk]


def check_in_workers(
    checker: Checker, pending: Sequence[str], recording: bool, count: int
) -> Generator[Checked, None, None]:
    """The results in order. If workers cannot be had, or one dies, this process does the rest."""
    size = min(_CHUNK, len(pending) // (_CHUNKS_PER_WORKER * count) + 1)
    chunks = [pending[start : start + size] for start in range(0, len(pending), size)]
    can_fork, done = _can_fork(), 0
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    configs = checker.configs.view, checker.configs.explicit, checker.configs.documents
    afresh = partial(_afresh, checker.snapshot.view, configs, checker.rules)
    setup = ((lambda: checker) if can_fork else afresh,)
    try:
        pool = ProcessPoolExecutor(count, context, _start, setup)
        try:
            # `map` cancels its futures on Ctrl-C, which Python 3.11's pool trips over as it ends.
            for future in [pool.submit(_check, chunk, recording) for chunk in chunks]:
                results = future.result()
                done += len(results)
                yield from results
        finally:
            if done < len(pending):
                for worker in multiprocessing.active_children():
                    worker.kill()
            pool.shutdown(cancel_futures=True)
    except (BrokenProcessPool, OSError, NotImplementedError):
        yield from (checker.examine(path, recording=recording) for path in pending[done:])

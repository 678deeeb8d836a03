"""Checks a list of files: from the cache where it can, and in workers where that pays."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from brenner_lint.engine.checker import Checked, Checker
from brenner_lint.formats.layout import may_be_document
from brenner_lint.formats.registry import candidates
from brenner_lint.repo.recognition import is_bulk

if TYPE_CHECKING:
    from brenner_lint.incremental.cache.results import Cache

Progress = Callable[[float], None]
Results = dict[str, Checked]

# A worker costs about as much to start as this many files, or this much prose, do to check.
FILES_PER_WORKER = 80
_PROSE_PER_WORKER = 300_000
_MOST_WARMING = 8


def _worth_of_workers(checker: Checker, pending: Sequence[str]) -> int:
    if len(pending) >= 2 * FILES_PER_WORKER:
        return len(pending) // FILES_PER_WORKER
    blobs = (checker.snapshot.blob(path) for path in pending if may_be_document(path))
    return sum(blob.size for blob in blobs if blob) // _PROSE_PER_WORKER if len(pending) > 2 else 0


def _outcomes(
    checker: Checker, pending: Sequence[str], for_cache: bool, workers: int
) -> Generator[Checked, None, None]:
    workers = min(workers, _worth_of_workers(checker, pending)) if workers > 1 else 1
    for index, path in enumerate(pending, 1):
        yield (result := checker.examine(path, for_cache=for_cache))
        # The first result has loaded modules and libraries, which forked workers then share.
        if workers > 1 and (result.is_claimed or index == _MOST_WARMING):
            from brenner_lint.engine.workers import check_in_workers

            yield from check_in_workers(checker, pending[index:], for_cache, workers)
            return


def _check(
    checker: Checker, pending: Sequence[str], for_cache: bool, workers: int, progress: Progress
) -> Results:
    results: Results = {}
    done = 0
    checker.snapshot.progress = lambda within: progress((done + within) / len(pending))
    outcomes = _outcomes(checker, pending, for_cache, workers)
    with closing(outcomes):  # on Ctrl-C, this is what ends the workers
        for path, result in zip(pending, outcomes, strict=True):
            results[path] = result
            progress((done := done + 1) / len(pending))
    return results


def check_all(
    checker: Checker,
    selected: Sequence[str],
    cache: "Cache | None" = None,
    workers: int = 1,
    progress: Progress = lambda _: None,
) -> Results:
    """The result for each file that a format claims."""
    for base in checker.snapshot.view.bases:
        base.tree.prefetch(selected)
    results: Results = {}
    pending = []
    for path in selected:
        config = checker.configs.for_path(path)
        if is_bulk(path, checker.snapshot, config):
            pending.append(path)
        elif cache and (cached := cache.get(path)):
            results[path] = cached
        elif candidates(path, config) or path in checker.libraries:
            pending.append(path)
    if cache:
        cache.store.close()
    fresh = _check(checker, pending, cache is not None, workers, progress)
    if cache:
        cache.put(fresh)
    return {path: result for path, result in (results | fresh).items() if result.is_claimed}

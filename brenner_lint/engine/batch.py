"""Checks a list of files: from the cache where it can, and in workers where that pays."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from itertools import filterfalse
from typing import TYPE_CHECKING

from brenner_lint.checked import UNCLAIMED, Checked, Results
from brenner_lint.engine.checker import Checker
from brenner_lint.formats.registry import candidates, may_be_document
from brenner_lint.incremental.cache.folders import UnchangedFolders
from brenner_lint.repo.recognition import may_be_bulk

if TYPE_CHECKING:
    from brenner_lint.incremental.cache.results import Cache

Progress = Callable[[float], None]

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
    checker: Checker, pending: Sequence[str], recording: bool, workers: int
) -> Generator[Checked, None, None]:
    workers = min(workers, _worth_of_workers(checker, pending)) if workers > 1 else 1
    for index, path in enumerate(pending, 1):
        yield (result := checker.examine(path, recording=recording))
        # The first result has loaded modules and libraries, which forked workers then share.
        if workers > 1 and (result.is_claimed or index == _MOST_WARMING):
            from brenner_lint.engine.workers import check_in_workers

            yield from check_in_workers(checker, pending[index:], recording, workers)
            return


def _check(
    checker: Checker, pending: Sequence[str], recording: bool, workers: int, progress: Progress
) -> Results:
    results: Results = {}
    done = 0
    checker.snapshot.progress = lambda within: progress((done + within) / len(pending))
    outcomes = _outcomes(checker, pending, recording, workers)
    with closing(outcomes):  # on Ctrl-C, this is what ends the workers
        for path, result in zip(pending, outcomes, strict=True):
            results[path] = result
            progress((done := done + 1) / len(pending))
    return results


class Batch:
    """The checks of one run. No file is checked twice, however many steps ask for it."""

    def __init__(
        self,
        checker: Checker,
        cache: "Cache | None" = None,
        workers: int = 1,
        progress: Progress = lambda _: None,
    ) -> None:
        self.recalled: set[str] = set()  # from unchanged folders, without a look at them
        self.is_recording = cache is not None
        self._checker = checker
        self.cache = cache
        self._workers = workers
        self._progress = progress
        self._done: dict[tuple[str, bool], Checked] = {}  # by the path, and whether as a library

    def _each(self, selected: Sequence[str]) -> Results:
        checker, cache = self._checker, self.cache
        for base in checker.snapshot.view.bases:
            base.tree.prefetch(selected)
        results: Results = {}
        pending = []
        for path in selected:
            config = checker.configs.for_path(path)
            if may_be_bulk(path, checker.snapshot, config):
                pending.append(path)
            elif candidates(path, config) or path in checker.libraries or path == config.path:
                if cache and (cached := cache.get(path)):
                    results[path] = cached
                else:
                    pending.append(path)
        if cache:
            cache.store.close()
        fresh = _check(checker, pending, self.is_recording, self._workers, self._progress)
        if cache:
            cache.put(fresh)
        return results | fresh

    def results(self, selected: Sequence[str]) -> Results:
        """Of each of these files, whether or not a format claims it."""
        libraries = self._checker.libraries
        due = [path for path in selected if (path, path in libraries) not in self._done]
        if self.cache:
            self.cache.libraries = libraries
        if self.cache and not libraries:
            unchanged = UnchangedFolders(self.cache, due)
            results = self._each([path for path in due if path not in unchanged.files])
            unchanged.remember_the_others()
            results |= unchanged.results
            self.recalled |= unchanged.files
        else:
            results = self._each(due)
        self._done |= {(path, path in libraries): results.get(path, UNCLAIMED) for path in due}
        return {path: self._done[path, path in libraries] for path in selected}

    def with_libraries(self, selected: Sequence[str], known: Iterable[str] = ()) -> Results:
        """With the libraries that these files name. `known` are libraries already."""
        self._checker.libraries = set()
        results = self.results(selected)
        named = {path for result in results.values() for path in result.libraries}
        self._checker.libraries = named.union(known)
        libraries = sorted(self._checker.libraries)
        return results | self.results([*filterfalse(self._checker.configs.excludes, libraries)])

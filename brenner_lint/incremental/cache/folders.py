"""The results of whole folders in which nothing has changed, found without opening a file.

A folder's stamp answers all that its files' rules asked about one another. The few questions about
other places are asked again.
"""

import json
import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from brenner_lint import paths
from brenner_lint.checked import Question, Results
from brenner_lint.formats.whole_file import bulk_kind
from brenner_lint.incremental.cache import serialize

if TYPE_CHECKING:
    from brenner_lint.incremental.cache.results import Cache

# For fewer files, listing the base's folders may cost more than reading the files does.
FEWEST_FILES = 100


class UnchangedFolders:
    def __init__(self, cache: "Cache", selected: Sequence[str]) -> None:
        self._cache = cache
        self._snapshot = cache.snapshot
        self._view = view = self._snapshot.view
        self._pending: dict[str, list[str]] = {}  # the selected files of each other folder
        if view.tree is view.disk and len(selected) >= FEWEST_FILES:
            for path in selected:
                self._pending.setdefault(paths.parent(path), []).append(path)
        self.results: Results = {}
        self.files: set[str] = set()  # claimed or not
        for folder, files in list(self._pending.items()):
            if self._recall(folder, files):
                self.files.update(self._pending.pop(folder))

    def _key(self, folder: str) -> bytes:
        return self._cache.options + os.fsencode(f"folder {folder}")

    def _context(self, folder: str, files: list[str]) -> str | None:
        stamp = self._view.disk.stamp(folder) if self._view.disk else None
        settings = self._snapshot.config_for(files[0]).digest
        return stamp and "\0".join([stamp, settings, *files])

    def _recall(self, folder: str, files: list[str]) -> bool:
        context = self._context(folder, files)
        if not context or not (content := self._cache.store.get(self._key(folder), context)):
            return False
        asked, stored = json.loads(content)
        if not self._cache.answers_for(files[0]).still_hold(asked):
            return False
        for path, result in stored.items():
            self.results[path] = serialize.load(result)
        return True

    def _is_in_every_base(self, path: str) -> bool:
        """Otherwise its earlier version is sought among the files of other folders."""
        trees = (base.tree for base in self._view.bases)
        return all(tree.link_target(path) is None and tree.blob(path) for tree in trees)

    def _beyond_stamp(self, question: Question, folder: str) -> Iterator[Question]:
        """What must still be asked, where the folder is as it was."""
        kind, argument = question
        is_own_file = paths.parent(argument) == folder and not argument.endswith(".parquet")
        if kind == "projects" and argument == folder:
            if folder:
                yield kind, paths.parent(folder)
        elif kind == "earlier" and is_own_file and self._is_in_every_base(argument):
            yield "base folder", folder
        elif not (kind in ("file", "exists") and is_own_file):
            yield question

    def _is_decided_here(self, path: str) -> bool:
        """What is said of a paper, or of a file that cannot be read, rests on more than rules."""
        tree, result = self._view.tree, self._cache.latest.get(path)
        blob = tree.blob(path)
        if blob is None or bulk_kind(path, blob.size) or tree.unseen(path):
            return False
        return result is None or result.asked is not None

    def _content(self, folder: str, files: list[str]) -> bytes:
        latest, answers = self._cache.latest, self._cache.answers_for(files[0])
        results = {path: latest[path] for path in files if path in latest}
        questions = {
            remaining
            for result in results.values()
            for question in result.asked or ()
            for remaining in self._beyond_stamp(question, folder)
        }
        asked = [(*question, answers.to(*question)) for question in sorted(questions)]
        stored = {path: serialize.dump(result) for path, result in results.items()}
        return json.dumps([asked, stored]).encode()

    def remember_the_others(self) -> None:
        """Once their files have been checked."""
        self._cache.store.put(
            (self._key(folder), context, self._content(folder, files))
            for folder, files in self._pending.items()
            if (context := self._context(folder, files)) and all(map(self._is_decided_here, files))
        )

"""Follows a file that was renamed and reformatted at once, which git takes for a new one."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from brenner_lint.formats.registry import candidates
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable
from brenner_lint.trees.base import Blob
from brenner_lint.trees.history import Base


class Renames:
    def __init__(self, base: Base, config_for: Callable[[str], Config]) -> None:
        self._base = base
        self._config_for = config_for

    def _landmarks(self, file: File) -> set[str]:
        formats = candidates(file.path, self._config_for(file.path))
        try:
            return {mark for format in formats for mark in format.kind.landmarks(file)}
        except Unreadable:
            return set()

    @cached_property
    def _deleted(self) -> dict[str, set[str]]:
        tree, deleted = self._base.tree, self._base.deleted
        tree.prefetch(deleted)
        files = (File(path, blob) for path in deleted if (blob := tree.blob(path)))
        return {file.path: self._landmarks(file) for file in files}

    @cached_property
    def _holders(self) -> dict[str, list[str]]:
        holders: dict[str, list[str]] = {}
        for path, landmarks in self._deleted.items():
            for landmark in landmarks:
                holders.setdefault(landmark, []).append(path)
        return holders

    def earlier(self, file: File) -> Blob | None:
        """The deleted file that shares most of its landmarks, or most of this one's."""
        own = self._landmarks(file) if self._holders else set()
        shared = Counter(path for mark in sorted(own) for path in self._holders.get(mark, ()))
        for path, number in shared.most_common(1):
            if 2 * number > min(len(own), len(self._deleted[path])):
                return self._base.tree.blob(path)
        return None

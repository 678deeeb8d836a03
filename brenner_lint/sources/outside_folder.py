"""A folder of copies outside the repository, such as Zotero's, which may hold thousands."""

import contextlib
import json
import os
import re
import time
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from brenner_lint import paths
from brenner_lint.phrases import one_line
from brenner_lint.prose.readers import COPIES
from brenner_lint.sources.copies import BINARY, Copy, stems_of
from brenner_lint.syntax.file import File, TextCache
from brenner_lint.trees.disk import DiskBlob

_BY_STEM, _BY_NAME, _BY_FRONT_MATTER = "stem", "name", "front"

_SETTLING_NS = 10**8  # a change within this time may have the time of the change before it
_COMMON_NAME = r"(?i)(?:\w+ ){0,2}full[ _-]?text.*|[^\W\d]*(?:[ _-][^\W\d]*)?\W*\d?\W*"


def _changed_at(top: str, names: list[str]) -> list[int]:
    """Empty if one is gone."""
    try:
        return [os.stat(top + name).st_mtime_ns for name in names]
    except OSError:
        return []


class OutsideFolder:
    """Its index is cached. A run only asks whether its folders, or its text files, have changed."""

    def __init__(self, path: str, location: str, cache: TextCache | None) -> None:
        self._path, self._top, self._cache = path, os.path.join(location, ""), cache

    def _keys(self, name: str) -> Iterator[str]:
        yield f"{_BY_NAME} {paths.name(name)}"
        yield from (f"{_BY_STEM} {stem}" for stem in stems_of(name))
        if paths.suffix(name) not in BINARY and (blob := DiskBlob.at(self._top + name)):
            yield from (f"{_BY_FRONT_MATTER} {one_line(id)}" for id in Copy(File(name, blob)).names)

    def _listed(self) -> tuple[list[str], list[str]]:
        folders, copies = [], []
        for location, _, names in os.walk(self._top):
            folders.append(folder := paths.relative(location, self._top))
            own = (name for name in names if not paths.is_litter(name))
            copies += [paths.child(folder, name) for name in own if paths.suffix(name) in COPIES]
        return folders, sorted(name for name in copies if "\n" not in name)

    @cached_property
    def _index(self) -> list[str]:
        """A line for each key of each file, sorted. That is quicker to load than a table."""
        key = f"the folder {self._top!a}"
        if self._cache and (stored := self._cache.recall(key)):
            with contextlib.suppress(ValueError):
                head, *lines = stored.decode(errors="surrogatepass").split("\n")
                watched, times = json.loads(head)
                if _changed_at(self._top, watched) == times:
                    return lines
        started, (folders, copies) = time.time_ns(), self._listed()
        watched = folders + [name for name in copies if paths.suffix(name) not in BINARY]
        times = _changed_at(self._top, watched)
        lines = sorted(f"{own.lower()}\0{name}" for name in copies for own in self._keys(name))
        if self._cache and times and max(times) < started - _SETTLING_NS:
            text = "\n".join([json.dumps([watched, times]), *lines])
            self._cache.keep(key, text.encode(errors="surrogatepass"))
        return lines

    @property
    def is_empty(self) -> bool:
        return not self._index

    def _starting(self, start: str) -> list[str]:
        first, last = (bisect_left(self._index, start + end) for end in ("", "\U0010ffff"))
        names = (line.rpartition("\0")[2] for line in self._index[first:last])
        return [paths.child(self._path, name) for name in names]

    @property
    def files(self) -> list[str]:
        return self._starting(f"{_BY_NAME} ")

    def _find(self, kind: str, key: str) -> list[str]:
        return self._starting(f"{kind} {key.lower()}\0")

    def by_stem(self, stem: str) -> list[str]:
        return self._find(_BY_STEM, stem)

    def by_front_matter(self, identifier: str) -> list[str]:
        return self._find(_BY_FRONT_MATTER, identifier)

    def ending_like(self, path: str) -> str | None:
        """The file that a path of another machine means: the one that shares most of its end."""

        def shared(other: str) -> int:
            ends = zip(*(one.lower().split("/")[::-1] for one in (path, other)), strict=False)
            return len(list(takewhile(lambda names: names[0] == names[1], ends)))

        if not (namesakes := sorted(self._find(_BY_NAME, paths.name(path)), key=shared)):
            return None
        # Each person's Zotero has other folders. A name alone must say which work it is.
        is_told = shared(namesakes[-1]) > 1 or not re.fullmatch(_COMMON_NAME, paths.stem(path))
        is_on_top = namesakes == [paths.child(self._path, paths.name(path))]
        return namesakes[-1] if is_told or is_on_top else None

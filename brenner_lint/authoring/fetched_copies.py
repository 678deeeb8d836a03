"""The folder of fetched copies, which tells git to ignore all of it."""

import os
from collections.abc import Iterable

from brenner_lint import paths, writer
from brenner_lint.authoring.copies import folder_for_copies
from brenner_lint.engine.workspace import Workspace
from brenner_lint.settings import Config
from brenner_lint.sources.copies import Copy
from brenner_lint.sources.identifiers import canonical_stem
from brenner_lint.sources.services.pages import Download
from brenner_lint.syntax.file import File
from brenner_lint.trees.base import MemoryBlob

_FOLDER = "fetched"
_NO_COPY = ".none"  # an empty file, which saves asking again
_SUFFIXES = (".xml", ".pdf", ".txt", _NO_COPY)
_HEAD_END = b"\n---\n"
_EARLIER = b"\n\f\n"  # stands before each earlier text
_MOST_EARLIER = 3


def _copy(suffix: str, content: bytes) -> Copy:
    return Copy(File(f"copy{suffix}", MemoryBlob(content)))


def _is_renewed_by(old: bytes, new: bytes) -> bool:
    """Most of a page stays when it is edited. A notice of an outage keeps only its menus."""
    lines = set(new.splitlines())
    kept = sum(len(line) for line in old.splitlines() if line in lines)
    return kept >= 0.9 * sum(map(len, old.splitlines()))


def _with_earlier_text(old: bytes, new: bytes) -> bytes:
    """We cannot tell which of two unlike texts is the real page, so both stay."""
    (old_head, _, before), (head, _, text) = old.partition(_HEAD_END), new.partition(_HEAD_END)
    earlier = [part for part in before.split(_EARLIER) if not _is_renewed_by(part, text)]
    if earlier and not _copy(".txt", old).is_partial:
        head = old_head
    return head + _HEAD_END + _EARLIER.join([text, *earlier[-_MOST_EARLIER:]])


def _no_worse(suffix: str, old: bytes | None, new: bytes) -> bytes:
    if not old or old == new or _copy(suffix, old).fault:
        return new
    if suffix == ".txt":
        return _with_earlier_text(old, new)
    return old if _copy(suffix, new).fault or 2 * len(new) < len(old) else new


class FetchedCopies:
    def __init__(self, workspace: Workspace, config: Config) -> None:
        self._workspace = workspace
        self._path = paths.child(folder_for_copies(workspace, config), _FOLDER)
        self._folder = workspace.location(self._path)

    def _location(self, identifier: str, suffix: str) -> str:
        return os.path.join(self._folder, canonical_stem(identifier) + suffix)

    def holds(self, copy: Copy) -> bool:
        return paths.parent(copy.path) == self._path

    def was_tried(self, names: Iterable[str]) -> bool:
        return any(
            os.path.exists(self._location(name, suffix)) for name in names for suffix in _SUFFIXES
        )

    def file(self, identifier: str, download: Download | None) -> None:
        suffix, content, _ = download or Download(_NO_COPY, b"")
        ignoring, location = (
            os.path.join(self._folder, ".gitignore"),
            self._location(identifier, suffix),
        )
        with self._workspace.writer() as locked:
            old = writer.read(location)
            writes = [
                writer.Write(ignoring, writer.read(ignoring), b"*\n"),
                writer.Write(location, old, _no_worse(suffix, old, content)),
            ]
            locked.write([write for write in writes if write.before != write.after])

"""One open file as the engine sees it, and places in the protocol's terms."""

import os
from collections.abc import Mapping

from lsprotocol import types
from pygls import uris

from brenner_lint.engine.project import Project
from brenner_lint.engine.revisions import Versions
from brenner_lint.engine.workspace import find, nearest_folder, real_location
from brenner_lint.syntax.text import Span, Text, Unreadable

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Buffer:
    """`open_files` holds the text of every buffer by its URI."""

    def __init__(self, uri: str, open_files: Mapping[str, str], encoding: str) -> None:
        self._uris = {real_location(uris.to_fs_path(other) or ""): other for other in open_files}
        self._codec, self._unit = _CODECS[encoding]
        location = real_location(uris.to_fs_path(uri) or "")
        self.workspace = find(nearest_folder(location), inherit=False)
        self.path = self.workspace.path_of(location)
        buffers = {
            path: open_files[other].encode(errors="replace") for path, other in self._uris.items()
        }
        self.project = Project(self.workspace, Versions(buffers=buffers))
        self.repo = self.project.repo(self.path)

    def close(self) -> None:
        self.workspace.close()

    def uri_of(self, path: str) -> str:
        location = os.path.normpath(self.workspace.location(path))
        return self._uris.get(location) or uris.from_fs_path(location) or ""

    def text_of(self, path: str) -> Text:
        """Empty for a file that is absent or is not text."""
        file = self.repo.file(path)
        try:
            return file.decoded if file else Text(path, "")
        except Unreadable:
            return Text(path, "")

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec)) // self._unit

    def position(self, text: Text, line: int | None, column: int | None) -> types.Position:
        index = min(line or 1, len(text.line_starts)) - 1
        start = text.line_starts[index]
        return types.Position(index, self._units(text.value[start : start + (column or 1) - 1]))

    def range(self, span: Span) -> types.Range:
        ends = (self.position(span.text, *span.text.position(at)) for at in (span.start, span.end))
        return types.Range(*ends)

    def offset(self, text: Text, position: types.Position) -> int:
        line = text.line_at(text.line_starts[min(position.line, len(text.line_starts) - 1)])
        before = line.value.encode(self._codec)[: position.character * self._unit]
        return line.start + len(before.decode(self._codec, "ignore"))

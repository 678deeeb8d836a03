"""Keeps the text of copies that are slow to read, by their content."""

import json
from collections.abc import Iterator
from typing import Protocol

from brenner_lint.prose.model import Parts, Prose
from brenner_lint.prose.readers import views_of
from brenner_lint.syntax.file import File

_SLOW = (".pdf", ".docx", ".epub", ".xml", ".nxml", ".html", ".htm", ".xhtml")


class TextCache(Protocol):
    def recall(self, name: str) -> bytes | None: ...

    def keep(self, name: str, content: bytes) -> None: ...


def _as_stored(prose: Prose) -> list[object]:
    assert isinstance(prose.origin, Parts)
    return [prose.text, prose.origin.starts, prose.origin.names]


def kept_views(file: File, text_cache: TextCache | None) -> Iterator[Prose]:
    if text_cache is None or file.suffix not in _SLOW:
        yield from views_of(file)
        return
    name = f"text of {file.digest}{file.suffix}"
    if (stored := text_cache.recall(name)) is None:
        stored = json.dumps([_as_stored(prose) for prose in views_of(file)]).encode()
        text_cache.keep(name, stored)
    file.blob.forget()
    for text, starts, names in json.loads(stored):
        yield Prose(text, Parts(file.path, starts, names))

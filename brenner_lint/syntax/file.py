"""One file, read at most once in each of the ways that the formats ask for."""

import json
import os
import sys
from collections.abc import Callable
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from brenner_lint import limits, paths
from brenner_lint.syntax.json import read_json, read_json_lines
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import (
    Cause,
    Place,
    Text,
    Unreadable,
    decode,
    decode_anyhow,
    without_conflict,
)
from brenner_lint.syntax.yaml import placed, values_in
from brenner_lint.trees.base import Blob, MemoryBlob

if TYPE_CHECKING:
    from brenner_lint.syntax.markdown import Markdown

LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_FEW = 32
_SPARING = count()
_PREVIEW_BYTES = limits.MB
T = TypeVar("T")


class TextCache(Protocol):
    """Keeps what was read from files, from one run to the next."""

    def recall(self, name: str) -> bytes | None: ...

    def keep(self, name: str, content: bytes) -> None: ...


class File:
    """Every reading but `preview` raises `Unreadable` where it cannot be had."""

    def __init__(
        self, path: str, blob: Blob, limit: int = limits.DATA_BYTES, cache: TextCache | None = None
    ) -> None:
        self.path = path
        self.blob = blob
        self.suffix = paths.suffix(path)
        self.readings: dict[object, Any] = {}  # by what made them
        self._limit = limit
        self._cache = cache

    def once(self, read: Callable[["File"], T]) -> T:
        """A reading that several callers need, made for the first."""
        if read not in self.readings:
            self.readings[read] = read(self)
        reading: T = self.readings[read]
        return reading

    def cached(self, name: str, read: Callable[[], Any], sparing: str = "") -> Any:
        """A slow reading that gives JSON values, kept for later runs by the file's content.

        `sparing` names a module whose import is the only slow part. Once that is loaded, reading
        is quicker than the cache, so only as many are kept as a small commit needs.
        """
        if self._cache is None or (sparing in sys.modules and next(_SPARING) > _FEW):
            return read()
        key = f"{name} of {self.digest}{self.suffix}"
        if (stored := self._cache.recall(key)) is not None:
            return json.loads(stored)
        self._cache.keep(key, json.dumps(reading := read()).encode())
        return reading

    @cached_property
    def digest(self) -> str:
        if self.blob.has_digest:
            return self.blob.digest
        try:
            is_past_limit = self.blob.size > max(self._limit, limits.DATA_BYTES)
            if is_past_limit and self.suffix not in (".parquet", ".pdf", ".docx", ".epub"):
                # No more of it is ever read, and hashing the rest would delay the refusal.
                return f"{self.blob.size} {MemoryBlob(self.blob.head(_PREVIEW_BYTES)).digest}"
            return self.blob.digest
        except OSError:
            return "unreadable"

    def head(self, length: int) -> bytes:
        try:
            return self.blob.head(length)
        except OSError as error:
            message = f"the file cannot be opened: {error.strerror}"
            is_held = os.name == "nt" and isinstance(error, PermissionError)
            remedy = "if another program has it open, close it there" if is_held else ""
            raise Unreadable(Cause.UNREADABLE, Place(self.path), message, remedy) from None

    def content(self, limit: int) -> bytes:
        if self.blob.size > limit:
            size, most = self.blob.size / limits.MB, limit // limits.MB
            message = f"the file is {size:,.1f} MB and the limit is {most} MB, so it was not read"
            raise Unreadable(Cause.LIMIT, Place(self.path), message)
        self.refuse_pointer(content := self.head(limit))
        return content

    def refuse_pointer(self, head: bytes) -> None:
        if head.startswith(LFS_POINTER):
            message = "this is a Git LFS pointer, so the real file was not checked"
            raise Unreadable(Cause.LFS_POINTER, Place(self.path), message)

    @cached_property
    def preview(self) -> str:
        """The text as far as it can be made out, to tell what kind of file this is."""
        try:
            return decode_anyhow(
                self.head(self._limit if self.blob.size <= self._limit else _PREVIEW_BYTES)
            )
        except Unreadable:
            return ""

    @cached_property
    def decoded(self) -> Text:
        return decode(self.path, self.content(self._limit))

    @cached_property
    def text(self) -> Text:
        return without_conflict(self.decoded)

    @cached_property
    def json(self) -> Node:
        return read_json(self.text)

    @cached_property
    def yaml(self) -> list[Node]:
        return placed(self.cached("YAML", lambda: values_in(self.text), "ruamel.yaml"), self.text)

    @cached_property
    def values(self) -> list[Node]:
        """The value of a JSON file, the lines of JSON Lines, or the documents of YAML."""
        if self.suffix in (".jsonl", ".ndjson"):
            return read_json_lines(self.text)
        if self.suffix in (".yaml", ".yml", ".cff"):
            return self.yaml
        return [self.json]

    @cached_property
    def markdown(self) -> "Markdown":
        from brenner_lint.syntax.markdown import Markdown

        return Markdown(self.text)

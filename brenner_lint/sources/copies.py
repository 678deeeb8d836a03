"""A local copy of a source."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from brenner_lint import paths
from brenner_lint.matching.signs import GARBLED
from brenner_lint.prose.model import Parts, Prose
from brenner_lint.prose.readers import views_of
from brenner_lint.sources.identifiers import (
    REGISTERED_KINDS,
    canonical,
    file_stem,
    kind_of,
    named_by_stem,
    with_prefix,
)
from brenner_lint.sources.source import Passage, Work, year_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node, unplaced
from brenner_lint.syntax.text import Cause, Unreadable, decode_anyhow
from brenner_lint.syntax.yaml import front_matter, read_loosely

_HEAD_BYTES = 65_536
_NAMING_KEYS = ("source", "url", "reference_id", *REGISTERED_KINDS)
BINARY = (".pdf", ".docx", ".epub")
_SLOW = (*BINARY, ".xml", ".nxml", ".html", ".htm", ".xhtml")
_REASONS = {
    Cause.ENCODING: "the copy is not UTF-8 text",
    Cause.LIMIT: "the copy is too large to read",
    Cause.LFS_POINTER: "the copy is a Git LFS pointer",
    Cause.UNREADABLE: "the copy cannot be opened",
}


def stems_of(path: str) -> set[str]:
    """The names that a copy's file goes by, in lower case."""
    stems = {stem := paths.composed(paths.stem(path)).lower()}
    if not stem.removeprefix("pmid_").isdecimal():  # any other may be a rarer spelling
        stems.add(file_stem(named_by_stem(stem)).lower())
    return stems


def _views(file: File) -> Iterator[Prose]:
    if file.suffix not in _SLOW:
        yield from views_of(file)
        return

    def as_stored(prose: Prose) -> list[object]:
        assert isinstance(prose.origin, Parts)
        return [prose.text, *prose.origin[1:]]

    stored = file.cached("text", lambda: list(map(as_stored, views_of(file))))
    file.blob.forget()
    yield from (Prose(text, Parts(file.path, *parts)) for text, *parts in stored)


class Copy:
    def __init__(self, file: File) -> None:
        self.file = file
        self.path = file.path
        self._views = _views(file)
        self._passages: list[Passage] = []
        self._fault = "the copy has no text"

    @cached_property
    def digest(self) -> str:
        digest = self.file.digest
        if self.file.suffix in BINARY:
            self.file.blob.forget()
        return digest

    @cached_property
    def _head(self) -> str:
        if self.file.suffix in BINARY:
            return ""
        try:
            match = front_matter(decode_anyhow(self.file.head(_HEAD_BYTES)))
        except Unreadable:
            return ""
        return match[1] if match else ""

    def declared(self, *keys: str) -> Node:
        """These keys of its front matter, with every value as text."""
        return unplaced(read_loosely(self._head, keys), self.path)

    @cached_property
    def names(self) -> list[str]:
        """The identifiers that its front matter gives it."""
        given = self.declared(*_NAMING_KEYS).members()
        return [canonical(with_prefix(str(node.step), node.text)) for node in given if node.text]

    @cached_property
    def identifiers(self) -> set[str]:
        """Those of its names, and of its file's, that can mean only one work."""
        return set(filter(kind_of, [*self.names, named_by_stem(paths.stem(self.path))]))

    @cached_property
    def work(self) -> Work | None:
        """What its front matter says that it is."""
        given = self.declared("title", "authors", "year")
        title, authors = given["title"].text, given["authors"].texts()
        if byline := given["authors"].text:
            authors = [name.strip() for name in re.split(r"[,;]| and ", byline)]
        return Work(title, authors, year_in(given["year"].text)) if title and authors else None

    @cached_property
    def is_partial(self) -> bool:
        """Whether it is only a part of the source, such as the abstract."""
        return (self.declared("partial")["partial"].text or "").lower() in ("true", "yes")

    def _passage(self, prose: Prose) -> Passage:
        is_scanned = isinstance(prose.origin, Parts) and prose.origin.is_partial
        return Passage.of(self.path, prose)._replace(
            is_partial=self.is_partial or is_scanned,
            may_be_garbled=self.file.suffix == ".pdf" or GARBLED in prose.text,
        )

    def _read_another_view(self) -> bool:
        try:
            for prose in self._views:
                if prose.text.strip():
                    self._passages.append(self._passage(prose))
                    return True
        except Unreadable as error:
            self._fault = _REASONS.get(error.cause, error.message)
        return False

    def passages(self) -> Iterator[Passage]:
        """Its text in each way that it can be read. A later one is read only if it is asked for."""
        index = 0
        while index < len(self._passages) or self._read_another_view():
            yield self._passages[index]
            index += 1

    @property
    def as_read(self) -> Passage | None:
        """The view that is most like what a reader sees: a PDF's last, and any other's first."""
        views = list(islice(self.passages(), None if self.file.suffix == ".pdf" else 1))
        return views[-1] if views else None

    @property
    def has_all_text(self) -> bool:
        """Unlike `is_partial`, this reads the copy, and so knows of pages that are scans."""
        return not any(passage.is_partial for passage in islice(self.passages(), 1))

    @property
    def fault(self) -> str | None:
        """Why its words cannot be had."""
        return None if next(self.passages(), None) else self._fault

"""BibTeX and BibLaTeX, as people and reference managers write them."""

import re
from functools import partial
from typing import Any, NamedTuple

from brenner_lint import limits
from brenner_lint.prose.tex_symbols import plain_text
from brenner_lint.sources.libraries.entry import Entries, Entry, EntryField, Refusal, with_mentions
from brenner_lint.sources.source import Genre, Work, year_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Span, Text, Unreadable, decode, without_conflict

_JABREF_ENCODING = re.compile(rb"(?m)^% *Encoding: *([\w-]+)")


def _text(file: File) -> Text:
    content = file.content(limits.DATA_BYTES)
    declared = _JABREF_ENCODING.search(content, 0, 200)
    return without_conflict(
        decode(file.path, content, declared[1].decode() if declared else "utf-8")
    )


class _Place(NamedTuple):
    """A library that comes from the cache is decoded only if a place in it is shown."""

    file: File
    start: int
    end: int
    subject: str | None = None

    @property
    def span(self) -> Span:
        return self.file.once(_text).span(self.start, self.end, self.subject)


def _work(title: str, authors: str, date: str, genre: str) -> Work:
    names = re.split(r"\s+and\s+(?![^{]*\})", authors)
    people = [plain_text(name) for name in names if name not in ("", "others")]
    return Work(plain_text(title), people, year_in(date), genre=Genre[genre])


def _entry(file: File, stored: dict[str, Any]) -> Entry:
    key, start = stored["key"], stored["start"]
    own = {
        kind: EntryField(text, _Place(file, *at))
        for kind, (text, *at) in stored["identifiers"].items()
    }
    others = [EntryField(text, _Place(file, *at)) for text, *at in stored["mentions"]]
    return Entry(
        key,
        _Place(file, start, start + len(key), key),
        with_mentions(own, others) if others else own,
        partial(_work, *stored["work"]),
        stored["aliases"],
        stored["files"],
        stored["parents"],
        stored["remarks"],
        stored["work"][2],
    )


def read(file: File) -> Entries:
    def scan() -> dict[str, Any]:
        from brenner_lint.sources.libraries.bibtex_fields import library_in

        return library_in(file.once(_text).value)

    library = file.cached("library", scan)
    return Entries(
        [_entry(file, stored) for stored in library["entries"]],
        [
            Unreadable(Cause.SYNTAX, _Place(file, *at).span, message)
            for *at, message in library["faults"]
        ],
        [_entry(file, stored) for stored in library["commented out"]],
        [Refusal(_Place(file, *at), message, tools) for *at, message, tools in library["refusals"]],
    )


def entries_within(file: File, start: int, end: int) -> list[Entry]:
    """Of a library that stands inside another file."""
    from brenner_lint.sources.libraries.bibtex_fields import library_in

    return [
        _entry(file, stored)
        for stored in library_in(" " * start + file.preview[start:end])["entries"]
    ]

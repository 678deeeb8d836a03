"""A cited work, and the three answers that a citation can get."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol

from brenner_lint.matching.searchable import Searchable
from brenner_lint.prose.model import Prose
from brenner_lint.syntax.text import Place, Span


class Located(Protocol):
    """Something that can find its place, which may take a second reading of its file."""

    @property
    def span(self) -> Span: ...


class Passage(NamedTuple):
    """Words of a source that a quotation may come from."""

    name: str
    words: Searchable
    locate: Callable[[int, int], tuple[str, Span | Place]]  # a place in `words`, and its name
    is_paraphrase: bool = False
    is_partial: bool = False  # the source has more, which is not at hand

    @classmethod
    def at(cls, name: str, words: Searchable, place: Located) -> "Passage":
        return cls(name, words, lambda *_: (name, place.span))

    @classmethod
    def of(cls, name: str, prose: Prose, start: int = 0, end: int | None = None) -> "Passage":
        """All of a text, whose places have names of their own, or a named part of it."""
        text = prose.text[start:end]
        words = Searchable(text)

        def locate(first: int, last: int) -> tuple[str, Span | Place]:
            first, last = (start + words.offset_in(text, offset) for offset in (first, last))
            return prose.describe(first) if end is None else name, prose.place(first, last)

        return cls(name, words, locate)


class Source(NamedTuple):
    name: str
    identifiers: Sequence[str] = ()  # as written; its copies are found by these
    title: str = ""
    # Its words that the repository holds beside any copy, as far as they may hold a quotation.
    passages: Callable[[str], Iterable[Passage]] = lambda _: ()
    is_part: bool = False  # an excerpt or a section: the rest of the work does not count
    record: str | None = None  # its id in the thread's pack
    is_verified: bool | None = None  # by its author's word
    defined_at: Located | None = None
    heading: str = ""  # with `about`, what an editor shows of it
    about: str = ""
    description: str = ""  # its entry in a reference list, which holds its title somewhere


class Resolved(NamedTuple):
    """A range or a footnote may lead to several sources, and a marker or a remark to none."""

    sources: Sequence[Source]


class Missing(NamedTuple):
    """The citation is surely wrong."""

    message: str


class Unknown(NamedTuple):
    """There is no telling, as when the file that would say does not parse."""

    reason: str


Resolution = Resolved | Missing | Unknown

BROKEN = Unknown("a broken citation")  # whose fault another rule reports

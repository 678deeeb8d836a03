"""A cited work, and the three answers that a citation can get."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from brenner_lint.matching.searchable import Searchable
from brenner_lint.phrases import listed
from brenner_lint.prose.model import Prose
from brenner_lint.prose.reference_words import YEAR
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
    may_be_garbled: bool = False  # its symbols are not to be trusted
    is_partial: bool = False  # the source has more, which is not at hand

    @classmethod
    def at(
        cls, name: str, words: Searchable, place: Located, *, is_paraphrase: bool = False
    ) -> "Passage":
        return cls(name, words, lambda *_: (name, place.span), is_paraphrase)

    @classmethod
    def of(cls, name: str, prose: Prose, start: int = 0, end: int | None = None) -> "Passage":
        """All of a text, whose places have names of their own, or a named part of it."""
        text = prose.text[start:end]
        words = Searchable(text)

        def locate(first: int, last: int) -> tuple[str, Span | Place]:
            first, last = (start + words.offset_in(text, offset) for offset in (first, last))
            return prose.describe(first) if end is None else name, prose.place(first, last)

        return cls(name, words, locate)

    def page_at(self, offset: int) -> int | None:
        page = re.fullmatch(r"page ([0-9]+)", self.locate(offset, offset)[1].subject or "")
        return int(page[1]) if page else None


class Genre(Enum):
    PAPER = auto()  # of a journal or a conference, which some service should know
    OTHER = auto()  # such as a book, a thesis or a web page, which none may know
    PRIVATE = auto()  # unpublished, so nothing is ever sent about it


class Work(NamedTuple):
    """What somebody says that a source is."""

    title: str = ""
    authors: Sequence[str] = ()  # as they are written, with or without their first names
    year: int | None = None
    text: str = ""  # an entry of a reference list, in which the parts cannot be told apart
    genre: Genre = Genre.OTHER
    # Only a registry gives these.
    given_names: Sequence[str] = ()  # of each of the authors, who are then family names
    other_titles: Sequence[str] = ()
    other_years: Sequence[int] = ()

    def __str__(self) -> str:
        authors = listed(list(self.authors), most=3)
        return self.text or ". ".join(filter(None, [authors, self.title, str(self.year or "")]))


class Fault(Enum):
    """What is wrong with a description of a work."""

    WORK = auto()
    AUTHORS = auto()
    DETAILS = auto()


def year_in(date: str | None) -> int | None:
    match = re.search(rf"(?<![0-9]){YEAR}(?![0-9])", date or "")
    return int(match[0]) if match else None


class Source(NamedTuple):
    name: str
    identifiers: Sequence[str] = ()  # as written; its copies are found by these
    work: Callable[[], Work] = Work  # as the repository describes it
    # Its words that the repository holds beside any copy, as far as they may hold a quotation.
    passages: Callable[[str], Iterable[Passage]] = lambda _: ()
    copy_names: Sequence[str] = ()  # other names and paths that a copy may have
    is_part: bool = False  # an excerpt or a section: the rest of the work does not count
    record: str | None = None  # its id in the thread's pack
    is_verified: bool | None = None  # by its author's word
    defined_at: Located | None = None
    heading: str = ""  # with `about`, what an editor shows in place of `work`
    about: str = ""
    remarks: str = ""  # its library entry's notes

    @property
    def summary(self) -> tuple[str, str]:
        """A heading and a text, for an editor to show."""
        title, authors, year, text, *_ = self.work()
        byline = ", ".join(filter(None, [listed(list(authors), most=6), str(year or "")]))
        about = "\n\n".join(filter(None, [text or byline, *self.identifiers[:1]]))
        return self.heading or ": ".join(filter(None, [self.name, title])), self.about or about


class Resolved(NamedTuple):
    """A range or a footnote may lead to several sources, and a marker or a remark to none."""

    sources: Sequence[Source]


class Missing(NamedTuple):
    """The citation is wrong."""

    message: str
    is_doubtful: bool = False  # or else it means something that we cannot see


class Unknown(NamedTuple):
    """There is no telling, as when the file that would say does not parse."""

    reason: str


Resolution = Resolved | Missing | Unknown

BROKEN = Unknown("a broken citation")  # whose fault another rule reports


def vouching(is_verified: bool | None) -> str:
    """What people are told of a record's `verified`, which is only its author's word."""
    return "vouched for" if is_verified else "not vouched for"

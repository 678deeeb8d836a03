"""A citation, a quotation and a claim, whatever kind of document they stand in."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple, Protocol

from brenner_lint.formats.document import Document
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.prose.model import Stretch
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.source import Located, Resolution, Source
from brenner_lint.syntax.text import Span


class Citation(NamedTuple):
    start: int  # in the document's prose
    end: int
    form: "Form"
    key: str  # what it names, mended if it was misspelt
    at: Located
    locator: str = ""  # the end of a range
    is_exact: bool = True  # false for a near miss
    is_field: bool = False  # of a structured file, and so at no offset of the prose

    @property
    def offsets(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def span(self) -> Span:
        return self.at.span


class CitationContext(Protocol):
    """The document that a citation stands in."""

    @property
    def document(self) -> Document: ...

    @property
    def repo(self) -> Repo: ...

    def between(self, start: int, end: int) -> Sequence[Citation]: ...

    def resolve(self, citation: Citation) -> Resolution: ...


class Completion(NamedTuple):
    typed: int  # how many characters before the cursor it replaces
    text: str
    source: Source


class Form(ABC):
    """One way to cite. It finds, resolves and completes its own citations."""

    names_a_source: ClassVar[bool] = True  # false for a marker such as [inference]
    is_indirect: ClassVar[bool] = False  # it leads to other citations, which answer for themselves
    may_be_quoted: ClassVar[bool] = False  # inside a quotation, it is part of the quoted words
    is_of_thread: ClassVar[bool] = False  # it means something only in a thread
    may_be_prose: ClassVar[bool] = False  # one that leads nowhere is no fault: "see §5 below"
    is_of_reports: ClassVar[bool] = False  # several of them show a file to be a report

    def cited_in(self, citation: Citation, context: CitationContext) -> Sequence[Citation] | None:
        """The citations that an indirect one leads to. None for any other."""
        return None

    def find(self, document: ProseDocument, repo: Repo) -> Iterable[Citation]:
        """Nothing, for a form that stands only in the fields of a structured file."""
        return ()

    def find_beside(self, document: ProseDocument, others: CitationContext) -> Iterable[Citation]:
        """Those that can be told only once the citations of every `find` are known."""
        return ()

    @abstractmethod
    def resolve(self, citation: Citation, context: CitationContext) -> Resolution: ...

    def complete(self, before: str, context: CitationContext) -> Iterable[Completion]:
        """What may be meant by the text before the cursor."""
        return ()

    def cite(self, document: ProseDocument, start: int, end: int, key: str) -> Citation:
        return Citation(start, end, self, key, Stretch(document.prose, start, end))


class Quotation(NamedTuple):
    texts: Sequence[str]  # as a reader sees it, and then as it is typed if that differs
    at: Located
    citations: Sequence[Citation]
    is_firm: bool = True  # it is plainly given as the source's words, not just in its sentence
    # Gives the sentence that quotes it. A field of a structured file has none.
    sentence: Callable[[], str] | None = None

    @property
    def text(self) -> str:
        return self.texts[0]

    @property
    def span(self) -> Span:
        return self.at.span


class Claim(NamedTuple):
    """A sentence that cites, or an item that must."""

    words: Stretch
    citations: Sequence[Citation]  # with its footnotes followed
    quotations: Sequence[Quotation]

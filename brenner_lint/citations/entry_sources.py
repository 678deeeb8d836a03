"""The source that an entry of a reference list stands for."""

import re
from collections import Counter

from brenner_lint.citations.forms.identifier import IDENTIFIER, is_misread
from brenner_lint.citations.forms.key import source_of
from brenner_lint.citations.model import CitationContext
from brenner_lint.formats.document import Document
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.phrases import shortened
from brenner_lint.prose.reference_words import ALPHABETIC_LABEL, YEAR, name_after_given_name
from brenner_lint.prose.references import ListEntry, Reference
from brenner_lint.repo.libraries import Libraries
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.identifiers import canonical
from brenner_lint.sources.references import typed
from brenner_lint.sources.source import Source

_FEWEST_TITLE_LETTERS = 15


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


class _FieldWork:
    """A work in the citation fields of a Word file, which its reference list prints again."""

    def __init__(self, source: Source) -> None:
        self.source, work = source, source.work()
        self._names = set(map(canonical, source.identifiers))
        self._title = _letters(work.title)
        self._family = _letters(work.authors[0].partition(",")[0]) if work.authors else self._title
        self._year = str(work.year or "")

    def fit(self, letters: str, names: set[str]) -> tuple[bool, int, bool]:
        """How well an entry fits, by its identifiers, its title, and else its byline."""
        has_title = len(self._title) >= _FEWEST_TITLE_LETTERS and self._title in letters
        # Some styles print no title.
        has_byline = self._family in letters[: len(self._family) + 20] and self._year in letters
        return not names.isdisjoint(self._names), has_title * len(self._title), has_byline


def _field_works(document: Document, repo: Repo) -> list[_FieldWork]:
    entries = repo.once(Libraries, document).project.entries
    return [_FieldWork(source_of(entry, document.path)) for entry in entries]


def _printed_as(text: str, identifiers: list[str], context: CitationContext) -> Source | None:
    letters, names = _letters(text), set(map(canonical, identifiers))
    works = context.repo.once(_field_works, context.document)
    fits = {work: fit for work in works if any(fit := work.fit(letters, names))}
    return max(fits, key=fits.__getitem__).source if fits else None


def _author_and_year(entry: Reference) -> str:
    text = re.sub(rf"{ALPHABETIC_LABEL}|https?://\S+", "", entry.description).lstrip("*_[")
    year = re.search(rf"(?<![0-9,] )\b{YEAR}[a-z]?\b", text) or re.search(YEAR, text)
    without_initials = re.sub(r"\A(?:[A-Z]\.[ -]?)+", "", text)
    first = re.split(r"[,(]|\.\s|\s[A-Z]{1,3}\b", without_initials, maxsplit=1)[0].strip()
    first = name_after_given_name(text) or first
    return f"{shortened(first, 40)} {year[0] if year else 'n.d.'}"


def _namesakes(document: Document, repo: Repo) -> Counter[str]:
    entries = document.references.every if isinstance(document, ProseDocument) else ()
    return Counter(map(_author_and_year, entries))


def entry_source(entry: Reference, context: CitationContext) -> Source:
    cited = context.between(entry.whole.start, entry.whole.end)
    identifiers = [citation.key for citation in cited if citation.form is IDENTIFIER]
    misread = [name for name in identifiers if is_misread(name, context)]
    identifiers = [name for name in identifiers if name not in misread]

    def description() -> str:
        return re.sub("|".join(map(re.escape, misread)), "", entry.description)

    is_extracted = entry.whole.prose.is_extracted
    if is_extracted and (source := _printed_as(entry.description, identifiers, context)):
        return source
    name = (
        (entry.name or f"[{entry.number}]")
        if isinstance(entry, ListEntry)
        else _author_and_year(entry)
    )
    source = Source(name, identifiers, lambda: typed(description()), defined_at=entry)
    # Without an identifier, a copy can be filed under a name such as "Mill 2024".
    if not identifiers and context.repo.has_copies:
        own = _author_and_year(entry)
        if context.repo.once(_namesakes, context.document)[own] == 1:
            return source._replace(copy_names=[own])
    return source

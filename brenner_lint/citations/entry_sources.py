"""The source that an entry of a reference list stands for."""

import re

from brenner_lint.citations.forms.identifier import IDENTIFIER, is_misread
from brenner_lint.citations.forms.key import source_of
from brenner_lint.citations.model import CitationContext
from brenner_lint.formats.document import Document
from brenner_lint.phrases import shortened
from brenner_lint.prose.reference_words import YEAR
from brenner_lint.prose.references import ListEntry, Reference
from brenner_lint.repo.libraries import Libraries
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.identifiers import canonical
from brenner_lint.sources.references import typed
from brenner_lint.sources.source import Source

_FEWEST_TITLE_LETTERS = 15


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


class _Fields:
    """The works in the citation fields of a Word file, which its reference list prints again."""

    def __init__(self, document: Document, repo: Repo) -> None:
        entries = repo.once(Libraries, document).project.entries
        sources = [source_of(entry, document.path) for entry in entries]
        self._works = [(source, source.work()) for source in sources]

    def printed_as(self, text: str, identifiers: list[str]) -> Source | None:
        letters, names = _letters(text), set(map(canonical, identifiers))
        best, most = None, (False, 0, False)
        for source, work in self._works:
            title = _letters(work.title)
            has_title = len(title) >= _FEWEST_TITLE_LETTERS and title in letters
            family = _letters(work.authors[0].partition(",")[0]) if work.authors else title
            # Some styles print no title.
            has_byline = family in letters[: len(family) + 20] and str(work.year or "") in text
            fit = (
                not names.isdisjoint(map(canonical, source.identifiers)),
                has_title * len(title),
                has_byline,
            )
            best, most = (source, fit) if fit > most else (best, most)
        return best


def _name(entry: Reference) -> str:
    if isinstance(entry, ListEntry):
        return entry.name or f"[{entry.number}]"
    text = entry.description.lstrip("*_[")
    year = re.search(rf"(?<![0-9,] )\b{YEAR}[a-z]?\b", text) or re.search(YEAR, text)
    first = re.split(r"[,(]|\.\s|\s[A-Z]{1,3}\b", text, maxsplit=1)[0].strip()
    return f"{shortened(first, 40)} {year[0] if year else 'n.d.'}"


def entry_source(entry: Reference, context: CitationContext) -> Source:
    cited = context.between(entry.whole.start, entry.whole.end)
    identifiers = [citation.key for citation in cited if citation.form is IDENTIFIER]
    misread = [name for name in identifiers if is_misread(name, context)]
    identifiers = [name for name in identifiers if name not in misread]

    def description() -> str:
        return re.sub("|".join(map(re.escape, misread)), "", entry.description)

    if entry.whole.prose.is_extracted:
        fields = context.repo.once(_Fields, context.document)
        if source := fields.printed_as(entry.description, identifiers):
            return source
    return Source(_name(entry), identifiers, lambda: typed(description()), defined_at=entry)

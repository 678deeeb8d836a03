"""The entries of a library."""

import re
from collections.abc import Iterator

from brenner_lint.citations.forms.key import KEY
from brenner_lint.citations.index import CitationIndex
from brenner_lint.formats.document import parse
from brenner_lint.formats.manuscripts.library import Library
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.formats.registry import DOCUMENT, suffixes_of
from brenner_lint.phrases import quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.libraries import libraries_named_by
from brenner_lint.repo.recognition import formats_of
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import duplicates
from brenner_lint.rules.registry import rule
from brenner_lint.sources.identifiers import DOI_PREFIX, canonical, is_registered
from brenner_lint.sources.libraries.entry import Entry
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable

_DOI = re.compile(rf"(?i)(?:\S*/|doi:?\s*)?(?:{DOI_PREFIX}(?:/|%2F)\S+|10/\w+)")
_CITES_ALL = re.compile(r"\\nocite\{\s*\*\s*\}|@\*")


@rule("library/duplicate-key", Severity.ERROR, "Keep one entry, or give the later one another key.")
def duplicate_key(library: Library, repo: Repo) -> Iterator[Problem]:
    """A key has two entries in one file, so a citation could mean either.

    ```diff
    # refs.bib
    +@misc{survey2025, title = {Another survey}}
    ```
    """
    for first, again in duplicates(library.entries, lambda entry: entry.key):
        related = [("first used", first.at.span)]
        yield Problem(again.at.span, f"{quoted(again.key, 200)} has two entries", related=related)


@rule("library/duplicate-source", Severity.WARNING, "Keep one entry, and cite that.")
def duplicate_source(library: Library, repo: Repo) -> Iterator[Problem]:
    """Two keys of one file have the same DOI, PMID or arXiv id, so one work looks like two.

    ```diff
    # refs.bib
    +@misc{again, doi = {https://doi.org/10.5555/CRUMB.2025.031}}
    ```
    """
    first: dict[str, Entry] = {}
    for entry in library.entries:
        names = zip(entry.identifiers, map(canonical, entry.names), strict=True)
        ids = [name for kind, name in names if kind != "url" and is_registered(name)]
        if shared := next((id for id in ids if first.setdefault(id, entry).key != entry.key), None):
            other = first[shared]
            message = f"{quoted(entry.key, 200)} and {quoted(other.key, 200)} are both {shared}"
            yield Problem(entry.at.span, message, related=[("first entered", other.at.span)])


@rule(
    "library/bad-identifier", Severity.WARNING, "A DOI looks like 10.5555/abc. Correct or drop it."
)
def bad_identifier(library: Library, repo: Repo) -> Iterator[Problem]:
    """A `doi` field holds no DOI. A resolver's prefix, LaTeX escapes and a shortDOI are fine.

    ```diff
    # refs.bib
    -10.5555/crumb.2025.031
    +crumb.2025.031
    ```
    """
    for entry in library.entries:
        if (doi := entry.identifiers.get("doi")) and not _DOI.fullmatch(doi.text):
            yield Problem(doi.at.span, f"{quoted(doi.text)} is not a DOI")


def _as_they_are(folder: str, files: list[File]) -> list[File]:
    return files


def _documents_naming(library: Library, repo: Repo) -> Iterator[CitationIndex]:
    files = repo.of_files(_as_they_are, "", suffixes_of(DOCUMENT))
    for file in files:
        own = repo.for_file(file.path)
        kinds = (format.kind for format in formats_of(file, own))
        if kind := next((kind for kind in kinds if issubclass(kind, ProseDocument)), None):
            document = parse(kind, file, own.config)
            if library.path in libraries_named_by(document, own):
                yield CitationIndex(document, own)


@rule("library/unused-entry", Severity.OFF, "Cite it, or remove it.")
def unused_entry(library: Library, repo: Repo) -> Iterator[Problem]:
    """No document cites an entry, directly or through another entry's `crossref`.

    ```diff
    # .brenner-lint.yaml
    +rules: {library/unused-entry: warning}
    # refs.bib
    +@misc{spare, title = {Ovens}}
    ```
    """
    cited: set[str] = set()
    try:
        for index in _documents_naming(library, repo):
            if _CITES_ALL.search(index.document.file.preview):
                return
            cited.update(
                source.name
                for citation in index.of_form(KEY)
                for source in index.sources_of(citation)
            )
    except Unreadable:
        return  # that document reports it, and may cite any entry
    parents = {
        key.casefold() for entry in library.entries if entry.key in cited for key in entry.parents
    }
    for entry in library.entries:
        if entry.key not in cited and entry.key.casefold() not in parents:
            yield Problem(entry.at.span, f"no document cites {quoted(entry.key, 200)}")

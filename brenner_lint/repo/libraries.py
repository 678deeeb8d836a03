"""The libraries that a document can cite."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from brenner_lint import paths
from brenner_lint.formats.document import Document, parse
from brenner_lint.formats.manuscripts.library import Keys, Library
from brenner_lint.formats.prose_document import ProseDocument, project_config_of
from brenner_lint.formats.registry import LIBRARY, suffixes_of
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.libraries.entry import Entry
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Unreadable
from brenner_lint.toolchains.model import Dialect, Labels, NamedLibrary, ProjectConfig


class AbsentLibrary(NamedTuple):
    library: NamedLibrary
    reason: str


class Libraries:
    """Get it with `repo.once(Libraries, document)`."""

    def __init__(self, document: Document, repo: Repo) -> None:
        self._repo = repo
        self._path = document.path
        is_prose = isinstance(document, ProseDocument) and not document.path.endswith(
            (".json", ".jsonl")
        )
        self.project = project_config_of(document.file, repo) if is_prose else ProjectConfig()
        if is_prose and not self.project.has_library:
            named = [NamedLibrary(path, [path], None) for path in repo.config.libraries]
            self.project = self.project._replace(libraries=named)

    @cached_property
    def files(self) -> list[tuple[NamedLibrary, File | None]]:
        return [(named, self._file_of(named)) for named in self.project.libraries]

    def _file_of(self, named: NamedLibrary) -> File | None:
        """One that is spelt otherwise is read too, so that each system gives the same verdict."""
        respelt = filter(
            None, map(self._repo.other_spelling, () if named.is_supplied else named.places)
        )
        return next(filter(None, map(self._repo.lasting_file, chain(named.places, respelt))), None)

    @property
    def misspelt(self) -> list[tuple[NamedLibrary, str]]:
        """Each with the path that it really has."""
        return [
            (named, file.path)
            for named, file in self.files
            if file and file.path not in named.places
        ]

    @cached_property
    def _opened(self) -> list[Library | AbsentLibrary]:
        return [
            self._open(named, file) for named, file in self.files if file or not named.is_supplied
        ]

    def _open(self, named: NamedLibrary, file: File | None) -> Library | AbsentLibrary:
        if file is None:
            is_here = any(not paths.escapes(place) for place in named.places)
            is_here &= not named.written.startswith("/")
            return AbsentLibrary(
                named, "is missing" if is_here else "cannot be read from the repository"
            )
        try:
            return parse(Library, file, self._repo.config)
        except Unreadable as error:
            return AbsentLibrary(named, f"cannot be read ({error.message})")

    @property
    def absent(self) -> list[AbsentLibrary]:
        return [opened for opened in self._opened if isinstance(opened, AbsentLibrary)]

    @property
    def _read(self) -> list[Library]:
        return [library for library in self._opened if isinstance(library, Library)]

    @cached_property
    def _keys(self) -> list[tuple[str, Keys]]:
        """Those of each library, with its path."""
        opened = ((library.path, library.keys) for library in self._read)
        is_read_by_bibtex = self.project.dialect is Dialect.BIBTEX
        hidden = ((one.path, Keys(one.commented_out)) for one in self._read if is_read_by_bibtex)
        return [(self._path, Keys(self.project.entries)), *opened, *hidden]

    def refusals(self) -> Iterator[Unreadable]:
        """What this document's own tool refuses in its libraries, though another reads it."""
        tool = self.project.dialect.tool
        for at, message, tools in (one for library in self._read for one in library.refusals):
            if tool in tools:
                yield Unreadable(Cause.SYNTAX, at.span, f"{tool} refuses this: {message}")

    @cached_property
    def labels(self) -> Labels:
        return self.project.labels()

    def entry(self, key: str) -> tuple[str, Entry] | None:
        """With the path of its library."""
        minds_case = self.project.dialect.minds_case
        matches = ((path, keys.get(key, minds_case=minds_case)) for path, keys in self._keys)
        return next(((path, entry) for path, entry in matches if entry), None)

    def every_entry(self) -> Iterator[tuple[str, Entry]]:
        """Each with the path of its library."""
        for path, keys in self._keys:
            yield from ((path, entry) for key, entry in keys.exact.items() if key == entry.key)

    def every_key(self) -> Iterator[str]:
        return (key for _, keys in self._keys for key in keys.exact)


def libraries_named_by(document: Document, repo: Repo) -> list[str]:
    files = filter(None, (file for _, file in repo.once(Libraries, document).files))
    return [
        file.path
        for file in files
        if file.suffix in suffixes_of(LIBRARY) and not paths.escapes(file.path)
    ]

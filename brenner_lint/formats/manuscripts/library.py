"""A library: a file of entries that documents cite by key."""

from collections.abc import Sequence

from brenner_lint.formats.document import Document
from brenner_lint.settings import Config
from brenner_lint.sources.libraries.entry import Entry
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Place, Unreadable

_BIBTEX = (".bib", ".bibtex", ".biblatex")
_CSL = (".json", ".yaml", ".yml")
SUFFIXES = _BIBTEX + _CSL


class Library(Document):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        if file.suffix in _BIBTEX:
            from brenner_lint.sources.libraries.bibtex import read
        elif file.suffix in _CSL:
            from brenner_lint.sources.libraries.csl import read
        else:
            raise Unreadable(Cause.SYNTAX, Place(file.path), "only BibTeX and CSL can be read")
        self.entries, self.faults = read(file)
        self.keys = Keys(self.entries)


class Keys:
    """Finds entries by their keys and aliases. The first with a key has it."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        ordered = entries[::-1]
        self.exact = {alias: entry for entry in ordered for alias in entry.aliases}
        self.exact |= {entry.key: entry for entry in ordered}
        self._in_any_case = {key.casefold(): entry for key, entry in self.exact.items()}

    def get(self, key: str, *, minds_case: bool) -> Entry | None:
        return self.exact.get(key) or (
            None if minds_case else self._in_any_case.get(key.casefold())
        )

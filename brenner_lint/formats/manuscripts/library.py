"""A library: a file of entries that documents cite by key."""

from collections.abc import Sequence

from brenner_lint.formats import registry
from brenner_lint.formats.document import Document
from brenner_lint.phrases import listed
from brenner_lint.settings import Config
from brenner_lint.sources.libraries.entry import Entries, Entry
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Place, Unreadable


class Library(Document):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        format = registry.named(registry.LIBRARY, file.suffix)
        if file.suffix not in format.suffixes:
            suffixes = listed(registry.suffixes_of(registry.LIBRARY), "or")
            raise Unreadable(Cause.SYNTAX, Place(file.path), f"its name must end in {suffixes}")
        read: Entries = format.reading.read(file)
        self.entries, self.faults, self.commented_out, self.refusals = read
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

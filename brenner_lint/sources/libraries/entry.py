"""One entry of a library, whichever kind of file it is in."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from brenner_lint.sources.identifiers import is_registered, with_prefix
from brenner_lint.sources.references import mentioned_in
from brenner_lint.sources.source import Located, Work
from brenner_lint.syntax.text import Unreadable


class EntryField(NamedTuple):
    text: str
    at: Located


class Entry(NamedTuple):
    key: str
    at: Located
    # Its own doi, pmid, pmcid, arxiv and url, each as it is written.
    identifiers: Mapping[str, EntryField] = {}
    work: Callable[[], Work] = Work  # slow to work out, and seldom needed
    aliases: Sequence[str] = ()
    files: Sequence[str] = ()  # that a reference manager has attached to it
    parents: Sequence[str] = ()  # the keys of the entries that it draws on
    remarks: str = ""
    date: str | None = None  # as it is written, where that is quicker to get than `work`

    @property
    def names(self) -> list[str]:
        """Its identifiers, each with the prefix that says what it is."""
        return [with_prefix(kind, field.text) for kind, field in self.identifiers.items()]


class Refusal(NamedTuple):
    """A fault that only some of the tools which read a library mind."""

    at: Located
    message: str
    tools: Sequence[str]


class Entries(NamedTuple):
    entries: Sequence[Entry]
    faults: Sequence[Unreadable] = ()  # of single entries; the others still count
    commented_out: Sequence[Entry] = ()  # which bibtex reads all the same
    refusals: Sequence[Refusal] = ()


def with_mentions(
    identifiers: Mapping[str, EntryField], others: Iterable[EntryField]
) -> dict[str, EntryField]:
    """An entry with no identifier in its place may have one in its journal or its notes."""
    if any(is_registered(with_prefix(kind, field.text)) for kind, field in identifiers.items()):
        return dict(identifiers)
    mentions = {
        kind: EntryField(text, field.at)
        for field in others
        for kind, text in mentioned_in(field.text).items()
    }
    return {
        **identifiers,
        **{kind: one for kind, one in mentions.items() if kind not in identifiers},
    }

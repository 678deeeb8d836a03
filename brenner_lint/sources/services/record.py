"""What the services know of a work."""

from dataclasses import dataclass, field

from brenner_lint.phrases import one_line
from brenner_lint.prose.html import words_of
from brenner_lint.sources.identifiers import canonical, is_registered, kind_of, with_prefix


def without_markup(text: str | None) -> str:
    return one_line(words_of(text or "")).strip()


@dataclass
class ServiceRecord:
    title: str = ""
    authors: list[str] = field(default_factory=list)  # family names
    year: int | None = None
    names: set[str] = field(default_factory=set)
    notices: dict[str, str] = field(default_factory=dict)  # the date of each type
    abstract: str = ""
    full_text: bytes | None = None  # in JATS, where the answer brought it along

    def add_name(self, kind: str, value: str | None) -> None:
        if value and is_registered(name := with_prefix(kind, value)):
            self.names.add(canonical(name))

    def value_of(self, kind: str) -> str | None:
        """Such as its PMID, without the prefix. A shortDOI is of no use to other services."""
        own = (name for name in self.names if kind_of(name) == kind and ":10/" not in name)
        return min((name.partition(":")[2] for name in own), default=None)

    def absorb(self, other: "ServiceRecord | None") -> None:
        """Takes what it lacks from another service's answer."""
        if other:
            self.title = self.title or other.title
            self.authors = self.authors or other.authors
            self.year = self.year or other.year
            self.abstract = self.abstract or other.abstract
            self.names |= other.names
            for kind, date in other.notices.items():
                self.notices[kind] = self.notices.get(kind) or date

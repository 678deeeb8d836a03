"""What the services know of a work."""

import re
from dataclasses import dataclass, field

from brenner_lint.phrases import one_line
from brenner_lint.prose.html import words_of
from brenner_lint.sources.authors import GROUP
from brenner_lint.sources.descriptions import is_same_title
from brenner_lint.sources.identifiers import canonical, is_registered, kind_of, with_prefix
from brenner_lint.sources.lock import notices_in
from brenner_lint.sources.source import Work, year_in


def without_markup(text: str | None) -> str:
    """Some publishers escape their markup a second time."""
    once = words_of(re.sub(r"(?i)&lt;subtitle&gt;|<subtitle>", ": ", text or ""))
    return one_line(words_of(once) if re.search(r"</\w+>|&\w+;", once) else once).strip()


@dataclass
class ServiceRecord:
    title: str = ""
    authors: list[str] = field(default_factory=list)  # family names
    year: int | None = None
    names: set[str] = field(default_factory=set)
    notices: dict[str, str] = field(default_factory=dict)  # the date of each type
    abstract: str = ""
    full_text: bytes | None = None  # in JATS, where the answer brought it along
    given_names: list[str] = field(default_factory=list)
    other_titles: list[str] = field(default_factory=list)
    other_years: set[int] = field(default_factory=set)
    outages: list[str] = field(default_factory=list)  # of the services that would add to it

    @property
    def work(self) -> Work:
        return Work(
            self.title,
            self.authors,
            self.year,
            given_names=self.given_names,
            other_titles=self.other_titles,
            other_years=sorted(self.other_years),
        )

    def add_author(self, family: str | None, given: str | None = None) -> None:
        if family:
            self.authors.append(without_markup(family) if "&" in family else family)
            self.given_names.append(given or "")

    def add_whole_name(self, name: str | None) -> None:
        """As "Ann Mill" or "Mill, Ann". A group's name stays whole."""
        if not name or GROUP.search(name):
            self.add_author(name)
        elif "," in (name := re.sub(r",? (?:Jr|Sr|II|III)\.?\Z", "", name.strip())):
            self.add_author(*name.partition(", ")[::2])
        else:
            self.add_author(*name.rpartition(" ")[::-2])

    def add_titles(self, *titles: str | None) -> None:
        for title in filter(None, map(without_markup, titles)):
            if not self.title:
                self.title = title
            elif not any(is_same_title(title, own) for own in (self.title, *self.other_titles)):
                self.other_titles.append(title)

    def add_years(self, *dates: object) -> None:
        for year in filter(None, (year_in(str(date)) for date in dates)):
            self.year = self.year or year
            self.other_years |= {year} - {self.year}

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
            self.add_titles(other.title, *other.other_titles)
            if not self.authors:
                self.authors, self.given_names = other.authors, other.given_names
            self.add_years(other.year, *sorted(other.other_years))
            self.outages += other.outages
            self.abstract = self.abstract or other.abstract
            self.names |= other.names
            self.full_text = self.full_text or other.full_text
            for kind, date in (notices_in(other.title) | other.notices).items():
                self.notices[kind] = self.notices.get(kind) or date

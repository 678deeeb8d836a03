"""Which references a byline and a year may mean. The first author and the year must fit."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from brenner_lint.citations.bylines.mentions import ET_AL
from brenner_lint.citations.model import CitationContext
from brenner_lint.prose.reference_words import PARTICLES, UNDATED, YEAR
from brenner_lint.sources.names import NOT_NAMES, words_in
from brenner_lint.sources.source import Source, Work

_NO_YEAR = "n.d."
_DATE = rf"(?<![\w./:–-])(?:{YEAR}[a-z]?(?![\w–-])|(?:{UNDATED})(?:-[a-z])?)"
_BETWEEN_NAMES = r"[,;&]|\s(?:and|und|y)\s"
_END_OF_FIRST_NAME = (
    rf"{_BETWEEN_NAMES}|[(\[:]|[0-9]{{4}}|\bet al|(?<=[^\W\d_]{{3}})\.\s"
    # After the initials of "Mill AB. Kettles and…", but not of "Ann B. Mill, …".
    r"|(?:(?<=[a-z] [A-Z])|(?<=[a-z] [A-Z]{2}))\.\s"
    r"(?!(?:[A-Z]\.\s?)*[^\W\d_][\w'’‐-]+(?:[,.]| and | \())"
)
_END_OF_NAMES = rf"{_DATE}|[:“\"]|(?<=[^\W\d_]{{3}})\.\s"
_BEFORE_OWN_DATE = r"(?:\(|[.,] )\Z"
_SMALL_WORDS = {*NOT_NAMES, *PARTICLES, "for", "on", "in"}
_REPEATED_NAMES = r"[—_–-]{2,}"
_SAME_SPELLING = 82
_SHORTEST_MISSPELT = 5
_MOST_GROUPS = 300  # of one year, that an abbreviation is compared with


def _names(written: str) -> list[str]:
    """Without initials and particles, unless the name is nothing else, as "Le" and "WHO" are."""
    mended = re.sub(r"\s?[´¨ˇ˜¸]\s?|['’]", "", written)
    words = words_in(re.sub(r"(?<![\w-])[A-Z]{1,2}(?![\w-])", " ", mended))
    return [word for word in words if len(word) > 1 and word not in _SMALL_WORDS] or words_in(
        mended
    )


def plain_year(written: str) -> str:
    return written if written[0].isdigit() else _NO_YEAR


class Byline(NamedTuple):
    """What a reference says of its authors."""

    first: list[str]  # the words of its first author's name
    everyone: str
    size: int  # 3 for three or more

    @classmethod
    def of(cls, work: Work) -> "Byline":
        if not work.text:
            first = re.sub(r",.*", "", work.authors[0]) if work.authors else work.title
            return cls(_names(first), "; ".join(work.authors), min(len(work.authors), 3))
        text = work.text.lstrip('*_[“" ')
        everyone = re.split(_END_OF_NAMES, text, maxsplit=1)[0]
        people = [
            part for part in re.split(_BETWEEN_NAMES, everyone) if re.search("[a-z]{2}", part)
        ]
        first = re.split(_END_OF_FIRST_NAME, text, maxsplit=1)[0]
        return cls(_names(first), everyone, 3 if "et al" in everyone else min(len(people), 3))


def _years_of(work: Work) -> list[str]:
    """Styles that cite by author put the year first. In others it may stand anywhere."""
    if not work.text:
        return [str(work.year or _NO_YEAR)]
    text = re.sub(r"https?://\S+|\b10\.[0-9]{4}\S+|(?i:accessed|retrieved)\b.{0,30}", "", work.text)
    dates = list(re.finditer(rf"{_DATE}|(?<=[0-9]{{4}}/){YEAR}", text))
    own = next((date for date in dates if re.search(_BEFORE_OWN_DATE, text[: date.start()])), None)
    if own and not re.search(r"(?:\b[a-z]{4,}\b.*?){2}", text[: own.start()][-80:]):
        dates = [date for date in dates if 0 <= date.start() - own.start() < 12]  # as in 1859/2003
    return [plain_year(date[0]) for date in dates] or [_NO_YEAR]


class Candidate:
    """A reference that may be cited. Its work is read only if a citation has its year."""

    def __init__(
        self,
        source: Callable[[CitationContext], Source],
        work: Callable[[], Work],
        date: str | None = None,
    ) -> None:
        self.source = source
        self._work = work
        self._date = date
        self.previous: Candidate | None = None  # in its list

    @cached_property
    def years(self) -> list[str]:
        if self._date is None:
            return _years_of(self._work())
        return re.findall(YEAR, self._date)[:1] or [_NO_YEAR]

    @cached_property
    def byline(self) -> Byline:
        holder = self
        while holder.previous and re.match(_REPEATED_NAMES, holder._work().text):
            holder = holder.previous
        return Byline.of(holder._work())

    def is_abbreviated_as(self, letters: str) -> bool:
        work = self._work()
        initials = "".join(word[0] for word in _names(re.sub(r"[(\[].*", "", self.byline.everyone)))
        return initials == letters.lower() or bool(
            re.search(rf"\b{letters}\b", f"{work.text} {self.byline.everyone}")
        )


class _OfOneYear:
    def __init__(self) -> None:
        self.every: list[Candidate] = []

    @cached_property
    def by_name(self) -> dict[str, list[Candidate]]:
        """A group's name is not cited by a word from its middle."""
        index: dict[str, list[Candidate]] = {}
        for one in self.every:
            first = one.byline.first
            for name in dict.fromkeys([*first[:1], *first[-1:], "".join(first)]):
                index.setdefault(name, []).append(one)
        return index

    @cached_property
    def _long_names(self) -> list[str]:
        return [name for name in self.by_name if len(name) >= _SHORTEST_MISSPELT]

    def _spelt_like(self, name: str) -> list[Candidate]:
        """Mueller is Müller, and a PDF may lose a letter that has an accent."""
        if len(name) < _SHORTEST_MISSPELT or not self._long_names:
            return self.by_name.get(name, [])
        from rapidfuzz import fuzz, process

        near = process.extract(
            name, self._long_names, scorer=fuzz.ratio, score_cutoff=_SAME_SPELLING
        )
        return [one for spelling, _, _ in near for one in self.by_name[spelling]]

    def with_first_author(self, written: str) -> list[Candidate]:
        if not (ours := _names(written)):
            return []
        named = (one for name in (ours[0], ours[-1]) for one in self.by_name.get(name, ()))
        if same := [one for one in named if set(ours) <= set(one.byline.first)]:
            return same
        if re.fullmatch(r"[A-Z]{2,10}", written):
            return [one for one in self.every[:_MOST_GROUPS] if one.is_abbreviated_as(written)]
        return self._spelt_like("".join(ours)) if written[0].isupper() else []


class Candidates:
    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self._by_year: defaultdict[str, _OfOneYear] = defaultdict(_OfOneYear)
        for candidate in candidates:
            for year in dict.fromkeys(year[:4] for year in candidate.years):
                self._by_year[year].every.append(candidate)

    def years_of(self, byline: str) -> list[str]:
        """In which its first author has a reference."""
        name = "".join(_names(re.split(_BETWEEN_NAMES, re.sub(ET_AL, "", byline))[0]))
        return sorted(year for year, own in self._by_year.items() if name in own.by_name)

    def fitting(self, byline: str, year: str) -> list[Candidate]:
        """The best. The other authors, and the letter after the year, only choose among several."""
        year = plain_year(year)
        first, *others = filter(str.strip, re.split(_BETWEEN_NAMES, re.sub(ET_AL, "", byline)))
        count = 3 if re.search(ET_AL, byline) else min(1 + len(others), 3)
        names = {word for other in others for word in _names(other)}

        def fit(one: Candidate) -> tuple[bool, int, bool, bool, bool]:
            return (
                year in one.years,
                len(names.intersection(words_in(one.byline.everyone))),
                count == one.byline.size,
                one.byline.first[:1] == _names(first)[:1],
                one.years[0][:4] == year[:4],
            )

        fits = {one: fit(one) for one in self._by_year[year[:4]].with_first_author(first.strip())}
        best = max(fits.values(), default=None)
        return [one for one in fits if fits[one] == best]

"""Whether two descriptions are of one work. In doubt, they are."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from brenner_lint.phrases import listed, one_line, quoted
from brenner_lint.prose.html import unescaped
from brenner_lint.sources.identifiers import DOI_PREFIX
from brenner_lint.sources.source import Work

_FEWEST_TITLE_WORDS = 4
_SAME_TITLE = 88
_SAME_NAME = 80
_NOT_NAMES = {"and", "et", "al", "others", "the", "of", "van", "von", "de", "der", "la", "jr"}
_GROUP = (
    r"(?i)group|consortium|collaborat|committee|team|investigators|network|organi[sz]ation|society"
)

_IDENTIFIER = (
    rf"(?i)(?:URL:\s*)?(?:https?://|www\.|doi:\s*|\b{DOI_PREFIX}/|\b(?:pmc?id|arxiv):?\s*)\S+"
)
_YEAR = r"(?<![0-9.:/–-])(?:1[5-9]|20)[0-9]{2}(?![0-9–-])"
_NAMES_WITH_INITIALS = r"(?:[^\W\d][\w'’ -]{1,40}(?<! and) [A-Z]{1,3}(?:, |(?=\.)))++(?:et al)?\. "
_BEFORE_A_YEAR = r"[^()\"“]{3,400}?[( ](?:1[5-9]|20)[0-9]{2}[a-z]?\)?[.:,] "
_END_OF_PART = r"(?<![ .-][A-Z])(?<!^[A-Z])[.?!][\"”*_]*(?:\s+|$)|[\"“”]"
_VENUE = (
    r"(?i)journal|proceedings|annals|transactions|press\b"
    r"|retrieved|accessed|available|this article|\d[:(]\d"
)


def _words(text: str) -> list[str]:
    """Without markup, case or accents."""
    plain = re.sub(r"</?[A-Za-z][^<>]*>|[{}]", "", unescaped(text))
    letters = unicodedata.normalize("NFKD", plain.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _main_title(title: str) -> str:
    return "".join(_words(re.split(r"[:.?] | [-–—] |—", title)[0]))


def is_same_title(one: str, other: str) -> bool:
    short, long = sorted(("".join(_words(title)) for title in (one, other)), key=len)
    return (
        short in long
        or fuzz.ratio(short, long) >= _SAME_TITLE
        or fuzz.ratio(_main_title(one), _main_title(other)) >= _SAME_TITLE
    )


def _names(authors: Sequence[str]) -> set[str]:
    words = (word for author in authors for word in _words(author))
    return {word for word in words if len(word) > 1 and word not in _NOT_NAMES}


def share_an_author(some: Sequence[str], others: Sequence[str]) -> bool | None:
    """None where there is no telling: no names, or names in different scripts."""
    ours, theirs = _names(some[:50]), _names(others)
    if not (any(map(str.isascii, ours)) and any(map(str.isascii, theirs))):
        return True if ours & theirs else None
    return any(fuzz.ratio(one, other) >= _SAME_NAME for one in ours for other in theirs)


def _reads_as_names(part: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_]+", part) if word not in _NOT_NAMES]
    is_listed = bool(re.search(r",|&| and |et al|\b[A-Z]\b", part)) or 2 <= len(words) <= 3
    longest = max(len(name.split()) for name in re.split(r"[,;&]| and ", part))
    return (
        is_listed and longest <= 6 and sum(word[0].isupper() for word in words) > 0.8 * len(words)
    )


def _holds_title(text: str, title: str) -> bool:
    """`title` is its letters and digits, run together."""
    is_long_enough = len(text) >= len(title) > 0
    return is_long_enough and fuzz.partial_ratio(title, "".join(_words(text))) >= _SAME_TITLE


def _parts_of(entry: str, real: Work) -> Work:
    """The likely title, authors and year in an entry of a reference list."""
    text = re.sub(_IDENTIFIER, "", one_line(entry)[:5000])
    leads = (re.match(form, text) for form in (_NAMES_WITH_INITIALS, _BEFORE_A_YEAR))
    openings = [*(lead[0] for lead in leads if lead), re.split(_END_OF_PART, text)[0]]
    byline = max(filter(_reads_as_names, openings), key=len, default="")
    own_title = "".join(_words(real.title))
    if _holds_title(byline, own_title):
        byline = ""  # a title with capitals stood first
    parts = (part.strip(" ,*_[]") for part in re.split(_END_OF_PART, text[len(byline) :]))
    title = next((part for part in parts if re.search(r"[^\W\d]{2}", part)), "")
    is_abbreviated = all(word[0].isupper() and len(word) < 8 for word in title.split())
    if _holds_title(text, own_title):
        title = real.title
    elif is_abbreviated or re.search(_VENUE, title):
        title = ""
    published = re.sub(r"(?i)(?:accessed|retrieved).*", "", text.replace(title, ""))
    years = [int(year) for year in re.findall(_YEAR, published)]
    year = min(years, key=lambda year: abs(year - (real.year or 0)), default=None)
    return Work(title, [byline] if byline else [], year)


def described(work: Work) -> str:
    authors = listed(list(work.authors), most=3) if work.authors else ""
    byline = ", ".join(filter(None, [authors, str(work.year or "")]))
    return quoted(work.title, 200) + (f" ({one_line(byline)})" if byline else "")


class Discrepancy(NamedTuple):
    is_another_work: bool
    what: str  # of the real work, such as "the year 2009, not 2020"


def difference(given: Work, real: Work) -> Discrepancy | None:
    if given.text:
        given = _parts_of(given.text, real)
    is_title = len(_words(given.title)) >= _FEWEST_TITLE_WORDS
    is_translated = real.title.startswith("[")  # as PubMed marks its own translations
    if is_title and real.title and not is_translated and not is_same_title(given.title, real.title):
        is_another = share_an_author(given.authors, real.authors) is False
        return Discrepancy(is_another, f"the title {quoted(real.title, 200)}")
    ours, theirs = given.authors[:1], real.authors[:1]
    # Registries and authors disagree on whether a group, or its first member, comes first.
    if share_an_author(ours, theirs) is False and not re.search(_GROUP, ours[0] + theirs[0]):
        return Discrepancy(False, f"the first author {quoted(theirs[0])}")
    if given.year and real.year and abs(given.year - real.year) > 1:
        return Discrepancy(False, f"the year {real.year}, not {given.year}")
    return None

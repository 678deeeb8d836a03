"""Whether two descriptions are of one work. In doubt, they are."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from brenner_lint.phrases import listed, one_line, quoted
from brenner_lint.prose.reference_words import YEAR
from brenner_lint.sources.authors import (
    in_byline,
    people_among,
    share_an_author,
    strangers,
    wrong_authors,
)
from brenner_lint.sources.identifiers import DOI_PREFIX
from brenner_lint.sources.names import NOT_NAMES, words_in
from brenner_lint.sources.source import Fault, Work

_FEWEST_TITLE_WORDS = 4
_SAME_TITLE = 88

_IDENTIFIER = (
    rf"(?i)(?:URL:\s*)?(?:https?://|www\.|doi:\s*|\b{DOI_PREFIX}/|\b(?:pmc?id|arxiv):?\s*)\S+"
)
_NO_TITLE = r"(?i)\[|(?:untitled|no title|n/a)?\W*\Z"  # PubMed brackets its own translation
_GREEK = r"\b(?:alpha|beta|gamma|delta|epsilon|kappa|lambda|sigma|omega)"
_YEAR = rf"(?<![0-9.:/–-]){YEAR}(?![0-9–-])"
_NAMES_WITH_INITIALS = r"(?:[^\W\d][\w'’ -]{1,40}(?<! and) [A-Z]{1,3}(?:, |(?=\.)))++(?:et al)?\. "
_BEFORE_A_YEAR = rf"[^()\"“]{{3,400}}?[( ]{YEAR}[a-z]?\)?[.:,] "
_END_OF_PART = r"(?<![ .-][A-Z])(?<!^[A-Z])[.?!][\"”*_]*(?:\s+|$)|[\"“”]"
_VENUE = (
    r"(?i)journal|proceedings|annals|transactions|press\b"
    r"|retrieved|accessed|available|this article|\d[:(]\d"
)


def main_title(title: str) -> str:
    return "".join(words_in(re.split(r"[:.?] | [-–—] |—", title)[0]))


def is_same_title(one: str, other: str) -> bool:
    short, long = sorted(("".join(words_in(title)) for title in (one, other)), key=len)
    return (
        short in long
        or fuzz.ratio(short, long) >= _SAME_TITLE
        or fuzz.ratio(main_title(one), main_title(other)) >= _SAME_TITLE
    )


def reads_as_names(part: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d_]+", part) if word not in NOT_NAMES]
    is_listed = bool(re.search(r",|&| and |et al|\b[A-Z]\b", part)) or 2 <= len(words) <= 3
    longest = max(len(name.split()) for name in re.split(r"[,;&]| and ", part))
    return (
        is_listed and longest <= 6 and sum(word[0].isupper() for word in words) > 0.8 * len(words)
    )


def _holds_title(text: str, title: str) -> bool:
    """`title` is its letters and digits, run together."""
    is_long_enough = len(text) >= len(title) > 0
    return is_long_enough and fuzz.partial_ratio(title, "".join(words_in(text))) >= _SAME_TITLE


def parts_of(entry: str, real: Work) -> Work:
    """The likely title, authors and year in an entry of a reference list."""
    text = re.sub(_IDENTIFIER, "", one_line(entry)[:5000])
    leads = (re.match(form, text) for form in (_NAMES_WITH_INITIALS, _BEFORE_A_YEAR))
    openings = [*(lead[0] for lead in leads if lead), re.split(_END_OF_PART, text)[0]]
    byline = max(filter(reads_as_names, openings), key=len, default="")
    own_title = "".join(words_in(real.title))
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
    return Work(title, in_byline(byline), year)


def has_title(work: Work) -> bool:
    """Some styles give only names, a journal's short name and numbers."""
    words = re.findall(r"\b[^\W\d_]{2,}\b", work.text)
    is_wordy = sum(word.islower() and word not in NOT_NAMES for word in words) > 1
    runs = re.findall(r"\b(?:[^\W\d_]{2,30}[ -]){3,30}[^\W\d_]{2,}", work.text)
    return not work.text or is_wordy or any(not re.search(_VENUE, run) for run in runs)


def described(work: Work) -> str:
    authors = listed(list(work.authors), most=3) if work.authors else ""
    byline = ", ".join(filter(None, [authors, str(work.year or "")]))
    return quoted(work.title, 200) + (f" ({one_line(byline)})" if byline else "")


class Discrepancy(NamedTuple):
    fault: Fault
    what: str  # of the real work, such as "the year 2009, not 2020"


def _latin_words(title: str) -> list[str]:
    """Without formulas and Greek letters, which each registry spells in its own way."""
    words = words_in(re.sub(rf"\\[A-Za-z]+|(?i:{_GREEK})", " ", title))
    return [word for word in words if len(word) > 2 and word.isascii() and word.isalpha()]


def _is_latin(title: str) -> bool:
    letters = "".join(words_in(title))
    return 2 * sum(map(str.isascii, letters)) >= len(letters)


def _fits_title(title: str, real: Work) -> bool:
    is_title = len(words_in(title)) >= _FEWEST_TITLE_WORDS
    if not is_title or re.match(_NO_TITLE, real.title):
        return True
    known = (real.title, *real.other_titles)
    ours, theirs = _latin_words(title), list(map(_latin_words, known))
    is_respelt = len(ours) > 1 and ours in theirs
    return is_respelt or any(is_same_title(title, one) for one in known)


def without_authors(wrong: Sequence[str]) -> str:
    return f"no author {listed([quoted(name) for name in wrong], 'or', 4)}"


def difference(given: Work, real: Work, *, is_preprint: bool = False) -> Discrepancy | None:
    if given.text:
        titles = (real.title, *real.other_titles)
        held = (title for title in titles if _holds_title(given.text, "".join(words_in(title))))
        given = parts_of(given.text, real._replace(title=next(held, real.title)))
    fits_title = _fits_title(given.title, real)
    if not fits_title and share_an_author(given.authors, real.authors) is False:
        return Discrepancy(Fault.WORK, "")
    if wrong := wrong_authors(given.authors, real):
        return Discrepancy(Fault.AUTHORS, without_authors(wrong))
    is_translated = _is_latin(given.title) != _is_latin(real.title)
    if not fits_title and not is_translated:
        return Discrepancy(Fault.DETAILS, f"the title {quoted(real.title, 200)}")
    ours, theirs = given.authors[:1], real.authors[:1]
    # Registries and authors disagree on whether a group, or its first member, comes first.
    is_other = share_an_author(ours, theirs) is False and people_among(theirs)
    if is_other and strangers(ours, real._replace(authors=theirs)):
        return Discrepancy(Fault.DETAILS, f"the first author {quoted(theirs[0])}")
    if not (given.year and real.year) or (is_preprint and given.year > real.year):
        return None  # a preprint's identifier often stands in the entry of the later paper
    if all(abs(given.year - year) > 1 for year in (real.year, *real.other_years)):
        return Discrepancy(Fault.DETAILS, f"the year {real.year}, not {given.year}")
    return None

"""Whether the authors that a reference gives are a work's. In doubt, they are."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from rapidfuzz import fuzz

from brenner_lint.sources.names import NOT_NAMES, words_in
from brenner_lint.sources.source import Work

GROUP = re.compile(
    r"(?i)group|consortium|collaborat|committee|team\b|investigators|network|organi[sz]ation"
    r"|society|institut|association|council|agency|project|initiative|universit|cent(?:er|re)s?\b"
)
# A registry's stand-in, or a name that it has decoded wrongly.
_NO_NAME = r"(?i:\A\W*(?:anon(?:ymous)?|unknown|unav|N/A|&NA)\W*\Z)|[ÃÂÅÄ][\x80-\xbf]|[\ufffd?]"
_SAME_NAME = 80
_MOST_COMPARED = 50
_CUT_AT = (10, 25)  # PubMed once listed no more than these
_WHOLE_LISTS_SINCE = 2015
_LONGEST_LIST = 100  # in the lock, and in OpenAlex's answers
_INITIALS = r"\b[A-Z]{1,3}\b(?![^\W\d])"


def _names(*authors: str) -> list[str]:
    words = (word for author in authors for word in words_in(author))
    return [word for word in words if len(word) > 1 and word not in NOT_NAMES]


def _any_alike(some: Sequence[str], others: Sequence[str]) -> bool:
    return any(fuzz.ratio(one, other) >= _SAME_NAME for one in some for other in others)


def share_an_author(some: Sequence[str], others: Sequence[str]) -> bool | None:
    """None where there is no telling: no names, or names in different scripts."""
    ours, theirs = _names(*some[:_MOST_COMPARED]), _names(*others)
    if not (any(map(str.isascii, ours)) and any(map(str.isascii, theirs))):
        return True if set(ours) & set(theirs) else None
    return _any_alike(ours, theirs)


def _is_person(written: str, family: str, given: str) -> bool:
    ours, theirs = _names(written), _names(family)
    joined = "".join(words_in(family))
    if _any_alike(ours, [*theirs, joined]) or (len(joined) > 4 and joined in "".join(ours)):
        return True
    # One of the two has the parts of the name the wrong way round, or splits it elsewhere.
    own = _names(re.sub(_INITIALS, "", written.partition(",")[0]))[-1:]
    initials = {word[0] for word in words_in(written) if word not in own}
    rest = {word[0] for word in words_in(f"{given} {family}") if word not in own}
    return _any_alike(own, _names(given)) and (not initials or bool(initials & rest))


def people_among(authors: Sequence[str]) -> list[str]:
    """Those whose names can be compared."""
    return [
        name
        for name in authors[:_LONGEST_LIST]
        if not GROUP.search(name) and not re.search(_NO_NAME, name)
        if any(map(str.isascii, _names(name)))
    ]


def strangers(given: Sequence[str], real: Work) -> list[str]:
    """The people that a reference gives, and the registry does not."""
    people = list(zip_longest(real.authors, real.given_names[: len(real.authors)], fillvalue=""))
    return [
        name
        for name in people_among(given)[:_MOST_COMPARED]
        if not any(_is_person(name, *person) for person in people)
    ]


def wrong_authors(given: Sequence[str], real: Work) -> list[str]:
    """One stranger may be a slip or a changed name, and a group or a cut list may hide any."""
    listed = len(real.authors)
    is_cut = listed >= _LONGEST_LIST or (listed in _CUT_AT and len(given) > listed)
    # Some publishers long gave Crossref only the first author.
    is_old = real.year is not None and real.year < _WHOLE_LISTS_SINCE
    is_cut |= listed == 1 and is_old and not strangers(given[:1], real)
    if not listed or is_cut or len(people_among(real.authors)) < listed:
        return []
    wrong = strangers(given, real)
    return wrong if len(wrong) > 1 else []


def in_byline(byline: str) -> list[str]:
    """Each author of a typed reference."""
    people: list[str] = []
    plain = re.sub(
        r"(?i)\bet\.? al\b|\((?:n\.d\.|eds?\.?)\)|\beditors?\b|\d+[a-z]?|[()*_\"“]", "", byline
    )
    for piece in filter(str.strip, re.split(r"[,;&]|\band\b", plain)):
        names = _names(
            piece if piece.isupper() and len(piece) > 6 else re.sub(_INITIALS, "", piece)
        )
        follows_family = bool(people) and not re.search(rf",|{_INITIALS}", people[-1])
        if people and (not names or (follows_family and len(_names(people[-1])) == 1)):
            people[-1] += f", {piece.strip()}" if words_in(piece) else ""
        elif names:
            people.append(piece.strip(" ."))
    return people

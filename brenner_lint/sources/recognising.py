"""Whether a search brought the work that a reference describes. In doubt, it did not."""

import re
from enum import IntEnum, auto
from itertools import combinations
from typing import NamedTuple

from rapidfuzz import fuzz

from brenner_lint.sources import authors
from brenner_lint.sources.descriptions import main_title, parts_of
from brenner_lint.sources.lock import MARKED_TITLE
from brenner_lint.sources.names import words_in
from brenner_lint.sources.source import Work

_SAME_TITLE = 92
_NEAR_TITLE = 70
_WITHOUT_SUBTITLE = 93  # ranks below the whole title
_FEWEST_WORDS = 4  # with fewer, two works may share a title by chance
_SAME_WORD = 80
_SHORTEST_MAIN_TITLE = 16  # letters
_SMALL_WORDS = {"a", "an", "the", "of", "in", "on", "for", "to", "and", "with", "by", "via", "s"}
_MOST_BREAKS = 80
_BREAK = re.compile(r"""[.,:;?!()\[\]"“”*_]+(?:\s+|\Z)|\s+["“*_(]+|\A["“*_]*|\Z""")
_OF_A_WORK = (
    r"(?i)\A\W*(?:author |publisher )?(?:errat|corri?gend|correction|retraction|addendum|repl[yi]"
    r"|response to|comments? on|discussion of|(?:book )?review (?:of|for)|re:|supplement)"
)
_NUMBERS = r"[0-9]+|i{1,3}|iv|vi{0,3}"


class Likeness(IntEnum):
    NONE = auto()
    NEAR_TITLE = auto()
    OTHER_AUTHORS = auto()
    TITLE_ALONE = auto()  # and the year: there are no people to compare
    MOST_AUTHORS = auto()
    SAME = auto()


class Judgement(NamedTuple):
    """The better of two is the greater."""

    likeness: Likeness
    title_score: float
    nearness_in_years: int


def _has_other_words(words: list[str], others: list[str]) -> bool:
    """A word may be misspelt. But women are not men, and part II is not part I."""
    return any(
        re.fullmatch(_NUMBERS, word)
        or all(fuzz.ratio(word, other) <= _SAME_WORD for other in others)
        for word in set(words) - set(others) - _SMALL_WORDS
    )


def _is_main_title(letters: str, title: str) -> bool:
    return len(letters) >= _SHORTEST_MAIN_TITLE and letters == main_title(title)


def _title_score(ours: str, theirs: str) -> float:
    our_words, their_words = words_in(ours), words_in(theirs)
    one, other = "".join(our_words), "".join(their_words)
    score = fuzz.ratio(one, other) if one and other else 0
    is_another = bool(re.match(_OF_A_WORK, theirs)) != bool(re.match(_OF_A_WORK, ours))
    if _is_main_title(one, theirs) or _is_main_title(other, ours):
        score = max(score, _WITHOUT_SUBTITLE)
    elif _SAME_TITLE <= score < 100:
        is_another |= _has_other_words(our_words, their_words)
        is_another |= _has_other_words(their_words, our_words)
    return min(score, _SAME_TITLE - 1) if is_another else score


def as_read_beside(reference: Work, title: str) -> Work:
    """A typed reference, cut where its words are most like a title."""
    if not (text := reference.text[:2000]):
        return reference
    breaks = [found.span() for found in _BREAK.finditer(text)][-_MOST_BREAKS:]
    letters = "".join(words_in(title))
    stretches = (
        (start, end)
        for (_, start), (end, _) in combinations(breaks, 2)
        if len(title) / 4 < end - start < 2 * len(title)
    )
    start, end = max(
        stretches,
        key=lambda span: fuzz.ratio(letters, re.sub(r"[\W_]+", "", text[slice(*span)].casefold())),
        default=(0, 0),
    )
    guess = parts_of(text, Work(title))
    people = authors.in_byline(text[:start]) or guess.authors
    return reference._replace(title=text[start:end], authors=people, year=guess.year)


def judge(reference: Work, found: Work) -> Judgement:
    titles = [re.sub(MARKED_TITLE, "", title) for title in (found.title, *found.other_titles)]
    readings = ((as_read_beside(reference, title), title) for title in titles)
    scored = ((_title_score(cited.title, title), cited) for cited, title in readings)
    score, cited = max(scored, key=lambda pair: pair[0])
    years_apart = abs(cited.year - found.year) if cited.year and found.year else 2
    people, wrong = authors.people_among(cited.authors), authors.strangers(cited.authors, found)
    is_distinct = len(words_in(cited.title)) >= _FEWEST_WORDS
    if score < _SAME_TITLE:
        likeness = Likeness.NEAR_TITLE if score >= _NEAR_TITLE else Likeness.NONE
    elif not people or not authors.people_among(found.authors):
        likeness = Likeness.TITLE_ALONE if is_distinct and years_apart < 2 else Likeness.NEAR_TITLE
    elif 2 * len(wrong) < len(people) or ((len(wrong), len(people)) == (1, 2) and years_apart < 2):
        likeness = Likeness.MOST_AUTHORS if len(wrong) > 1 else Likeness.SAME
    else:
        likeness = Likeness.OTHER_AUTHORS if is_distinct else Likeness.NEAR_TITLE
    return Judgement(likeness, score, -years_apart)

"""Finds the citations of a work that has a notice, and do not say so."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from brenner_lint.problem import Problem
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.source.cited import Citing, identifiers_of, standings
from brenner_lint.sources.lock import MARKED_TITLE

# Patients are withdrawn too, so that word counts only where it is said of a paper.
ADMISSION = (
    r"retract(?:ed|ion)|(?:since|later|now|paper|article|study|preprint)(?: was| been)? withdrawn"
    r"|withdrawn(?: (?:paper|article|study|preprint)\b|\W*\Z|:)|removed by (?:the|its) publisher"
)


def _admits(words: str, admission: str, titles: list[str]) -> bool:
    """A word of the work's own title, as in "clot retraction", admits nothing."""
    for title in titles:
        for pair in pairwise(re.findall(r"\w+", re.sub(MARKED_TITLE, "", title))):
            if re.search(admission, " ".join(pair), re.IGNORECASE):
                words = re.sub(r"(?i)\b" + r"\W+".join(pair), "", words)
    return bool(re.search(admission, words, re.IGNORECASE))


def noticed(
    verbs: Mapping[str, str], admission: str, document: Citing, repo: Repo
) -> Iterator[Problem]:
    for cited, (_, _, lines) in repo.once(standings, document):
        found = ((line, kind) for kind in verbs for line in lines if kind in line.notices)
        if (first := next(found, None)) is None:
            continue
        (line, kind), work = first, cited.source.work()
        name = next(iter(identifiers_of(cited) or sorted(line.names)))
        name = f"{cited.source.name}, found as {name}," if line.is_of_search else name
        date = f" ({line.notices[kind]})" if line.notices[kind] else ""
        description = f"{work.title} {work.text} {cited.source.remarks}"
        titles = [line.work.title or work.title for line in lines]
        for use in cited.uses:
            if not _admits(f"{use.words()} {description}", admission, titles):
                yield Problem(use.at.span, f"{name} {verbs[kind]}{date}")

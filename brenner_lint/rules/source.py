"""Whether a cited work exists, is the one described, and still stands. The lock says."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from brenner_lint.citations.works import CitedWork, cited_works
from brenner_lint.formats.document import QuotesSources
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import counter, rule
from brenner_lint.sources.identifiers import canonical, is_registered
from brenner_lint.sources.lock import CONCERN, RETRACTION, LockLine
from brenner_lint.sources.source import Work
from brenner_lint.tally import Tally

Citing = ProseDocument | QuotesSources


def _identifiers(cited: CitedWork) -> list[str]:
    return list(dict.fromkeys(map(canonical, filter(is_registered, cited.source.identifiers))))


def _locked(document: Citing, repo: Repo) -> Iterator[tuple[CitedWork, str, list[LockLine]]]:
    for cited in repo.once(cited_works, document) if repo.lock else ():
        for identifier in _identifiers(cited):
            if lines := repo.locked(identifier):
                yield cited, identifier, lines


def _real_work(identifier: str, repo: Repo) -> Work | None:
    if lines := repo.locked(identifier):
        return lines[0].work if lines[0].is_found else None
    return next((copy.work for copy in repo.copies(identifier) if copy.work), None)


class _Disagreement(NamedTuple):
    is_another_work: bool
    problem: Problem


def _disagreement(cited: CitedWork, repo: Repo) -> _Disagreement | None:
    real = {name: work for name in _identifiers(cited) if (work := _real_work(name, repo))}
    if not real:
        return None
    from brenner_lint.sources import descriptions as compare

    for (one, its), (other, theirs) in combinations(real.items(), 2):
        # A preprint is often published under a new title.
        has_preprint = "arxiv:" in one + other
        may_be_renamed = has_preprint and compare.share_an_author(its.authors, theirs.authors)
        is_same = compare.is_same_title(its.title, theirs.title) or other in repo.names_of(one)
        if not is_same and not may_be_renamed:
            first, second = compare.described(its), compare.described(theirs)
            message = f"{one} is {first}, but {other} is {second}"
            return _Disagreement(True, Problem(cited.described_at.span, message))
    # A preprint's details are not those of the paper, so any identifier that fits will do.
    differences = {
        name: compare.difference(cited.source.work(), work) for name, work in real.items()
    }
    name, discrepancy = next(iter(differences.items()))
    if discrepancy is None or None in differences.values():
        return None
    message = f"{name} has {discrepancy.what}"
    if discrepancy.is_another_work:
        message = f"{name} is another work: {compare.described(real[name])}"
    return _Disagreement(discrepancy.is_another_work, Problem(cited.described_at.span, message))


def _disagreements(document: Citing, repo: Repo) -> list[_Disagreement]:
    if not repo.lock and not repo.has_copies:
        return []
    works = repo.once(cited_works, document)
    described = (cited for cited in works if cited.source.work is not Work)
    return [disagreement for cited in described if (disagreement := _disagreement(cited, repo))]


def _noticed(
    kind: str, verb: str, admission: str, document: Citing, repo: Repo
) -> Iterator[Problem]:
    reported = set()
    for cited, identifier, lines in _locked(document, repo):
        dates = [line.notices[kind] for line in lines if kind in line.notices]
        if not dates or id(cited) in reported:
            continue
        reported.add(id(cited))
        work = cited.source.work()
        description = f"{work.title} {work.text} {cited.source.remarks}"
        message = f"{identifier} {verb} ({dates[0]})" if dates[0] else f"{identifier} {verb}"
        for use in cited.uses:
            if not re.search(admission, f"{use.words()} {description}", re.IGNORECASE):
                yield Problem(use.at.span, message)


def _unlocked(document: Citing, repo: Repo) -> Iterator[tuple[CitedWork, str]]:
    for cited in repo.once(cited_works, document):
        yield from ((cited, name) for name in _identifiers(cited) if not repo.locked(name))


@counter("source")
def count_unlocked(document: Citing, repo: Repo) -> Tally:
    unlocked = _unlocked(document, repo) if repo.lock else ()
    return Tally(unlocked={name: 1 for _, name in unlocked})


@rule("source/not-found", Severity.ERROR, "Look the work up, and copy its identifier from there.")
def not_found(document: Citing, repo: Repo) -> Iterator[Problem]:
    """The registry says that an identifier does not exist.

    ```diff
    # sources.lock
    +{"id": "doi:10.5555/crumb.2025.031", "status": "not-found", "checked": "2026-03-02"}
    ```
    """
    for cited, identifier, lines in _locked(document, repo):
        if not lines[0].is_found:
            yield Problem(
                cited.described_at.span, f"{identifier} does not exist, says its registry"
            )


@rule(
    "source/wrong-work", Severity.ERROR, "Find the work that was meant, and check that it exists."
)
def wrong_work(document: Citing, repo: Repo) -> Iterator[Problem]:
    """An identifier belongs to another work than the one that is described.

    The title, of four words or more, differs and no author is shared. Or two identifiers of one
    entry are different works. Without a line in the lock, a copy's `title` and `authors` stand in.

    ```diff
    # sources.lock
    +{"id": "doi:10.5555/crumb.2025.031", "status": "found", "title": "Tides", "authors": ["Ng"]}
    ```
    """
    return (
        disagreement.problem
        for disagreement in repo.once(_disagreements, document)
        if disagreement.is_another_work
    )


@rule("source/details", Severity.WARNING, "Copy the details from the work itself.")
def details(document: Citing, repo: Repo) -> Iterator[Problem]:
    """The title or the first author is not the work's, or the year is out by more than one.

    A subtitle, case, accents and markup make no difference.

    ```diff
    # sources.lock
    +{"id": "doi:10.5555/crumb.2025.031", "status": "found", "year": 2009}
    ```
    """
    return (
        disagreement.problem
        for disagreement in repo.once(_disagreements, document)
        if not disagreement.is_another_work
    )


@rule("source/retracted", Severity.ERROR, "Cite other evidence, or say that it was retracted.")
def retracted(document: Citing, repo: Repo) -> Iterator[Problem]:
    """A retracted work is cited, and the sentence, record or entry does not say so.

    ```diff
    # sources.lock
    +{"id": "doi:10.5555/crumb.2025.031", "status": "found", "notices": [{"type": "retraction"}]}
    ```
    """
    return _noticed(RETRACTION, "was retracted", "retract(?:ed|ion)", document, repo)


@rule(
    "source/concern", Severity.WARNING, "Read the notice, and mention it where you cite the work."
)
def concern(document: Citing, repo: Repo) -> Iterator[Problem]:
    """A cited work has an expression of concern, and the sentence, record or entry does not say so.

    ```diff
    # sources.lock
    +{"id": "doi:10.5555/rye", "status": "found", "notices": [{"type": "expression-of-concern"}]}
    # paper.qmd
    +Rye is quick (doi:10.5555/rye).
    ```
    """
    admission = r"expression\s+of\s+concern|retract(?:ed|ion)"
    return _noticed(CONCERN, "has an expression of concern", admission, document, repo)


@rule("source/unlocked", Severity.OFF, "Run `brenner-lint sources fetch`, and commit the lock.")
def unlocked(document: Citing, repo: Repo) -> Iterator[Problem]:
    """An identifier has no line in the lock, so nobody has looked it up.

    ```diff
    # .brenner-lint.yaml
    +rules: {source/unlocked: error}
    ```
    """
    for cited, identifier in _unlocked(document, repo):
        yield Problem(cited.described_at.span, f"{identifier} is not in sources.lock")

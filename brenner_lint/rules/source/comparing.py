"""Compares what a reference says of a work with what its registry does."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from brenner_lint.citations.works import CitedWork, cited_works
from brenner_lint.problem import Problem
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.source.cited import Citing, identifiers_of
from brenner_lint.sources.lock import LockLine
from brenner_lint.sources.source import Fault, Genre, Work


def _real_work(identifier: str, repo: Repo) -> Work | None:
    if lines := repo.locked(identifier):
        return lines[0].work if lines[0].is_found else None
    return next((copy.work for copy in repo.copies(identifier) if copy.work), None)


class _Disagreement(NamedTuple):
    fault: Fault
    problem: Problem


def _disagreement(cited: CitedWork, repo: Repo) -> _Disagreement | None:
    real = {name: work for name in identifiers_of(cited) if (work := _real_work(name, repo))}
    if not real:
        return None
    from brenner_lint.sources import descriptions as compare
    from brenner_lint.sources.authors import share_an_author

    for (one, its), (other, theirs) in combinations(real.items(), 2):
        # A preprint is often published under a new title.
        has_preprint = "arxiv:" in one + other
        may_be_renamed = has_preprint and share_an_author(its.authors, theirs.authors)
        is_same = compare.is_same_title(its.title, theirs.title) or other in repo.names_of(one)
        if not is_same and not may_be_renamed:
            first, second = compare.described(its), compare.described(theirs)
            message = f"{one} is {first}, but {other} is {second}"
            return _Disagreement(Fault.WORK, Problem(cited.described_at.span, message))
    # A preprint's details are not those of the paper, so any identifier that fits will do.
    differences = {
        name: compare.difference(cited.source.work(), work, is_preprint=name.startswith("arxiv:"))
        for name, work in real.items()
    }
    name, discrepancy = next(iter(differences.items()))
    if discrepancy is None or None in differences.values():
        return None
    message = f"{name} has {discrepancy.what}"
    if discrepancy.fault is Fault.WORK:
        message = f"{name} is another work: {compare.described(real[name])}"
    return _Disagreement(discrepancy.fault, Problem(cited.described_at.span, message))


def _disagreements(document: Citing, repo: Repo) -> list[_Disagreement]:
    if not repo.lock and not repo.has_copies:
        return []
    works = repo.once(cited_works, document)
    described = (cited for cited in works if cited.source.work is not Work)
    return [disagreement for cited in described if (disagreement := _disagreement(cited, repo))]


def with_fault(fault: Fault, document: Citing, repo: Repo) -> Iterator[Problem]:
    return (one.problem for one in repo.once(_disagreements, document) if one.fault is fault)


def wrong_authors_by_search(cited: CitedWork, line: LockLine) -> str | None:
    from brenner_lint.sources import authors, descriptions, recognising

    work = cited.source.work()
    if line.is_found:
        given = recognising.as_read_beside(work, line.work.title).authors
        wrong = authors.wrong_authors(given, line.work)
        found = descriptions.described(line.work)
        return f"{found} has {descriptions.without_authors(wrong)}" if wrong else None
    # The reviews of a book have its title.
    if work.genre is Genre.PAPER and line.fields.get("other_authors") and line.nearest:
        return (
            f"this title was found only under other authors: {descriptions.described(line.nearest)}"
        )
    return None

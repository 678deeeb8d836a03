"""Whether a cited work exists, is the one described, and still stands. The lock says."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations, pairwise
from typing import NamedTuple

from brenner_lint.citations.works import CitedWork, Lookup, Standing, cited_works, looked_up
from brenner_lint.formats.document import QuotesSources
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.phrases import listed
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import counter, rule
from brenner_lint.sources.identifiers import canonical, is_registered
from brenner_lint.sources.lock import CONCERN, MARKED_TITLE, TAKEN_BACK, LockLine
from brenner_lint.sources.source import Fault, Genre, Work
from brenner_lint.tally import Tally

Citing = ProseDocument | QuotesSources

# Patients are withdrawn too, so that word counts only where it is said of a paper.
_ADMISSION = (
    r"retract(?:ed|ion)|(?:since|later|now|paper|article|study|preprint)(?: was| been)? withdrawn"
    r"|withdrawn(?: (?:paper|article|study|preprint)\b|\W*\Z|:)|removed by (?:the|its) publisher"
)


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
    fault: Fault
    problem: Problem


def _disagreement(cited: CitedWork, repo: Repo) -> _Disagreement | None:
    real = {name: work for name in _identifiers(cited) if (work := _real_work(name, repo))}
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


def _with_fault(fault: Fault, document: Citing, repo: Repo) -> Iterator[Problem]:
    return (one.problem for one in repo.once(_disagreements, document) if one.fault is fault)


def _standings(document: Citing, repo: Repo) -> list[tuple[CitedWork, Standing]]:
    every = ((cited, looked_up(cited.source, repo)) for cited in repo.once(cited_works, document))
    return [(cited, standing) for cited, standing in every if standing]


def _searched(document: Citing, repo: Repo) -> Iterator[tuple[CitedWork, LockLine]]:
    for cited, standing in repo.once(_standings, document):
        yield from ((cited, line) for line in standing.lines if line.is_of_search)


def _admits(words: str, admission: str, titles: list[str]) -> bool:
    """A word of the work's own title, as in "clot retraction", admits nothing."""
    for title in titles:
        for pair in pairwise(re.findall(r"\w+", re.sub(MARKED_TITLE, "", title))):
            if re.search(admission, " ".join(pair), re.IGNORECASE):
                words = re.sub(r"(?i)\b" + r"\W+".join(pair), "", words)
    return bool(re.search(admission, words, re.IGNORECASE))


def _noticed(
    verbs: Mapping[str, str], admission: str, document: Citing, repo: Repo
) -> Iterator[Problem]:
    for cited, (_, _, lines) in repo.once(_standings, document):
        noticed = ((line, kind) for kind in verbs for line in lines if kind in line.notices)
        if (first := next(noticed, None)) is None:
            continue
        (line, kind), work = first, cited.source.work()
        name = next(iter(_identifiers(cited) or sorted(line.names)))
        name = f"{cited.source.name}, found as {name}," if line.is_of_search else name
        date = f" ({line.notices[kind]})" if line.notices[kind] else ""
        description = f"{work.title} {work.text} {cited.source.remarks}"
        titles = [line.work.title or work.title for line in lines]
        for use in cited.uses:
            if not _admits(f"{use.words()} {description}", admission, titles):
                yield Problem(use.at.span, f"{name} {verbs[kind]}{date}")


@counter("source")
def count_works(document: Citing, repo: Repo) -> Tally:
    tally = Tally()
    for _, (name, lookup, _) in repo.once(_standings, document):
        tally.works[f"{lookup.value} {name}"] = 1
        if repo.lock and lookup is Lookup.NOT_LOOKED_UP:
            tally.unlocked[name] = 1
    return tally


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
    return _with_fault(Fault.WORK, document, repo)


def _wrong_authors_by_search(cited: CitedWork, line: LockLine) -> str | None:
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


@rule("source/wrong-authors", Severity.WARNING, "Copy the authors from the work itself.")
def wrong_authors(document: Citing, repo: Repo) -> Iterator[Problem]:
    """Two or more of the authors are not the work's, or its title was found only under others.

    Accents, particles, initials, swapped parts of a name and groups make no difference.

    ```diff
    # sources.lock
    +{"id": "doi:10.5555/rye", "status": "found", "title": "Young rye", "authors": ["Ng"]}
    # note.qmd
    +---
    +references: [{id: rye, DOI: 10.5555/rye, author: [{family: Mill}, {family: Roe}]}]
    +---
    +Rye is quick [@rye].
    ```
    """
    yield from _with_fault(Fault.AUTHORS, document, repo)
    for cited, line in _searched(document, repo):
        if message := _wrong_authors_by_search(cited, line):
            yield Problem(cited.described_at.span, message)


@rule(
    "source/unconfirmed",
    Severity.WARNING,
    "Find the work yourself. If it exists, give its DOI or a link, or file a copy. "
    "The services lack about one true reference in twenty.",
)
def unconfirmed(document: Citing, repo: Repo) -> Iterator[Problem]:
    """No service knows an article, a conference paper or a typed reference.

    It is silent on books, theses, reports, software and web pages, and on a reference that has an
    ISBN, a link or a copy. It is also silent on one that gives no title, as in physics.

    ```diff
    # sources.lock
    +{"id": "reference:19744b87b4aa15e06412", "status": "not-found", "asked": ["Crossref", "DBLP"]}
    # note.qmd
    +---
    +references: [{id: rye, type: article-journal, title: Young rye}]
    +---
    +Rye is quick [@rye].
    ```
    """
    for cited, line in _searched(document, repo):
        source = cited.source
        if line.is_found or line.fields.get("other_authors") or source.work().genre != Genre.PAPER:
            continue
        has_link = any(re.match(r"(?i)https?://|www\.", name) for name in source.identifiers)
        if has_link or repo.copies_of(source, document.file):
            continue
        from brenner_lint.sources.descriptions import described, has_title

        if has_title(source.work()):
            asked = listed(line.fields.get("asked") or ["the services"], "or", most=9)
            near = f"; the nearest is {described(line.nearest)}" if line.nearest else ""
            yield Problem(cited.described_at.span, f"{source.name} was not found in {asked}{near}")


@rule("source/details", Severity.WARNING, "Copy the details from the work itself.")
def details(document: Citing, repo: Repo) -> Iterator[Problem]:
    """The title or the first author is not the work's, or the year is out by more than one.

    A subtitle, case, accents and markup make no difference.

    ```diff
    # sources.lock
    +{"id": "doi:10.5555/crumb.2025.031", "status": "found", "year": 2009}
    ```
    """
    return _with_fault(Fault.DETAILS, document, repo)


@rule("source/retracted", Severity.ERROR, "Cite other evidence, or say that it was retracted.")
def retracted(document: Citing, repo: Repo) -> Iterator[Problem]:
    """A retracted work is cited, and the sentence, record or entry does not say so.

    A withdrawal or a removal counts too, and so does a registry's title that starts `RETRACTED:`.

    ```diff
    # sources.lock
    +{"id": "doi:10.5555/crumb.2025.031", "status": "found", "notices": [{"type": "retraction"}]}
    ```
    """
    verbs = {kind: f"was {verb}" for kind, verb in TAKEN_BACK.items()}
    return _noticed(verbs, _ADMISSION, document, repo)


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
    admission = rf"expression\s+of\s+concern|{_ADMISSION}"
    return _noticed({CONCERN: "has an expression of concern"}, admission, document, repo)


@rule("source/unlocked", Severity.OFF, "Run `brenner-lint sources fetch`, and commit the lock.")
def unlocked(document: Citing, repo: Repo) -> Iterator[Problem]:
    """An identifier, or a reference without one, has no line in the lock: nobody looked it up.

    ```diff
    # .brenner-lint.yaml
    +rules: {source/unlocked: error}
    ```
    """
    for cited, standing in repo.once(_standings, document):
        lacking = [name for name in _identifiers(cited) if not repo.locked(name)]
        for name in lacking or ([] if standing.lines else [cited.source.name]):
            yield Problem(cited.described_at.span, f"{name} is not in sources.lock")

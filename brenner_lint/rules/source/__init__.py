"""Whether a cited work exists, is the one described, and still stands. The lock says."""

import re
from collections.abc import Iterator

from brenner_lint.citations.works import CitedWork, Lookup, cited_works
from brenner_lint.phrases import listed
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import counter, rule
from brenner_lint.rules.source.cited import Citing, identifiers_of, standings
from brenner_lint.rules.source.comparing import with_fault, wrong_authors_by_search
from brenner_lint.rules.source.notices import ADMISSION, noticed
from brenner_lint.sources.lock import CONCERN, TAKEN_BACK, LockLine
from brenner_lint.sources.source import Fault, Genre
from brenner_lint.tally import Tally


def _locked(document: Citing, repo: Repo) -> Iterator[tuple[CitedWork, str, list[LockLine]]]:
    for cited in repo.once(cited_works, document) if repo.lock else ():
        for identifier in identifiers_of(cited):
            if lines := repo.locked(identifier):
                yield cited, identifier, lines


def _searched(document: Citing, repo: Repo) -> Iterator[tuple[CitedWork, LockLine]]:
    for cited, standing in repo.once(standings, document) if repo.lock else ():
        yield from ((cited, line) for line in standing.lines if line.is_of_search)


@counter("source")
def count_works(document: Citing, repo: Repo) -> Tally:
    works = sorted(
        {(lookup.value, name) for _, (name, lookup, _) in repo.once(standings, document)}
    )
    unlocked = (name for lookup, name in works if lookup == Lookup.NOT_LOOKED_UP.value)
    return Tally(
        works=[f"{lookup} {name}" for lookup, name in works],
        unlocked=list(unlocked) if works and repo.lock else [],
    )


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
    return with_fault(Fault.WORK, document, repo)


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
    yield from with_fault(Fault.AUTHORS, document, repo)
    for cited, line in _searched(document, repo):
        if message := wrong_authors_by_search(cited, line):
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
    return with_fault(Fault.DETAILS, document, repo)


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
    return noticed(verbs, ADMISSION, document, repo)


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
    admission = rf"expression\s+of\s+concern|{ADMISSION}"
    return noticed({CONCERN: "has an expression of concern"}, admission, document, repo)


@rule("source/unlocked", Severity.OFF, "Run `brenner-lint sources fetch`, and commit the lock.")
def unlocked(document: Citing, repo: Repo) -> Iterator[Problem]:
    """An identifier has no line in the lock, so nobody has looked it up.

    Once the lock holds the result of any search, a reference without an identifier counts too.

    ```diff
    # .brenner-lint.yaml
    +rules: {source/unlocked: error}
    ```
    """
    for cited, standing in repo.once(standings, document):
        lacking = [name for name in identifiers_of(cited) if not repo.locked(name)]
        if not standing.lines and repo.lock and repo.lock.has_searches:
            lacking = lacking or [cited.source.name]
        for name in lacking:
            yield Problem(cited.described_at.span, f"{name} is not in sources.lock")

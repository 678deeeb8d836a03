"""Numbered citations and their reference list."""

import re
from collections.abc import Iterator

from brenner_lint.citations.brackets import Bracket, Brackets
from brenner_lint.citations.forms.number import NUMBER, is_in_square_brackets
from brenner_lint.citations.index import CitationIndex
from brenner_lint.formats.manuscripts.bibliography import Bibliography
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.problem import Fix, Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.bib_order import renumbering
from brenner_lint.rules.common import duplicates
from brenner_lint.rules.registry import rule
from brenner_lint.sources.identifiers import DOI_PREFIX
from brenner_lint.sources.source import Missing

_LOCATOR = rf"""(?ix)
      \w://\S | \bwww\. | \]\( | \b[a-z][\w-]{{0,60}}\.[a-z]{{2,6}}/
    | \b{DOI_PREFIX}/\S | \b(?:pmid|pmcid|arxiv|isbn)\b\D{{0,16}}\d | \bPMC\d
    | \w/[\w.-]{{1,99}}/\w | (?<!\S)(?:\.{{1,2}}|~)/\w
    | \w\.(?:md|txt|pdf|html?|csv|tsv|json|ya?ml|ipynb|py|xlsx?|docx?|parquet|rst|tex)\b
    | \bvia\ \S
"""


@rule("bib/unknown-reference", Severity.ERROR, "Correct the number, or add the entry.")
def unknown_reference(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A citation such as `[4]`, `[1, 4]` or `[2-4]` has no entry in the reference list.

    Code, math, links, years, intervals from 0 and indices such as `row[7]` are left alone. Raised
    numbers and `(4)` count where the document cites in that way, and draw only a warning.

    ```diff
    # findings.md
    -rye may help [3]
    +rye may help [3, 4]
    ```
    """
    index = repo.once(CitationIndex, document)
    for citation in index.of_form(NUMBER):
        if isinstance(resolution := index.resolve(citation), Missing):
            span = citation.span
            if is_in_square_brackets(citation, index.prose.text):
                span = span._replace(start=span.start - 1, end=span.end + 1)
            yield Problem(span, resolution.message, is_doubtful=resolution.is_doubtful)


@rule("bib/duplicate-entry", Severity.ERROR, "Give the later entry a number of its own.")
def duplicate_entry(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A number has two entries in one reference list.

    ```diff
    # findings.md
    +[3] Example Mill. "Ash content." 2024. https://example.net/ash
    ```
    """
    for entries in document.references.lists:
        for first, again in duplicates(entries, lambda entry: entry.number):
            related = [("first used", first.span)]
            yield Problem(again.span, f"[{again.number}] has two entries", related=related)


@rule("bib/unused-entry", Severity.WARNING, "Cite it, or remove it.")
def unused_entry(bibliography: Bibliography, repo: Repo) -> Iterator[Problem]:
    """An entry is never cited, in a file that cites by number.

    ```diff
    # findings.md
    +[4] Example Mill. "Ash content." 2024. https://example.net/ash
    ```
    """
    cited = {number for bracket in Brackets(bibliography).citing for number in bracket.numbers}
    for entry in bibliography.references.entries if cited else ():
        if entry.number not in cited:
            yield Problem(entry.span, f"[{entry.number}] is never cited")


@rule("bib/no-locator", Severity.WARNING, 'Add one, or say how you got it, as in "via a library".')
def no_locator(bibliography: Bibliography, repo: Repo) -> Iterator[Problem]:
    """An entry has no URL, DOI, PMID, arXiv id, ISBN, path or "via …", so nobody can find it.

    ```diff
    # findings.md
    -2024. https://example.net/rye
    +2024.
    ```
    """
    for entry in bibliography.references.entries:
        if not re.search(_LOCATOR, entry.whole.span.value):
            yield Problem(entry.span, f"[{entry.number}] has no URL, DOI or other locator")


@rule("bib/order", Severity.WARNING, "Number the entries as the text first cites them.", fix=True)
def order(bibliography: Bibliography, repo: Repo) -> Iterator[Problem]:
    """The cited entries are not numbered in order of first appearance.

    The fix renumbers the citations and the entries, and sorts the entries. It waits until every
    citation has exactly one entry, and is withheld if a bracket may be an interval or an index.

    ```diff
    # findings.md
    -The stall is common [1]
    +The stall is common [3] [1]
    ```
    """
    references, brackets = bibliography.references, Brackets(bibliography)
    if len(references.lists) != 1:
        return
    numbers = references.by_number.keys()
    firsts: dict[int, Bracket] = {}
    for bracket in brackets.citing:
        for number in sorted(numbers & bracket.numbers):
            firsts.setdefault(number, bracket)
    misplaced = [pair for pair in zip(firsts, sorted(firsts), strict=True) if pair[0] != pair[1]]
    if misplaced:
        new = dict(zip([*firsts, *sorted(numbers - firsts.keys())], sorted(numbers), strict=True))
        edits = renumbering(bibliography, brackets, new)
        early, due = misplaced[0]
        fix = Fix(bibliography.path, edits) if edits else None
        yield Problem(firsts[early].inside.span, f"[{early}] is cited before [{due}]", fix=fix)

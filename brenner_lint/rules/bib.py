"""Numbered citations and their bibliography."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from brenner_lint.formats.bibliography import Bibliography, Reference
from brenner_lint.phrases import listed
from brenner_lint.problem import Fix, Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import duplicates
from brenner_lint.rules.registry import rule
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Edit, Unreadable
from brenner_lint.trees.base import MemoryBlob

_LOCATOR = r"""(?ix)
      \w://\S | \bwww\. | \]\( | \b[a-z][\w-]{0,60}\.[a-z]{2,6}/
    | \b10\.\d{4,9}/\S | \b(?:pmid|pmcid|arxiv|isbn)\b\D{0,16}\d | \bPMC\d
    | \w/[\w.-]{1,99}/\w | (?<!\S)(?:\.{1,2}|~)/\w
    | \w\.(?:md|txt|pdf|html?|csv|tsv|json|ya?ml|ipynb|py|xlsx?|docx?|parquet|rst|tex)\b
    | \bvia\ \S
"""


@rule("bib/unknown-reference", Severity.ERROR, "Correct the number, or add the entry.")
def unknown_reference(bibliography: Bibliography, repo: Repo) -> Iterator[Problem]:
    """A citation such as `[4]`, `[1, 4]` or `[2-4]` has no entry in the bibliography.

    Code, math, links, years, intervals from 0 and indices such as `row[7]` are left alone.

    ```diff
    # findings.md
    -rye may help [3]
    +rye may help [3, 4]
    ```
    """
    for numbers, span, _ in bibliography.references:
        if absent := [f"[{number}]" for number in numbers if number not in bibliography.numbers]:
            brackets = span._replace(start=span.start - 1, end=span.end + 1)
            yield Problem(brackets, f"the bibliography has no entry {listed(absent, 'or', 4)}")


@rule("bib/duplicate-entry", Severity.ERROR, "Give the later entry a number of its own.")
def duplicate_entry(bibliography: Bibliography, repo: Repo) -> Iterator[Problem]:
    """A number has two entries in one bibliography.

    ```diff
    # findings.md
    +[3] Example Mill. "Ash content." 2024. https://example.net/ash
    ```
    """
    for entries in bibliography.lists:
        for first, again in duplicates(entries, lambda entry: entry.number):
            related = [("first used", first.number_span)]
            yield Problem(again.number_span, f"[{again.number}] has two entries", related=related)


@rule("bib/unused-entry", Severity.WARNING, "Cite it, or remove it.")
def unused_entry(bibliography: Bibliography, repo: Repo) -> Iterator[Problem]:
    """An entry is never cited, in a file that cites by number.

    ```diff
    # findings.md
    +[4] Example Mill. "Ash content." 2024. https://example.net/ash
    ```
    """
    cited = {number for reference in bibliography.references for number in reference.numbers}
    for entry in bibliography.entries if cited else ():
        if entry.number not in cited:
            yield Problem(entry.number_span, f"[{entry.number}] is never cited")


@rule("bib/no-locator", Severity.WARNING, 'Add one, or say how you got it, as in "via a library".')
def no_locator(bibliography: Bibliography, repo: Repo) -> Iterator[Problem]:
    """An entry has no URL, DOI, PMID, arXiv id, ISBN, path or "via …", so nobody can find it.

    ```diff
    # findings.md
    -2024. https://example.net/rye
    +2024.
    ```
    """
    for entry in bibliography.entries:
        if not re.search(_LOCATOR, entry.span.value):
            yield Problem(entry.number_span, f"[{entry.number}] has no URL, DOI or other locator")


def _respelt(reference: Reference, numbers: list[int]) -> str:
    """The same citation with other numbers, in the style that it had."""
    written, numbers = reference.span.value, sorted(set(numbers))
    comma, dash = re.search(r"[,;] ?", written), re.search(r"[-–—]+", written)
    parts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}{dash[0]}{run[-1]}"] if dash and len(run) > 1 else run
    return (comma[0] if comma else ", ").join(parts)


def _reads_as_meant(old: Bibliography, edits: list[Edit], new: dict[int, int]) -> bool:
    """A moved line or a changed number may be read differently, as [0] is taken for an interval."""
    try:
        fixed = Bibliography(File(old.path, MemoryBlob(old.text.edited(edits))), Config())
    except Unreadable:
        return False
    meant = [{new[number] for number in reference.numbers} for reference in old.references]
    is_sorted = [entry.number for entry in fixed.entries] == sorted(new)
    return is_sorted and [set(reference.numbers) for reference in fixed.references] == meant


def _renumbering(bibliography: Bibliography, new: dict[int, int]) -> list[Edit] | None:
    """None where the fix cannot be sure of every number."""
    entries, references = bibliography.entries, bibliography.references
    if len(entries) != len(new) or not all(set(ref.numbers) <= new.keys() for ref in references):
        return None
    if bibliography.has_doubtful_brackets:
        return None
    source = bibliography.text.value
    if any(source[one.span.end : other.span.start].strip() for one, other in pairwise(entries)):
        return None  # sorting would move entries past subheadings or prose
    # An entry that cites another is moved whole, and would then cite the wrong one.
    tails = (entry.span.value[entry.number_span.end - entry.span.start :] for entry in entries)
    if any(
        int(number) in new for tail in tails for number in re.findall(r"\[(\d{1,6})[],-]", tail)
    ):
        return None
    edits = [
        Edit(reference.span.start, reference.span.end, _respelt(reference, numbers))
        for reference in references
        if set(numbers := [new[number] for number in reference.numbers]) != set(reference.numbers)
    ]
    for slot, (number, label, span, is_counted) in zip(
        entries, sorted(entries, key=lambda entry: new[entry.number]), strict=True
    ):
        written = label.value if is_counted else str(new[number])
        moved = source[span.start : label.start] + written + source[label.end : span.end]
        edits.append(Edit(slot.span.start, slot.span.end, moved))
    return edits if _reads_as_meant(bibliography, edits, new) else None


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
    if len(bibliography.lists) != 1:
        return
    firsts: dict[int, Reference] = {}
    for reference in bibliography.references:
        for number in sorted(bibliography.numbers.intersection(reference.numbers)):
            firsts.setdefault(number, reference)
    misplaced = [pair for pair in zip(firsts, sorted(firsts), strict=True) if pair[0] != pair[1]]
    if misplaced:
        uncited = sorted(bibliography.numbers - firsts.keys())
        new = dict(zip([*firsts, *uncited], sorted(bibliography.numbers), strict=True))
        edits = _renumbering(bibliography, new)
        early, due = misplaced[0]
        fix = Fix(bibliography.path, edits) if edits else None
        yield Problem(firsts[early].span, f"[{early}] is cited before [{due}]", fix=fix)

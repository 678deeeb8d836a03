"""Finding ids, and the prose that refers to them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from brenner_lint import paths
from brenner_lint.checked import ANY_NAME
from brenner_lint.citations.index import CitationIndex
from brenner_lint.formats.findings.file import Findings
from brenner_lint.formats.layout import may_hold_findings
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import duplicates
from brenner_lint.rules.finding.fields import from_schema
from brenner_lint.rules.registry import rule
from brenner_lint.syntax.text import Span

_SAYS_DISCARDED = r"(?i)discard|withdr[ae]w|retract|reject|dropped|superseded|abandon|refuted|~~"


class _Written(NamedTuple):
    """What the other files of a folder need to know of a finding."""

    claim: str | None
    discarded_at: Span | None


class _Folder(NamedTuple):
    by_id: dict[str, list[_Written]]
    is_whole: bool  # every findings file in it could be read


def _read_folder(folder: str, repo: Repo) -> _Folder:
    named = repo.config.files.get("finding", ())
    by_id: dict[str, list[_Written]] = {}
    is_whole = True
    for path in repo.children(folder, ANY_NAME):
        file = repo.file(path) if may_hold_findings(path) or path in named else None
        if file and (path in named or Findings.recognises(file)):
            findings = repo.load(Findings, path)
            is_whole = is_whole and findings is not None
            for id, finding in findings.by_id.items() if findings else ():
                place = finding.id_span if finding.discarded else None
                by_id.setdefault(id, []).append(_Written(finding.claim, place))
    return _Folder(by_id, is_whole)


def _folder(findings: Findings, repo: Repo) -> _Folder:
    return repo.of_folder(_read_folder, paths.parent(findings.path))


@rule("finding/id-format", Severity.ERROR, "Pad the number with zeros to three digits.")
def id_format(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """A finding's id is not `RR-001`, `RR-002` and so on.

    ```diff
    # findings.md
    -FINDING RR-002
    +FINDING RR-02
    ```
    """
    return from_schema(findings, "finding/id-format")


@rule("finding/duplicate-id", Severity.ERROR, "Give the later finding the next free number.")
def duplicate_id(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """Two findings in one file share an id. A discarded finding keeps its own.

    In a journal, a later wave may restate an earlier one's finding.

    ```diff
    # findings.md
    -FINDING RR-002
    +FINDING RR-001
    ```
    """
    for first, again in duplicates(
        findings.written, lambda finding: finding.id and (finding.id, finding.wave)
    ):
        message = f"{again.id} is used twice"
        yield Problem(again.id_span, message, related=[("first used", first.id_span)])


@rule("finding/id-order", Severity.WARNING, "Keep a dropped finding, marked [DISCARDED].")
def id_order(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """A number between 1 and the highest is missing. Any order is fine.

    ```diff
    # findings.md
    +[DISCARDED] FINDING RR-006: Metal spoons harm a starter.
    ```
    """
    by_number = {finding.number: finding for finding in findings.findings if finding.number}
    numbered = sum(bool(finding.number) for finding in findings.findings)
    if numbered < len(findings.findings):
        return  # a finding without an id may be the one that fills the gap
    for before, number in pairwise([0, *sorted(by_number)]):
        if number > before + 1:
            first, last = f"RR-{before + 1:03d}", f"RR-{number - 1:03d}"
            gap = f"{first} is" if first == last else f"{first} to {last} are"
            if first != last or first not in repo.once(_removed, findings):
                yield Problem(by_number[number].id_span, f"{gap} missing before RR-{number:03d}")


@rule("finding/unknown-reference", Severity.ERROR, "Correct the id, or write the finding up.")
def unknown_reference(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """The prose cites a finding that no file in its folder has.

    ```diff
    # findings.md
    -(RR-002)
    +(RR-020)
    ```
    """
    for mention in findings.mentions:
        if mention.text in findings.by_id:
            continue
        folder = _folder(findings, repo)
        if folder.is_whole and mention.text not in folder.by_id:
            yield Problem(mention.span, f"no file in this folder has a finding {mention.text}")


@rule(
    "finding/discarded-cited", Severity.WARNING, "Drop the argument, or say that it was discarded."
)
def discarded_cited(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """The prose cites a discarded finding, in a sentence that does not say so.

    ```diff
    # findings.md
    -(RR-002)
    +(RR-003)
    ```
    """
    for mention in findings.mentions:
        if own := findings.by_id.get(mention.text):
            places = [own.id_span if own.discarded else None]
        else:
            meant = _folder(findings, repo).by_id.get(mention.text, [])
            places = [finding.discarded_at for finding in meant]
        if not all(places) or (place := next(iter(places), None)) is None:
            continue
        sentence = repo.once(CitationIndex, findings).sentence_at(mention.start)
        if not re.search(_SAYS_DISCARDED, sentence.text):
            message = f"{mention.text} was discarded"
            yield Problem(mention.span, message, related=[("discarded", place)])


def _removed(findings: Findings, repo: Repo) -> list[str]:
    if not repo.enabled("finding/id-removed"):
        return []
    gone = {
        id: old
        for base in repo.bases(findings)
        for id, old in base.by_id.items()
        if id not in findings.by_id
    }
    elsewhere = _folder(findings, repo).by_id if gone else {}
    return sorted(
        id
        for id, old in gone.items()
        if all(finding.claim != old.claim for finding in elsewhere.get(id, ()))
    )


@rule(
    "finding/id-removed",
    Severity.ERROR,
    "Put its first line back, with [DISCARDED] in front.",
    history=True,
)
def id_removed(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """A finding was deleted rather than discarded, which frees its number for reuse.

    Moving it to another file in the same folder is fine.

    ```diff
    # findings.md
    -[DISCARDED] FINDING RR-003: Bottled water shortens the stall.
    ```
    """
    text = findings.file.text
    for id in repo.once(_removed, findings):
        place = findings.findings[-1].id_span if findings.findings else text.span(0, 0)
        yield Problem(place._replace(subject=id), f"{id} was deleted; mark it [DISCARDED] instead")

"""Claims and citations in an artifact."""

import re
from collections.abc import Iterator

from brenner_lint.formats.artifact import ITEM_NUMBER, Artifact, Ranges, between
from brenner_lint.formats.citations import Citation, Kind
from brenner_lint.phrases import listed, quoted
from brenner_lint.problem import Fix, Problem, Severity
from brenner_lint.repo.citing import cited, quotations
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import duplicates, why_unresolved
from brenner_lint.rules.registry import rule


def _of_kind(kind: Kind, artifact: Artifact, repo: Repo) -> list[Citation]:
    return [found for found in repo.once(cited, artifact).citations if found.kind is kind]


@rule(
    "artifact/uncited-claim",
    Severity.ERROR,
    "Cite a record (EV-001#E1) or the transcript (§2), or mark it [inference].",
)
def uncited_claim(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """A claim cites nothing and is not marked as an inference.

    A claim is a live hypothesis or anomaly, a live item with a `Claim` field, or a `Claim` field
    outside any item. Other prose is left alone.

    ```diff
    # artifact.md
    -**Anchors**: [inference]
    ```
    """
    citations = repo.once(cited, artifact).citations
    markers = repo.config.markers
    advice = "Cite a record (EV-001#E1) or the transcript (§2)"
    advice += f", or mark it [{markers[0]}]." if markers else "."
    for claim in artifact.claims:
        if not between(citations, claim.start, claim.end):
            name = claim.item.id if claim.item else "this claim"
            stated = (
                [("its claim", artifact.span(claim.field))] if claim.item and claim.field else []
            )
            yield Problem(claim.span, f"{name} cites no evidence", advice, stated)


@rule(
    "artifact/unknown-citation",
    Severity.ERROR,
    "Cite something that is in the pack, or add it with `brenner-lint evidence add`.",
)
def unknown_citation(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """A cited record or excerpt is not in this thread's pack, or there is no pack.

    ```diff
    # artifact.md
    -EV-002#E1
    +EV-007#E2
    ```
    """
    evidence = repo.once(cited, artifact).evidence
    for citation in _of_kind(Kind.EVIDENCE, artifact, repo):
        if citation.exact and evidence.lacks(citation.target):
            advice = "" if evidence.pack else "If it exists on disk, `git add` it."
            yield Problem(
                artifact.span(citation), why_unresolved(citation.target, evidence.pack), advice
            )


@rule("artifact/malformed-citation", Severity.ERROR, "Write EV-001 or EV-001#E1.", fix=True)
def malformed_citation(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """A citation is misspelt, as in `EV-1`, `ev-001#e1` or `EV-001#1`.

    It counts if it has a `#`, stands in `Anchors`, or stands in brackets and resolves once mended.
    `EV-71` in prose is a virus. The fix mends those that then resolve.

    ```diff
    # artifact.md
    -EV-002#E1
    +EV-2#e1
    ```
    """
    evidence = repo.once(cited, artifact).evidence
    for citation in _of_kind(Kind.EVIDENCE, artifact, repo):
        if citation.exact:
            continue
        span, target, fix = artifact.span(citation), citation.target, None
        message = f"{quoted(span.value)} is not a citation; write {target}"
        if not citation.mendable:
            message += f", or an excerpt such as {target}#E1"
        elif evidence.pack and evidence.pack.has(target):
            fix = Fix.replacing(span, target, [evidence.pack.path])
        elif evidence.lacks(target):
            message += ", though the pack lacks that too"
        yield Problem(span, message, fix=fix)


@rule("artifact/unknown-section", Severity.ERROR, "Cite the number of one of its headings.")
def unknown_section(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """`§n` names no heading of the transcript.

    It is checked in a claim, in `Anchors` and after a quotation, and only where the `transcript`
    setting is given.

    ```diff
    # artifact.md
    -**Anchors**: §1
    +**Anchors**: §12
    ```
    """
    citations = _of_kind(Kind.SECTION, artifact, repo)
    if not citations or not (transcript := repo.transcript):
        return
    groups = (quotation.citations for quotation in repo.once(quotations, artifact))
    after_quotations = Ranges((group[0].start, group[-1].end) for group in groups)
    for citation in citations:
        places = (artifact.in_claims, artifact.in_anchors, after_quotations)
        absent = [
            f"§{number}" for number in citation.sections() if not transcript.number_of(number)
        ]
        if absent and any(citation.start in ranges for ranges in places):
            last = next(reversed(transcript.sections), None)
            extent = f"its last is §{last}" if last else "it has no numbered headings"
            message = f"{transcript.path} has no {listed(absent, 'or', 3)}; {extent}"
            yield Problem(artifact.span(citation), message)


@rule(
    "artifact/external-citation", Severity.WARNING, "Add the source to the pack, and cite its id."
)
def external_citation(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """`[external: …]` cites from memory, where nobody can check it.

    ```diff
    # artifact.md
    -[inference]
    +[external: a baking textbook]
    ```
    """
    for citation in _of_kind(Kind.EXTERNAL, artifact, repo):
        yield Problem(artifact.span(citation), "this source is cited from memory")


@rule(
    "artifact/unverified-citation",
    Severity.WARNING,
    "Compare the record with its source, then run `brenner-lint evidence verify`.",
)
def unverified_citation(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """The cited record has not been verified.

    ```diff
    # evidence.json
    -"verified": true
    +"verified": false
    ```
    """
    pack = repo.once(cited, artifact).evidence.pack
    for citation in _of_kind(Kind.EVIDENCE, artifact, repo):
        record = pack.record_of(citation.target) if pack and pack.has(citation.target) else None
        if record and record.verified is False:
            yield Problem(artifact.span(citation), f"{record.id} is not verified")


@rule("artifact/duplicate-item", Severity.ERROR, "Give the later item a new number.")
def duplicate_item(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """Two items share an id. A killed item keeps its own.

    ```diff
    # artifact.md
    -### H2:
    +### H1:
    ```
    """
    for first, again in duplicates(artifact.items, lambda item: item.id):
        yield Problem(again.span, f"{again.id} is used twice", related=[("first used", first.span)])


@rule("artifact/unknown-item", Severity.WARNING, "Correct the id, or add the item.")
def unknown_item(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """A `Discriminates` field names an item that the artifact lacks.

    Other prose is left alone, where H3 may be a histone.

    ```diff
    # artifact.md
    -H1 vs H2
    +H1 vs H6
    ```
    """
    for field in artifact.labelled("discriminates"):
        # Beside a noun, as in "T7 polymerase", only a hypothesis is taken for an item.
        ids = re.compile(
            rf"\b(?:H{ITEM_NUMBER}\b|[TAXCP]{ITEM_NUMBER}\b(?! (?!vs|versus|and|or|from)\w))"
        )
        for found in ids.finditer(artifact.prose, field.value_start, field.end):
            if found[0] not in artifact.by_id:
                message = f"this artifact has no {found[0]} to discriminate"
                yield Problem(artifact.text.span(*found.span()), message)


@rule(
    "artifact/ignored-refutation",
    Severity.WARNING,
    "Cite the record and answer it, or kill the item by striking its heading through.",
)
def ignored_refutation(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """A verified record refutes a live item, and the item never cites it.

    ```diff
    # evidence.json
    -"refutes": ["H3"]
    +"refutes": ["H2"]
    ```
    """
    evidence, citations = repo.once(cited, artifact)
    for record in evidence.pack.records if evidence.pack else ():
        for refuted in record.node["refutes"].items() if record.verified and record.id else ():
            item = artifact.by_id.get(refuted.text or "")
            if item and item.live:
                own = between(citations, item.start, item.end)
                if all(found.target.partition("#")[0] != record.id for found in own):
                    message = f"{record.id} refutes {item.id}, which never cites it"
                    yield Problem(item.span, message, related=[("refuted here", refuted.span)])

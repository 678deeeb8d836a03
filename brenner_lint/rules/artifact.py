"""Claims and citations in an artifact."""

import re
from collections.abc import Iterator, Sequence

from brenner_lint.citations.forms.author_year import AUTHOR_YEAR
from brenner_lint.citations.forms.evidence import EVIDENCE
from brenner_lint.citations.forms.marker import EXTERNAL, MARKER
from brenner_lint.citations.forms.section import SECTION
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Citation, Claim
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.formats.threads.artifact import ITEM_NUMBER, Artifact, Assertion, Item
from brenner_lint.phrases import quoted
from brenner_lint.problem import Fix, Problem, Severity
from brenner_lint.prose.model import BlockKind
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.threads import evidence_for
from brenner_lint.rules.common import duplicates
from brenner_lint.rules.registry import rule
from brenner_lint.sources.source import Missing, Resolved


def claim_of(part: Assertion | Item, index: CitationIndex) -> Claim:
    return index.claim(index.prose.offset_of(part.start), index.prose.offset_of(part.end))


def records_cited(citations: Sequence[Citation], index: CitationIndex) -> set[str | None]:
    """A citation of an excerpt that a record lacks is still one of the record."""
    named = {citation.key.partition("#")[0] for citation in citations if citation.form is EVIDENCE}
    return {
        *named,
        *(source.record for citation in citations for source in index.sources_of(citation)),
    }


def counts_in_artifact(citation: Citation, index: CitationIndex) -> bool:
    """A source outside the pack does not. A broken citation does: it has a rule of its own."""
    if citation.form.is_of_thread:
        return True
    resolution = index.resolve(citation)
    evidence = index.repo.once(evidence_for, index.document)
    if not isinstance(resolution, Resolved) or evidence.unreadable:
        return citation.form is not AUTHOR_YEAR  # whose rule only warns
    return any(source.record for source in resolution.sources)


@rule(
    "artifact/no-claims",
    Severity.WARNING,
    "Start a line with `Claim:`, and cite its evidence: `Claim: Rye rises sooner (EV-001#E1).` "
    "To have the figures in plain prose checked too, switch on cite/uncited-figure.",
)
def no_claims(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """An artifact has prose, but no claim that we recognise, so nothing in it is made to cite.

    ```diff
    # artifacts/prose/artifact.md
    +Rye rises sooner than wheat.
    ```
    """
    prose = artifact.prose
    if artifact.assertions or any(item.id[0] in "HX" for item in artifact.items):
        return  # a killed hypothesis shows that its author knows how to write one
    for block in (block for block in prose.blocks if block.kind is BlockKind.TEXT):
        if words := re.compile(r"[^\W\d_][^\n]*").search(prose.words, *block.offsets):
            message = "this artifact has prose, but no claim, so nothing in it has to cite"
            yield Problem(prose.span(*words.span())._replace(subject=""), message)
            return


@rule(
    "artifact/uncited-claim",
    Severity.ERROR,
    "Cite a record (EV-001#E1) or the transcript (§2), or mark it [inference].",
)
def uncited_claim(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """A claim cites nothing and is not marked as an inference.

    A claim is a live hypothesis or anomaly, a live item with a `Claim` field, or a `Claim` field
    outside any item. Other prose is left alone. A DOI, a link or a footnote counts if it leads to a
    record of the pack.

    ```diff
    # artifact.md
    -**Anchors**: [inference]
    ```
    """
    index, markers = repo.once(CitationIndex, artifact), repo.config.markers
    advice = "Cite a record (EV-001#E1) or the transcript (§2)"
    advice += f", or mark it [{markers[0]}]." if markers else "."
    for claim in artifact.assertions:
        citations = claim_of(claim, index).citations
        if not any(counts_in_artifact(citation, index) for citation in citations):
            name = claim.item.id if claim.item else "this claim"
            stated = (
                [("its claim", artifact.span(claim.field))] if claim.item and claim.field else []
            )
            lack = "nothing that is in the pack" if citations else "no evidence"
            yield Problem(claim.span, f"{name} cites {lack}", advice, stated)


@rule(
    "artifact/unknown-citation",
    Severity.ERROR,
    "Cite something that is in the pack, or add it with `brenner-lint evidence add`.",
)
def unknown_citation(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A cited record or excerpt is not in this thread's pack, or there is no pack.

    ```diff
    # artifact.md
    -EV-002#E1
    +EV-007#E2
    ```
    """
    index = repo.once(CitationIndex, document)
    for citation in index.of_form(EVIDENCE):
        if citation.is_exact and isinstance(resolution := index.resolve(citation), Missing):
            has_pack = repo.once(evidence_for, document).pack is not None
            advice = "" if has_pack else "If it exists on disk, `git add` it."
            yield Problem(citation.span, resolution.message, advice)


@rule("artifact/malformed-citation", Severity.ERROR, "Write EV-001 or EV-001#E1.", fix=True)
def malformed_citation(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A citation is misspelt, as in `EV-1`, `ev-001#e1` or `EV-001#1`.

    It counts if it has a `#`, stands in `Anchors`, or stands in brackets and resolves once mended.
    `EV-71` in prose is a virus. The fix mends those that then resolve.

    ```diff
    # artifact.md
    -EV-002#E1
    +EV-2#e1
    ```
    """
    evidence = repo.once(evidence_for, document)
    for citation in repo.once(CitationIndex, document).of_form(EVIDENCE):
        if citation.is_exact:
            continue
        span, target, fix = citation.span, citation.key, None
        message = f"{quoted(span.value)} is not a citation; write {target}"
        if "#" in span.value and "#" not in target:
            message += f", or an excerpt such as {target}#E1"
        elif evidence.pack and evidence.pack.has(target):
            fix = Fix.replacing(span, target, [evidence.pack.path])
        elif evidence.lacks(target):
            message += ", though the pack lacks that too"
        yield Problem(span, message, fix=fix)


def absent_sections(document: ProseDocument, repo: Repo) -> list[Problem]:
    index = repo.once(CitationIndex, document)
    resolutions = ((citation, index.resolve(citation)) for citation in index.of_form(SECTION))
    absent = [
        (citation, resolution.message)
        for citation, resolution in resolutions
        if isinstance(resolution, Missing)
    ]
    firm = [quotation for quotation in index.quotations if quotation.is_firm] if absent else []
    after_quotations = {
        citation.start for quotation in firm for citation in index.followed(quotation.citations)
    }
    ranges = (document.in_assertions, document.in_anchors) if isinstance(document, Artifact) else ()
    problems = []
    for citation, message in absent:
        is_in_claim = any(citation.span.start in each for each in ranges)
        if is_in_claim or citation.start in after_quotations:
            problems.append(Problem(citation.span, message))
    return problems


@rule("artifact/unknown-section", Severity.ERROR, "Cite the number of one of its headings.")
def unknown_section(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """`§n` names no heading of the transcript.

    It is checked in a claim, in `Anchors` and after a quotation, and only where the `transcript`
    setting is given.

    ```diff
    # artifact.md
    -**Anchors**: §1
    +**Anchors**: §12
    ```
    """
    return iter(repo.once(absent_sections, document))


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
    for citation in repo.once(CitationIndex, artifact).of_form(MARKER):
        if citation.key == EXTERNAL:
            yield Problem(citation.span, "this source is cited from memory")


@rule(
    "artifact/unverified-citation",
    Severity.WARNING,
    "Compare the record with its source, then run `brenner-lint evidence verify`.",
)
def unverified_citation(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """Nobody has vouched for the cited record: its `verified` is false.

    ```diff
    # evidence.json
    -"verified": true
    +"verified": false
    ```
    """
    pack = repo.once(evidence_for, document).pack
    if pack is None or all(record.verified for record in pack.records):
        return
    index = repo.once(CitationIndex, document)
    for citation in index.citations:
        is_entry = citation.form is not EVIDENCE and citation.start in document.references.ranges
        for source in () if citation.form.is_indirect or is_entry else index.sources_of(citation):
            if source.is_verified is False:
                yield Problem(citation.span, f"nobody has vouched for {source.record}")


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
        prose = artifact.prose
        start, end = prose.offset_of(field.value_start), prose.offset_of(field.end)
        for match in ids.finditer(prose.with_code, start, end):
            if match[0] not in artifact.by_id:
                message = f"this artifact has no {match[0]} to discriminate"
                yield Problem(prose.span(*match.span()), message)


@rule(
    "artifact/ignored-refutation",
    Severity.WARNING,
    "Cite the record and answer it, or kill the item by striking its heading through.",
)
def ignored_refutation(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """A record that is vouched for refutes a live item, and the item never cites it.

    ```diff
    # evidence.json
    -"refutes": ["H3"]
    +"refutes": ["H2"]
    ```
    """
    evidence, index = repo.once(evidence_for, artifact), repo.once(CitationIndex, artifact)
    for record in evidence.pack.records if evidence.pack else ():
        for refuted in record.node["refutes"].items() if record.verified and record.id else ():
            item = artifact.by_id.get(refuted.text or "")
            if item is None or not item.live:
                continue
            if record.id not in records_cited(claim_of(item, index).citations, index):
                message = f"{record.id} refutes {item.id}, which never cites it"
                yield Problem(item.span, message, related=[("refuted here", refuted.span)])

"""Claims that stand apart from what they cite: an item's `Claim` field, and a finding's claim."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from brenner_lint.citations.forms.marker import has_marker
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Claim
from brenner_lint.citations.source_texts import SourceTexts, in_copies, source_texts
from brenner_lint.formats.findings.file import Finding, Findings
from brenner_lint.formats.threads.artifact import Artifact
from brenner_lint.matching.searchable import Searchable
from brenner_lint.prose.model import Lines, Prose, Stretch
from brenner_lint.sources.source import Passage, Source

Wanted = Callable[[str], bool]


class StructuredClaim(NamedTuple):
    """Such a claim only draws on its sources, so their excerpts are held as loosely as works."""

    claim: Claim
    words: str
    held: SourceTexts


def _of_items(
    artifact: Artifact, index: CitationIndex, wanted: Wanted
) -> Iterator[StructuredClaim]:
    prose = index.prose
    for assertion in artifact.assertions:
        if not (field := assertion.field):
            continue
        start, end = prose.offset_of(field.value_start), prose.offset_of(field.end)
        if not wanted(words := prose.words[start:end]) or index.between(start, end):
            continue
        every = index.between(prose.offset_of(assertion.start), prose.offset_of(assertion.end))
        anchors = index.followed(
            [citation for citation in every if citation.span.start in artifact.in_anchors]
        )
        if anchors and all(citation.form.names_a_source for citation in every):
            held = source_texts(anchors, words, index)
            loosely = held._replace(excerpts=[], works=held.passages)
            yield StructuredClaim(Claim(Stretch(prose, start, end), anchors, ()), words, loosely)


def _evidence_of(finding: Finding, index: CitationIndex) -> SourceTexts:
    passages, is_whole = [], True
    for item in finding.node["evidence"].items():
        name, excerpt = item["url"].text or "", item["excerpt"]
        if excerpt.text:
            passages.append(Passage.at(f"the excerpt of {name}", Searchable(excerpt.text), excerpt))
        read = in_copies(Source(name, [name]), index) if name else []
        is_whole &= any(not view.is_partial for view in read)
        passages += read
    return SourceTexts([], passages, lacks_some=False, is_whole=is_whole)


def _of_findings(
    findings: Findings, index: CitationIndex, wanted: Wanted
) -> Iterator[StructuredClaim]:
    text, markers = findings.file.text, index.repo.config.markers
    as_typed = Prose(text.value, Lines(text))
    for finding in findings.live:
        if finding.claim and wanted(finding.claim) and not has_marker(finding.claim, markers):
            span = finding.node["claim"].span
            prose = index.prose if finding.is_block else as_typed
            words = Stretch(prose, prose.offset_of(span.start), prose.offset_of(span.end))
            shown = prose.words[words.start : words.end]
            yield StructuredClaim(Claim(words, (), ()), shown, _evidence_of(finding, index))


def structured_claims(index: CitationIndex, wanted: Wanted) -> Iterator[StructuredClaim]:
    """Those whose words are `wanted`, which spares opening the sources of the others."""
    if isinstance(index.document, Artifact):
        yield from _of_items(index.document, index, wanted)
    elif isinstance(index.document, Findings):
        yield from _of_findings(index.document, index, wanted)

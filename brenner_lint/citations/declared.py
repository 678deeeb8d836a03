"""Claims that stand apart from what they cite: an item's `Claim` field, and a finding's claim."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from brenner_lint.citations.at_hand import AtHand, at_hand, in_copies
from brenner_lint.citations.marker import has_marker
from brenner_lint.citations.model import Claim
from brenner_lint.citations.said import Said
from brenner_lint.formats.artifact import Artifact
from brenner_lint.formats.findings import Finding, Findings
from brenner_lint.matching.searchable import Searchable
from brenner_lint.prose.model import Lines, Prose, Stretch
from brenner_lint.sources.source import Passage, Source

Wanted = Callable[[str], bool]


class Declared(NamedTuple):
    """Such a claim only draws on its sources, so their excerpts are held as loosely as works."""

    claim: Claim
    words: str
    held: AtHand


def _of_items(artifact: Artifact, said: Said, wanted: Wanted) -> Iterator[Declared]:
    prose = said.prose
    for assertion in artifact.assertions:
        if not (field := assertion.field):
            continue
        start, end = prose.offset_of(field.value_start), prose.offset_of(field.end)
        if not wanted(words := prose.words[start:end]) or said.between(start, end):
            continue
        every = said.between(prose.offset_of(assertion.start), prose.offset_of(assertion.end))
        anchors = said.followed(
            [found for found in every if found.span.start in artifact.in_anchors]
        )
        if anchors and all(found.form.names_a_source for found in every):
            held = at_hand(anchors, words, said)
            loosely = held._replace(excerpts=[], works=held.passages)
            yield Declared(Claim(Stretch(prose, start, end), anchors, ()), words, loosely)


def _evidence_of(finding: Finding, said: Said) -> AtHand:
    passages, is_whole = [], True
    for item in finding.node["evidence"].items():
        name, excerpt = item["url"].text or "", item["excerpt"]
        if excerpt.text:
            passages.append(Passage.at(f"the excerpt of {name}", Searchable(excerpt.text), excerpt))
        read = in_copies(Source(name, [name]), said) if name else []
        is_whole &= any(not view.is_partial for view in read)
        passages += read
    return AtHand([], passages, lacks_some=False, is_whole=is_whole)


def _of_findings(findings: Findings, said: Said, wanted: Wanted) -> Iterator[Declared]:
    text, markers = findings.file.text, said.repo.config.markers
    as_typed = Prose(text.value, Lines(text))
    for finding in findings.live:
        if finding.claim and wanted(finding.claim) and not has_marker(finding.claim, markers):
            span = finding.node["claim"].span
            prose = said.prose if finding.is_block else as_typed
            words = Stretch(prose, prose.offset_of(span.start), prose.offset_of(span.end))
            shown = prose.words[words.start : words.end]
            yield Declared(Claim(words, (), ()), shown, _evidence_of(finding, said))


def declared_claims(said: Said, wanted: Wanted) -> Iterator[Declared]:
    """Those whose words are `wanted`, which spares opening the sources of the others."""
    if isinstance(said.document, Artifact):
        yield from _of_items(said.document, said, wanted)
    elif isinstance(said.document, Findings):
        yield from _of_findings(said.document, said, wanted)

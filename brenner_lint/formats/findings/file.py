"""A file of research findings: FINDING blocks, a journal of waves, or JSON."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from brenner_lint.formats.document import NamedSource, QuotesSources, SourcedQuotation, validated
from brenner_lint.formats.layout import ARTIFACT, is_thread_file
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.phrases import one_line
from brenner_lint.prose.model import Lines, Prose, Stretch
from brenner_lint.prose.references import ReferenceLists
from brenner_lint.schema.violation import Violation
from brenner_lint.settings import Config
from brenner_lint.sources.identifiers import canonical
from brenner_lint.syntax.file import File
from brenner_lint.syntax.json import read_json
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Ranges, Span

_REFERENCE = r"\bRR-[0-9]{3,9}\b(?![-.][0-9])"
_WAVE = (
    r"<!--\s*FINDINGS_WAVE_([0-9]{1,9})\s*-->\s*(?=(?:```+|~~~+)[ \t]*(?i:json)?[ \t]*\n\s*[\[{])"
)


class Finding:
    def __init__(self, raw: Node, *, is_block: bool = False, wave: int = 0) -> None:
        self.is_block = is_block
        self.wave = wave
        self.violations, self.node = validated("finding", raw)
        written = raw["id"].text or ""
        digits = re.search(r"[0-9]{1,9}", written)
        # From the raw value, so that a misspelt id still fills its place in the sequence.
        self.number = int(digits[0]) if digits else None
        self.id = None if self.number is None else f"RR-{self.number:03d}"
        self.name = self.id or "this finding"
        self.claim = self.node["claim"].text
        self.confidence = self.node["confidence"].number
        self.discarded = (
            raw["discarded"].value is True
            or (raw["status"].text or "").lower() == "discarded"
            or any(text.lstrip().startswith("[DISCARDED]") for text in (written, self.claim or ""))
        )

    def worded(self, violation: Violation) -> str:
        """A message about the JSON form, in the words of the form that the author used."""
        if not self.is_block:
            return violation.message
        from brenner_lint.formats.findings.blocks import LABELS

        words = LABELS | {part: f"its {part}" for part in ("id", "tool", "timestamp", "excerpt")}
        words["url"] = "its source"
        demand = re.sub(r'"(\w+)"', lambda key: words.get(key[1], key[0]), violation.demand)
        return re.sub(r"^its ", "the ", demand) + violation.found

    @property
    def id_span(self) -> Span:
        return self.node["id"].span if self.node["id"].given else self.node.head

    @cached_property
    def status(self) -> str | None:
        word = re.search(r"[a-z]+", (self.node["cross_validation"].text or "").lower())
        return word[0].replace("unknown", "unverified") if word else None

    @property
    def stated_sources(self) -> int | None:
        match = re.search(r"(?i)across\W+([0-9]{1,9})", self.node["cross_validation"].text or "")
        return int(match[1]) if match else None

    @cached_property
    def sources(self) -> set[str] | None:
        """Its independent sources, or None if the evidence cannot be read."""
        if not isinstance(self.node["evidence"].value, list):
            return None
        return {
            canonical(item["url"].text or f"item {item.step}")
            for item in self.node["evidence"].items()
            if item["independent"].boolean is not False
        }


def _entries(root: Node) -> list[Node]:
    inner = root if root["findings"].missing else root["findings"]
    return inner.items() if isinstance(inner.value, list) else [inner]


def _in_markdown(file: File) -> Iterator[Finding]:
    from brenner_lint.formats.findings.values import read_blocks

    markdown = file.markdown
    for node in read_blocks(file.text, markdown.unquoted):
        yield Finding(node, is_block=True)
    comments = {start for start, _ in markdown.comments}
    for marker in re.finditer(_WAVE, file.text.value):
        index = bisect_left(markdown.fences, marker.start(), key=lambda fence: fence.start)
        if marker.start() in comments and index < len(markdown.fences):
            root = read_json(file.text, *markdown.fence_content(markdown.fences[index]))
            yield from (Finding(node, wave=int(marker[1])) for node in _entries(root))


class Findings(QuotesSources, ProseDocument):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self.is_markdown = file.suffix not in (".json", ".jsonl")
        if self.is_markdown:
            self.written = list(_in_markdown(file))
        else:
            self.written = [Finding(node) for root in file.values for node in _entries(root)]
        latest: dict[str | None, int] = {}
        for finding in self.written:
            latest[finding.id] = max(finding.wave, latest.get(finding.id, 0))
        # In a journal, a later wave replaces an earlier one's finding.
        self.findings = [
            finding
            for finding in self.written
            if not finding.id or finding.is_block or finding.wave == latest[finding.id]
        ]
        self.live = [finding for finding in self.findings if not finding.discarded]
        self.by_id = {finding.id: finding for finding in reversed(self.findings) if finding.id}

    @staticmethod
    def recognises(file: File) -> bool:
        text = file.preview
        if file.suffix == ".json":
            return '"cross_validation"' in text
        if "FINDINGS_WAVE_" in text and re.search(_WAVE, text):
            return True
        if "FINDING" not in text and "Finding RR" not in text:
            return False
        from brenner_lint.formats.findings.blocks import has_findings

        return has_findings(text.replace("\xa0", " "))

    @staticmethod
    def landmarks(file: File) -> set[str]:
        findings = Findings(file, Config()).findings if Findings.recognises(file) else []
        return {f"{finding.id} {one_line(finding.claim or '')}" for finding in findings}

    @property
    def prose(self) -> Prose:
        return super().prose if self.is_markdown else Prose("", Lines(self.file.text))

    @cached_property
    def references(self) -> ReferenceLists:
        return super().references if self.is_markdown else ReferenceLists(self.prose)

    @cached_property
    def _in_blocks(self) -> Ranges:
        return Ranges(finding.node.span.offsets for finding in self.written if finding.is_block)

    def is_prose_at(self, offset: int) -> bool:
        # An artifact's prose is checked as the artifact's, and must not be counted twice.
        is_artifact = is_thread_file(ARTIFACT, self.path)
        return not is_artifact and self.prose.source_after(offset) not in self._in_blocks

    @cached_property
    def mentions(self) -> list[Stretch]:
        """The ids of findings that its prose refers to."""
        prose = self.prose
        matches = re.finditer(_REFERENCE, prose.words)
        outside = (id for id in matches if prose.source_after(id.start()) not in self._in_blocks)
        return [Stretch(prose, *id.span()) for id in outside]

    @cached_property
    def named_sources(self) -> list[NamedSource]:
        return [
            NamedSource(source, item["url"], finding.node)
            for finding in self.live
            for item in finding.node["evidence"].items()
            if (source := item["url"].text)
        ]

    @cached_property
    def quotations(self) -> list[SourcedQuotation]:
        return [
            SourcedQuotation(text, source, item["excerpt"], item["url"])
            for finding in self.live
            for item in finding.node["evidence"].items()
            if (text := item["excerpt"].text) and (source := item["url"].text)
            if not re.match(r"(?i)\W*\[(?:paraphrase|no direct excerpt)", text)
        ]

"""Reads FINDING blocks into the JSON form, keeping the place of every value."""

import re
from collections.abc import Iterator
from typing import Any

from brenner_lint.formats.findings.blocks import (
    DISCARDED,
    ITEM,
    RawBlock,
    indent_of,
    raw_blocks,
)
from brenner_lint.phrases import one_line
from brenner_lint.syntax.node import Extent, Node, Steps, locate_in
from brenner_lint.syntax.text import Text

_DATE = r"[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}|[0-9]{1,2}[./][0-9]{1,2}[./][0-9]{4}"
_UNNUMBERED_ITEM = re.compile(rf"\s*+\[[^\]]*+\] .*?(?:{_DATE})")
# prettier runs the items of a plain block together on one line.
_JOINED_ITEM = re.compile(rf" [0-9]{{1,3}}\. (?=\[[^\]]{{1,60}}\] \S{{1,500}} \[?(?:{_DATE}))")
_TIMESTAMP = re.compile(
    rf"\[\s*(?P<bracketed>(?:{_DATE})[^\]]{{0,40}})\]"
    rf"|(?<!\S)(?P<bare>(?:{_DATE})(?:[T\s]+[0-9][0-9:.+Z-]*(?:\s*UTC)?)?)(?!\S)"
)
_DASH = re.compile(r"(?<=[\s\]])(?:[—–]|--|-(?=\s))|(?<=\s)(?=[\"“])")
_PART = re.compile(r"\[[^\]]*\]\((?P<link>[^\s]+)\)|\[(?P<inner>[^\]]*)\]|(?P<word>[^\s\[]+)")
_NOT_INDEPENDENT = re.compile(
    r"(?i)[(\[]\s*(?:not[ -]independent|non-?independent|independent\s*[:=]\s*(?:false|no))"
    r"[^)\]]{0,200}[)\]]"
)
_QUOTED = re.compile(r'\A[*_]*["“](.*)["”][^"”]*\Z')  # a remark such as "(p. 3)" may follow
_ESCAPE = re.compile(r"\\(?=[][*_<>#~`]|\Z)")
_CONFIDENCE = re.compile(
    r"[\[*_`]*(-?(?:[0-9]{1,9}(?:\.[0-9]{1,20})?|\.[0-9]{1,20}))(?!\w|\s?%|[.,/–-][0-9])"
)


class _Builder:
    def __init__(self, source: str) -> None:
        self._source = source
        self.extents: dict[Steps, Extent] = {}

    def _take(self, steps: Steps, start: int, end: int) -> str:
        """The text there on one line, noting its place."""
        text = self._source[start:end]
        start += len(text) - len(text.lstrip(" \t\n")) if text.strip() else 0
        self.extents[steps] = Extent(start, start + len(text.strip()))
        return _ESCAPE.sub("", one_line(text))

    def finding(self, index: int, block: RawBlock) -> dict[str, Any]:
        header = block.header
        self.extents[(index,)] = Extent(header.start("word" if header["word"] else "id"), block.end)
        claim = self._take((index, "claim"), *block.claim.offsets).strip("*_~ ")
        finding: dict[str, Any] = {"id": self._take((index, "id"), *header.span("id"))}
        finding["claim"] = claim
        if re.search(DISCARDED, header[0]) or re.match(DISCARDED, claim):
            finding["discarded"] = True
        for key, region in block.fields.items():
            finding[key] = self._take((index, key), *region.offsets)
        if number := _CONFIDENCE.match(finding.get("confidence", "")):
            finding["confidence"] = float(number[1])
        if "evidence" in finding:
            finding["evidence"] = [
                self._item((index, "evidence", number), region)
                for number, region in enumerate(self._item_regions(block.fields["evidence"]))
            ]
        return finding

    def _item_regions(self, field: Extent) -> list[Extent]:
        regions: list[Extent] = []
        offset, first_indent = field.start - 1, None
        for line in self._source[field.start : field.end].split("\n"):
            start, offset = offset + 1, offset + 1 + len(line)
            indent, marker = indent_of(line), ITEM.match(line)
            if marker and (first_indent is None or indent <= first_indent + 1):
                if first_indent is None and start > field.start:
                    first_indent = indent
                regions.append(Extent(start + marker.end(), offset))
            elif first_indent is None and _UNNUMBERED_ITEM.match(line):
                regions.append(Extent(start, offset))
            elif regions and line.strip():
                regions[-1] = regions[-1]._replace(end=offset)
        inline = self._source[field.start : field.end].strip("*_ \t\n")
        if not regions and not re.fullmatch(r"(?is)\W*(?:(?:none|n/a)\b.*)?", inline):
            regions = [field]
        return [part for region in regions for part in self._parted(region)]

    def _parted(self, region: Extent) -> Iterator[Extent]:
        start = region.start
        for joint in _JOINED_ITEM.finditer(self._source, *region.offsets):
            yield Extent(start, joint.start())
            start = joint.end()
        yield Extent(start, region.end)

    def _item(self, steps: Steps, region: Extent) -> dict[str, Any]:
        self._take(steps, *region.offsets)
        start, end = self.extents[steps].offsets
        item: dict[str, Any] = {}
        text = self._source[start:end]
        if mark := _NOT_INDEPENDENT.search(text):
            item["independent"] = False
            text = (text[: mark.start()] + " " * len(mark[0]) + text[mark.end() :]).rstrip()
        stamp = _TIMESTAMP.search(re.split(r'\s["“]', text, maxsplit=1)[0])
        dash = _DASH.search(text, stamp.end() if stamp else 0)
        head_end = stamp.start() if stamp else dash.start() if dash else len(text)
        if stamp:
            group = "bracketed" if stamp["bracketed"] else "bare"
            place = start + stamp.start(group), start + stamp.end(group)
            item["timestamp"] = self._take((*steps, "timestamp"), *place)
        self._provenance(steps, item, start, list(_PART.finditer(text, 0, head_end)))
        if stamp and (not dash or text[stamp.end() : dash.start()].strip(" \n:,\\")[:1].isalnum()):
            excerpt_start = stamp.end()
        else:
            excerpt_start = dash.end() if dash else len(text)
        if text[excerpt_start:].strip():
            excerpt = self._take((*steps, "excerpt"), start + excerpt_start, start + len(text))
            item["excerpt"] = _QUOTED.sub(r"\1", excerpt)
        return item

    def _provenance(
        self, steps: Steps, item: dict[str, Any], start: int, parts: list[re.Match[str]]
    ) -> None:
        """The tool and the source, from what stands before the timestamp."""
        parts = [part for part in parts if re.search(r"\w", part[0]) or part["inner"] is not None]
        if "timestamp" not in item and len(parts) == 3 and parts[2]["inner"] is not None:
            stamp = parts.pop()
            place = start + stamp.start("inner"), start + stamp.end("inner")
            item["timestamp"] = self._take((*steps, "timestamp"), *place)
        only_source = len(parts) == 1 and re.search(r"[:/]", parts[0][0])
        for key, own in (("tool", parts[:1]), ("url", parts[1:])):
            if only_source:
                own = parts if key == "url" else []
            if own:
                self._take((*steps, key), start + own[0].start(), start + own[-1].end())
                words = (part["link"] or part["inner"] or part["word"] or "" for part in own)
                item[key] = _ESCAPE.sub(
                    "", one_line(" ".join(word.strip("`<>*") for word in words))
                )


def read_blocks(text: Text, source: str) -> list[Node]:
    """`source` is the text without its comments and quotation marks."""
    builder = _Builder(source)
    findings = [builder.finding(index, block) for index, block in enumerate(raw_blocks(source))]
    return Node(findings, text, locate_in(builder.extents)).items()

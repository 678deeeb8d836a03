"""Finds FINDING blocks in Markdown, and where each of their fields lies."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.phrases import one_line
from brenner_lint.syntax.node import Extent

LABELS = {
    "confidence": "CONFIDENCE",
    "evidence": "EVIDENCE",
    "cross_validation": "CROSS-VALIDATION",
    "bias_markers": "BIAS MARKERS",
    "gaps": "GAPS",
}

_DRESS = r"[ \t>]*+(?:\#{1,6}[ \t]++|(?:[-*+]|[0-9]{1,9}[.)])[ \t]++)?[*_~`]*+"
DISCARDED = r"\\?\[(?i:discarded)[^\]\n]{0,200}\][*_~ ]*+"
_HEADER = re.compile(
    rf"""^{_DRESS}
        (?: (?:{DISCARDED})? (?P<word>FINDING|Finding) [*_]*+[ ]++[*_]*+ (?:{DISCARDED})?
          | {DISCARDED} )
        (?P<id>(?i:RR)[-‐‑–_]?[0-9][\w.-]{{0,20}}?) [*_~ ]*+ (?:{DISCARDED}|\([^()\n]{{1,40}}\))?
        (?: (?P<colon>:)[*_]*+ | (?<=[ ])[-–—]++[ ] | $ )""",
    re.MULTILINE | re.VERBOSE,
)
_KNOWN_LABEL = (
    r"(?P<known>(?i:confidence|evidence|cross[-_ ‑–]?validation|bias[-_ ]?markers?|gaps?))"
)
_FIELD = re.compile(rf"{_DRESS}{_KNOWN_LABEL}(?:[*_`]*+ ?:[*_`]*+|[*_]*+[ \t]*$)")
_OTHER_FIELD = re.compile(
    r"[ \t]*+(?:[-*+][ \t]++)?(?:[A-Z][A-Z _/-]{2,40}:(?!\S)|\*\*[^*\n]{1,40}(?:\*\*:|:\*\*))"
)
ITEM = re.compile(r"[ \t]*+(?:[-*+]|[0-9]{1,3}\\?[.)])[ \t]++")


class RawBlock(NamedTuple):
    header: re.Match[str]
    claim: Extent
    fields: dict[str, Extent]
    end: int


def _key(label: str) -> str:
    return next(key for key in LABELS if key[:3] == label[:3].lower())


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _read_block(source: str, header: re.Match[str], limit: int) -> RawBlock:
    first_line, *lines = source[header.end() : limit].split("\n")
    offset = end = header.end() + len(first_line)
    regions = {"claim": Extent(header.end(), end)}
    current = None if "#" in header[0] and first_line.strip() else "claim"
    after_blank, label_indent = False, 0
    for line in lines:
        start, offset = offset + 1, offset + 1 + len(line)
        content = line.strip()
        field = _FIELD.match(line)
        if field and not (":" in field[0] or "#" in field[0] or "*" in field[0]):
            field = None  # a wrapped line that is just the word "evidence"
        if not content or content.startswith(("```", "~~~")):
            current, after_blank = current if current == "evidence" and not content else None, True
            continue
        if field and (key := _key(field["known"])) not in regions:
            current, regions[key] = key, Extent(start + field.end(), offset)
            label_indent = indent_of(line)
        elif current == "evidence" and indent_of(line) > label_indent:
            # Under an item, even a line that starts "RESULTS:" is more of its excerpt.
            regions[current] = regions[current]._replace(end=offset)
        elif re.match(r"#{1,6} |[-*_]{3,}$", content):
            break
        elif field or _OTHER_FIELD.match(line):
            current = None
        elif current and not (after_blank and not ITEM.match(line) and line[0] not in " \t["):
            regions[current] = regions[current]._replace(end=offset)
        else:
            current = None
            continue
        end, after_blank = offset, False
    return RawBlock(header, regions.pop("claim"), regions, end)


def raw_blocks(source: str) -> Iterator[RawBlock]:
    """Every block that is not a template, or prose that merely starts like a block."""
    headers = list(_HEADER.finditer(source))
    named = {header["id"] for header in headers if header["word"]}
    limits = [header.start() for header in headers[1:]] + [len(source)]
    for header, limit in zip(headers, limits, strict=False):
        block = _read_block(source, header, limit)
        claim = one_line(source[slice(*block.claim.offsets)]).strip("*_` ")
        discarded = "discarded" in (header[0] + claim).lower()
        is_template = re.fullmatch(r"\\?\[[^\[\]]*\]\.?|<[^<>]*>", claim) and not discarded
        is_sure = header["word"] == "FINDING" and header["colon"]
        is_mention = not header["word"] and header["id"] in named
        if (is_sure or block.fields or discarded) and not is_template and not is_mention:
            yield block


def has_findings(source: str) -> bool:
    """Whether the blocks are ours. Audit reports have findings with a "Confidence" too."""
    return any(
        {"cross_validation", "bias_markers"} & set(block.fields)
        or re.search(r"CONFIDENCE[*_]*:", source[block.header.end() : block.end])
        for block in raw_blocks(source)
    )

"""The quotations in an artifact that have a citation straight after them."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from brenner_lint.formats.artifact import Artifact, between
from brenner_lint.formats.citations import Citation, Kind
from brenner_lint.syntax.markdown import Block
from brenner_lint.syntax.text import Span

_LEAST_WORDS = 4
_LONGEST = 20_000
_MOST_NESTED = 40
_UNSPACED = r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]"

# Each closing mark, with the marks that may open it.
_OPENERS = {'"': '"“„', "”": '“"„', "“": "„", "»": "«", "」": "「", "’": "‘'", "'": "'‘"}
_LEAD = re.compile(
    r"""["”“»」’'][*_]{0,3}[.,;:]?\s{0,20}(?:[-–—]{1,2}\s?)?"""
    r"\\?[(\[]?(?:see |cf\. )?[`*\[]{0,3}\Z"
)
_JOINER = re.compile(r"[\s`*,;&()\[\]\\]*+(?:(?:and|or)\b[\s`*(\[]*+)?")
_ROW = re.compile(r"[ \t]{0,100}\|")
_TAIL = re.compile(r"[\s`*)\].\\]*")
# What stands between a block quote's words and its citation: a dash with a name, or brackets.
_ATTRIBUTION = re.compile(
    r"""(?:\n[ \t]*(?:[-–—]{1,2}|Source:)[^\n]*
         | (?<=["”])\s*[-–—]{1,2}[^\n"”]{0,80}
         | (?<=[.!?])\ +(?:[–—]|--)[^\n.]{0,40}
         | \([^()]{0,60}
         | [-–—\s]*+\\?[(\[`*]*+)\Z""",
    re.VERBOSE,
)


class CitedQuotation(NamedTuple):
    text: str
    span: Span
    citations: list[Citation]


def _groups(artifact: Artifact, citations: list[Citation]) -> Iterator[list[Citation]]:
    """Runs of citations with nothing but punctuation between them."""
    group: list[Citation] = []
    for citation in citations:
        if group and (
            not _JOINER.fullmatch(gap := artifact.prose[group[-1].end : citation.start])
            or re.search(r"\n\s*\n", gap)
        ):
            yield group
            group = []
        group.append(citation)
    if group:
        yield group


def _checkable(group: list[Citation]) -> list[Citation]:
    return [citation for citation in group if citation.kind in (Kind.EVIDENCE, Kind.SECTION)]


def _marks_before(prose: str, floor: int, end: int, marks: str) -> Iterator[int]:
    """From the nearest back, through windows that grow, so that a near one costs little."""
    pattern, width = re.compile(f"[{marks}]"), 256
    while end > floor:
        start = max(end - width, floor)
        yield from reversed([mark.start() for mark in pattern.finditer(prose, start, end)])
        end, width = start, 2 * width


def _opening(prose: str, floor: int, closing: int) -> int | None:
    """Where the quotation that closes here opens, past any that are nested in it."""
    openers, depth = _OPENERS[prose[closing]], 0
    for at in islice(_marks_before(prose, floor, closing, openers + prose[closing]), _MOST_NESTED):
        starts_word = not prose[at - 1 : at].isalnum() and not prose[at + 1].isspace()
        if prose[at] in openers and (starts_word or prose[at] not in "\"'"):
            if not depth:
                return at
            depth -= 1
        elif prose[at] in '"”»」' and not prose[at - 1 : at].isdigit():
            depth += 1
    return None


def _is_long_enough(text: str) -> bool:
    return len(text.split()) >= _LEAST_WORDS or len(re.findall(_UNSPACED, text)) >= 2 * _LEAST_WORDS


def _inline(artifact: Artifact, group: list[Citation], floor: int) -> CitedQuotation | None:
    prose, start = artifact.markdown.prose, group[0].start
    leaves = artifact.markdown.leaves
    block = leaves[max(bisect_left(leaves, start + 1, key=lambda leaf: leaf.start) - 1, 0)]
    floor = max(floor, block.start, start - _LONGEST)
    lead = _LEAD.search(prose, max(start - 40, floor), start)
    if not lead or (opening := _opening(prose, floor, lead.start())) is None:
        return None
    text = prose[opening + 1 : lead.start()]
    in_row = bool(_ROW.match(prose, artifact.text.line_at(start).start))
    if not _is_long_enough(text) or (in_row and re.search(r"(?<!\\)\|", text)):
        return None
    span = artifact.text.span(opening + 1, lead.start())
    return CitedQuotation(text.replace("\\|", "|"), span, _checkable(group))


def _block_quote(artifact: Artifact, block: Block, group: list[Citation]) -> CitedQuotation | None:
    prose = artifact.markdown.prose
    body = prose[block.start : group[0].start]
    # Fields, tables, headings and alerts are the author's own words, merely set off.
    if re.search(r"(?m)^[ \t]*(?:\||#+ |\[!|(?:[-*+] )?\*\*[^*\n]+(?:\*\*:|:\*\*))", body):
        return None
    if re.search(r"(?i)\b(?:see|in|from|by|of|per|cf\.)\s+[`*\[]*\Z", body[-40:]):
        return None  # the citation is part of the sentence
    attribution = _ATTRIBUTION.search(body, max(len(body) - 200, 0))
    text = body[: attribution.start() if attribution else None].rstrip()
    start = block.start + len(text) - len(text.lstrip())
    span = artifact.text.span(start, block.start + len(text))
    return CitedQuotation(text.lstrip(), span, _checkable(group)) if text else None


def cited_quotations(artifact: Artifact, citations: list[Citation]) -> list[CitedQuotation]:
    found: dict[int, CitedQuotation | None] = {}  # by the end of their last citation
    ends = [0]
    for group in _groups(artifact, citations):
        if quotation := _inline(artifact, group, ends[-1]):
            found[group[-1].end] = quotation
            ends.append(group[-1].end)
    for block in artifact.markdown.blocks:
        if block.kind == "blockquote" and not block.quoted:
            groups = list(_groups(artifact, between(citations, block.start, block.end)))
            if len(groups) == 1 and _TAIL.fullmatch(artifact.prose, groups[0][-1].end, block.end):
                found.setdefault(groups[0][-1].end, _block_quote(artifact, block, groups[0]))
    return [quotation for quotation in found.values() if quotation and quotation.citations]

"""A block with its citations masked, character for character, to tell what stands beside what."""

import re
from collections.abc import Sequence

from brenner_lint.citations.model import Citation
from brenner_lint.matching.signs import ASIDE, CITATION, LOCATOR, MASKS
from brenner_lint.prose.model import Block, Mark, MarkKind, Prose

_BRACKETS = re.compile(r"\([^()\[\]]{0,2000}\)|\[[^()\[\]]{0,2000}\]")
_SMALL_WORDS = (
    "see|also|of|the|for|on|doi|url|cf|e\\.g|and|or|et|al|in|at|via|as|cited|quoted|emphasis|added|ibid|pdf|n\\.d"
    "|p|pp|pg|pages?|ch|chap|chapter|sec|section|para|fig|figure|table|lines?|ff?|vol|cite"
    "|van|von|de|der|den|del|la|le|da|di|[ivxlc]+"
)
# Names, numbers and the small words of a reference, with any punctuation but a sentence's.
REFERENCE_WORD = rf"(?:[^\W\d_a-z][\w'’-]*+|[0-9]\w*+|(?:{_SMALL_WORDS})\b)"
_ONLY_REFERENCE = re.compile(rf"(?:[{MASKS}\s.,;:&*_@§¶#+/–—-]++|{REFERENCE_WORD})*+")
_NO_MARKS = str.maketrans(dict.fromkeys('"“”„«».!?()[]', "x"))


def _bracket_mask(match: re.Match[str]) -> str:
    inside = match[0][1:-1]
    if not _ONLY_REFERENCE.fullmatch(inside):
        return match[0]
    if CITATION in inside or ASIDE in inside:
        return ASIDE * len(match[0])
    return LOCATOR * len(match[0]) if re.search(rf"[0-9{LOCATOR}]|pdf", inside) else match[0]


def masked(prose: Prose, block: Block, citations: Sequence[Citation], marks: Sequence[Mark]) -> str:
    """`citations` and `marks` are those of the block. Code keeps its length and loses its marks."""
    text = prose.text[block.start : block.end]
    stretches = [mark.offsets for mark in marks if mark.kind in (MarkKind.CODE, MarkKind.TARGET)]
    pieces, done = [], 0
    for start, end in stretches:
        start, end = max(start - block.start, done), min(end - block.start, len(text))
        pieces += [text[done:start], text[start:end].translate(_NO_MARKS)]
        done = max(end, done)
    text = "".join([*pieces, text[done:]])
    pieces, done = [], 0
    for citation in citations:
        start, end = (
            max(citation.start - block.start, done),
            min(citation.end - block.start, len(text)),
        )
        # A link's text may be, or hold, the quotation itself.
        holds_marks = citation.form.may_be_quoted and re.search('["“”«»]', text[start:end])
        if end > start and not holds_marks:
            pieces += [text[done:start], CITATION * (end - start)]
            done = end
    text = "".join([*pieces, text[done:]])
    for _ in range(2):  # as in "(Example [3])"
        if "(" in text or "[" in text:
            text = _BRACKETS.sub(_bracket_mask, text)
    return text

"""Whether a quotation differs from its source only where the source's symbols cannot be read."""

import re

from rapidfuzz.distance import Indel

from brenner_lint.matching.markers import without_markers
from brenner_lint.matching.matcher import match
from brenner_lint.matching.searchable import Searchable
from brenner_lint.matching.signs import GARBLED
from brenner_lint.matching.skeleton import Skeleton

_MARGIN = 60
_SYMBOL = r"[=<>+±×°µα-ωΑ-Ω′∼~≈≤≥→−®]"


def _gaps(ours: str, theirs: str) -> list[tuple[int, int, int, int]]:
    """Where two texts differ: from and to in ours, and from and to in theirs."""
    blocks = Indel.opcodes(ours, theirs).as_matching_blocks()
    ends = [(0, 0), *((block.a + block.size, block.b + block.size) for block in blocks)]
    return [(a, block.a, b, block.b) for (a, b), block in zip(ends, blocks, strict=False)]


def _mended(quotation: str, original: str) -> str:
    """The original with the quotation's character in place of each that is garbled or lost."""
    ours = re.sub(r"\s", "", quotation)
    places = [match.start() for match in re.finditer(r"\S", original)]
    characters = list(original)
    for our_start, our_end, start, end in _gaps(ours, "".join(original.split())):
        quoted = ours[our_start:our_end]
        garbled = [at for at in places[start:end] if original[at] == GARBLED]
        if (
            garbled
            and len(Skeleton(quoted).starts) <= len(garbled)
            and len(quoted) <= 2 * len(garbled) + 2
        ):
            for at in garbled:
                characters[at] = ""
            # At the quotation's start, the gap holds all that comes before it too.
            characters[garbled[0 if our_start else -1]] = quoted
        elif start == end and 0 < start < len(places) and re.fullmatch(_SYMBOL, quoted):
            characters[places[start]] = quoted + characters[places[start]]
    return "".join(characters)


def differs_only_in_symbols(quotation: str, source: Searchable, start: int, end: int) -> bool:
    """`start` and `end` are those of the passage that is most like it."""
    original = source.text[max(start - _MARGIN, 0) : end + _MARGIN]
    readings = (original, without_markers(original))
    return any(
        match(quotation, Searchable(_mended(quotation, text))).holds for text in readings if text
    )

"""The passage that a failed quotation was most likely taken from. Never a verdict, only a hint."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from brenner_lint.matching.searchable import Searchable
from brenner_lint.matching.skeleton import Skeleton
from brenner_lint.matching.typography import with_plain_marks
from brenner_lint.phrases import one_line, with_ellipses

# Unrelated English of the same length scores up to about 60.
_RESEMBLES = 70
_SHORT_WORDS = 6
_NEAR_MISS_LETTERS = 85
_NEAR_MISS_WORDS = 70
_PROBE = 64
_LONGEST = 1500
_WORDS_AROUND = 10


class Window(NamedTuple):
    start: int
    end: int


class Difference(NamedTuple):
    """Both texts around where they part, plain and with the differing words «marked»."""

    original: str
    marked_quotation: str
    marked_original: str


def _align(quotation: str, text: str, low: int, high: int) -> tuple[float, Window]:
    from rapidfuzz import fuzz

    window = text[low:high].replace("\n", " ")
    if len(window) <= len(quotation):
        # Otherwise a tiny source would resemble any quotation that happens to hold it.
        return fuzz.ratio(quotation, window), Window(low, low + len(window))
    alignment = fuzz.partial_ratio_alignment(quotation, window)
    if alignment is None:
        return 0, Window(0, 0)
    return alignment.score, Window(low + alignment.dest_start, low + alignment.dest_end)


def nearest(quotation: str, source: Searchable) -> Window | None:
    """None if nothing in the source resembles the quotation."""
    quotation, text = one_line(quotation)[:_LONGEST], source.text
    low, high = 0, len(text)
    if len(quotation) > 2 * _PROBE and high > 8 * len(quotation):
        # Aligning is slow for long needles, so short probes narrow the place first.
        offsets = (0, len(quotation) // 2, len(quotation) - _PROBE)
        probes = ((_align(quotation[at : at + _PROBE], text, 0, high), at) for at in offsets)
        (_, probe), offset = max(probes)
        low = max(probe.start - offset - len(quotation) // 2, 0)
        high = low + 2 * len(quotation)
    score, (start, end) = _align(quotation, text, low, high)
    if score < _RESEMBLES:
        return None
    # A dropped or an added word shifts the window, so take a few more words on each side.
    before = re.search(r"(?:\S{1,30}\s+){0,3}\S{0,30}\Z", text[max(start - 60, 0) : start])
    after = re.match(r"\S{0,30}(?:\s+\S{1,30}){0,3}", text[end : end + 60])
    wide = Window(start - len(before[0] if before else ""), end + len(after[0] if after else ""))
    return _trimmed(quotation, text, wide)


def is_near_miss(quotation: str, original: str) -> bool:
    """Stricter than resembling, as an author's own phrase may resemble the source too."""
    from rapidfuzz import fuzz

    ours, theirs = _keys(quotation[:_LONGEST].split()), _keys(original.split())
    if len(ours) < _SHORT_WORDS:
        return fuzz.ratio(" ".join(ours), " ".join(theirs)) >= _NEAR_MISS_LETTERS
    return fuzz.ratio(ours, theirs) >= _NEAR_MISS_WORDS


def _keys(words: list[str]) -> list[str]:
    return [Skeleton(word).key or word for word in words]


def _trimmed(quotation: str, text: str, passage: Window) -> Window:
    """Without the words that lie beyond the quotation's two ends."""
    words = list(re.compile(r"\S+").finditer(text, *passage))
    ours = _keys(quotation.split())
    matcher = SequenceMatcher(None, ours, _keys([word[0] for word in words]), autojunk=False)
    *blocks, _ = matcher.get_matching_blocks()
    blocks = [block for block in blocks if block.size > 1] or blocks
    if not blocks:
        return passage
    first = max(blocks[0].b - blocks[0].a, 0)
    last = min(blocks[-1].b + len(ours) - blocks[-1].a, len(words))
    return Window(words[first].start(), words[last - 1].end())


def _excerpt(words: list[str], changed: list[tuple[int, int]], marks: str = "") -> str:
    words = list(words)
    for start, end in changed if marks else ():
        if start < end:
            words[start] = marks[0] + words[start]
            words[end - 1] += marks[1]
    first = max(changed[0][0] - _WORDS_AROUND, 0) if changed else 0
    last = min(changed[-1][1] + _WORDS_AROUND if changed else len(words), first + 30)
    shown = " ".join(words[first:last])[:300]
    return with_ellipses(shown, before=first > 0, after=last < len(words))


def difference(quotation: str, original: str) -> Difference:
    ours, theirs = quotation[:_LONGEST].split(), original[: _LONGEST + 200].split()
    bare = [[with_plain_marks(word).strip("'") for word in words] for words in (ours, theirs)]
    for words in filter(None, bare):
        words[0] = words[0][:1].lower() + words[0][1:]
        words[-1] = words[-1].rstrip(".,;:!?")
    opcodes = SequenceMatcher(None, bare[0], bare[1], autojunk=False).get_opcodes()
    changes = [opcode for opcode in opcodes if opcode[0] != "equal"]
    our_changes = [(change[1], change[2]) for change in changes]
    their_changes = [(change[3], change[4]) for change in changes]
    return Difference(
        _excerpt(theirs, their_changes),
        _excerpt(ours, our_changes, "«»"),
        _excerpt(theirs, their_changes, "«»"),
    )

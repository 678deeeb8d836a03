"""How a reader makes `Prose`: it says what to hide, replace and mark, by offsets in the source."""

from collections.abc import Iterable

from brenner_lint.matching.signs import GARBLED, RAISED, TO_SUPERSCRIPT
from brenner_lint.prose.model import Block, Mark, MarkKind, Origin, Parts, Prose, Shift, shown_at
from brenner_lint.syntax.text import Edit, Place, Span, blanked


def underlined(text: str) -> str:
    """Typists make ±, ≤ and ≥ by underlining a sign, which may then be quoted as either."""
    return GARBLED if text in ("+", "<", ">") else text


def raised(text: str, before: str) -> str:
    """Superscript as plain text. Flattening 10² to 102 would change a number."""
    return text.translate(TO_SUPERSCRIPT) if before[-1:].isdigit() else RAISED + text


def in_parts(path: str, pieces: Iterable[tuple[str, str]], *, is_partial: bool = False) -> Prose:
    """Of a file without lines. Each piece of text comes with the name of its page or cue."""
    texts, starts, names, length = [], [], list[str](), 0
    for name, text in pieces:
        if names[-1:] != [name]:
            starts.append(length)
            names.append(name)
        texts.append(text)
        length += len(text)
    return Prose("".join(texts), Parts(path, starts, names, is_partial))


class ProseBuilder:
    def __init__(self, source: str, origin: Origin) -> None:
        self.source = source
        self.blocks: list[Block] = []
        self._origin = origin
        self._blanks: list[tuple[int, int]] = []
        self._edits: list[Edit] = []
        self._marks: list[Mark] = []

    def replace(self, start: int, end: int, shown: str = "") -> None:
        self._edits.append(Edit(start, end, shown))

    def blank(self, start: int, end: int) -> None:
        """For whole lines that are no prose. Their line ends stay."""
        self._blanks.append((start, end))

    def mark(self, start: int, end: int, kind: MarkKind, value: str = "") -> None:
        self._marks.append(Mark(start, end, kind, value))

    def place(self, start: int, end: int) -> Span | Place:
        return self._origin.place(start, end)

    def finish(self) -> Prose:
        source = blanked(self.source, self._blanks)
        blocks, marks = sorted(self.blocks, key=_outer_first), sorted(self._marks, key=_outer_first)
        if not self._edits:
            return Prose(source, self._origin, blocks, marks)
        pieces, shifts, done, length = [], [], 0, 0
        for start, end, shown in sorted(self._edits):
            if start >= done:  # an edit inside another is hidden with it
                length += start - done
                pieces += [source[done:start], shown]
                shifts.append(Shift(start, end, length, length + len(shown)))
                done, length = end, length + len(shown)
        pieces.append(source[done:])
        blocks = [
            Block(shown_at(shifts, start), shown_at(shifts, end), kind, label, level)
            for start, end, kind, label, level in blocks
        ]
        marks = [
            Mark(shown_at(shifts, start), shown_at(shifts, end), kind, value)
            for start, end, kind, value in marks
        ]
        return Prose("".join(pieces), self._origin, blocks, marks, shifts)


def _outer_first(stretch: Block | Mark) -> tuple[int, int]:
    return stretch.start, -stretch.end

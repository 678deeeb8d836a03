"""Makes `Prose` from the paragraphs that were taken out of a Word file or a PDF."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from brenner_lint.prose.model import Block, BlockKind, Lines, Mark, MarkKind, Prose
from brenner_lint.syntax.text import ExtractedText


class Paragraph(NamedTuple):
    """It holds only JSON values, so that it can be cached. Its offsets count from its start."""

    text: str
    level: int = 0  # of a heading
    is_quote: bool = False
    note: str = ""  # the label of the footnote that it belongs to
    marks: Sequence[tuple[int, int, str, str]] = ()  # each with the name of its kind
    parts: Sequence[tuple[int, str]] = ()  # that start in it, such as "on page 2"


def _holders(paragraph: Paragraph) -> list[tuple[BlockKind, str]]:
    note = [(BlockKind.NOTE, paragraph.note)] if paragraph.note else []
    return note + ([(BlockKind.QUOTE, "")] if paragraph.is_quote else [])


def assembled(path: str, paragraphs: Iterable[Paragraph]) -> Prose:
    pieces, blocks, marks, parts = list[str](), list[Block](), list[Mark](), list[tuple[int, str]]()
    start, open_holders = 0, dict[tuple[BlockKind, str], int]()
    for paragraph in paragraphs:
        end = start + len(paragraph.text)
        open_holders = {holder: open_holders.get(holder, -1) for holder in _holders(paragraph)}
        for (kind, label), index in open_holders.items():
            if index < 0:
                open_holders[kind, label] = len(blocks)
                blocks.append(Block(start, end, kind, label))
            else:
                blocks[index] = blocks[index]._replace(end=end)
        kind = BlockKind.HEADING if paragraph.level else BlockKind.TEXT
        blocks.append(Block(start, end, kind, level=paragraph.level))
        marks += [
            Mark(start + first, start + last, MarkKind[name], value)
            for first, last, name, value in sorted(paragraph.marks)
        ]
        parts += [(start + offset, name) for offset, name in paragraph.parts]
        pieces += [paragraph.text.replace("\r", " "), "\n\n"]
        start = end + 2
    text = ExtractedText(path, "".join(pieces), parts)
    return Prose(text.value, Lines(text), blocks, marks)

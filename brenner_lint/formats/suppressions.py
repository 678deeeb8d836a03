"""`<!-- brenner-lint: ignore[RULE] reason -->` comments in Markdown."""

import re
from bisect import bisect_right
from typing import NamedTuple

from brenner_lint.syntax.markdown import Block, Markdown
from brenner_lint.syntax.text import Span

_WORDS = re.compile(r"\S")
_COMMENT = re.compile(r"<!--\s*brenner-lint\s*:\s*ignore(-file)?\s*\[([^\]]*)\]")


class Suppression(NamedTuple):
    """One rule or family that one comment names, and the offsets that it covers."""

    name: str
    span: Span
    start: int
    end: int


def _next_block_end(markdown: Markdown, blocks: list[Block], comment_end: int) -> int:
    line_end = markdown.text.line_at(comment_end).end
    index = bisect_right(blocks, line_end, key=lambda block: block.start)
    if index == len(blocks):
        return line_end + 1
    block = blocks[index]
    return markdown.section_end(block) if block.kind == "heading" else block.end


def suppressions_in(markdown: Markdown) -> list[Suppression]:
    text, found = markdown.text, []
    blocks = [it for it in markdown.blocks if _WORDS.search(markdown.unquoted, it.start, it.end)]
    for start, end in markdown.comments:
        if not (comment := _COMMENT.match(text.value, start, end)):
            continue
        if comment[1]:
            covered = 0, len(text.value) + 1
        else:
            covered = text.line_at(start).start, _next_block_end(markdown, blocks, end)
        for name in re.compile(r"[^,\s]+").finditer(text.value, *comment.span(2)):
            found.append(Suppression(name[0], text.span(*name.span()), *covered))
    return found

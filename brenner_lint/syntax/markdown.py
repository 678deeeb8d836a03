"""The blocks and comments of Markdown, each with its place."""

import re
from collections.abc import Iterator
from functools import cached_property

from brenner_lint import limits
from brenner_lint.syntax.markdown_blocks import BlockReader, MarkdownBlock, block_parser
from brenner_lint.syntax.text import Cause, Text, Unreadable, blanked
from brenner_lint.syntax.yaml import front_matter

_LEAVES = ("paragraph", "heading", "fence", "code_block", "html_block")
_QUOTE_MARKS = r"(?m)^(?:[ \t]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?>)++"


def _comments_in(block: str, shift: int) -> Iterator[tuple[int, int]]:
    from markdown_it.rules_inline import StateInline, backtick

    state, opening = StateInline(block, block_parser(False), {}, []), re.compile(r"\\.|`|<!--")
    while match := opening.search(block, state.pos):
        state.pos = match.end()
        if match[0] == "`":
            state.pos = match.start()
            backtick(state, True)
        elif match[0] == "<!--":
            if (close := block.find("-->", match.start() + 2)) < 0:
                return
            state.pos = close + 3
            yield shift + match.start(), shift + state.pos


class Markdown:
    def __init__(self, text: Text, *, is_part: bool = False) -> None:
        self.text = text
        self.front_matter = None if is_part else front_matter(text.value)
        self._body_start = self.front_matter.end() if self.front_matter else 0
        if text.value.count("\n") > limits.MARKDOWN_LINES:
            message = f"the file has more than {limits.MARKDOWN_LINES:,} lines; split it"
            raise Unreadable(Cause.LIMIT, text.span(0, 0), message)
        reader = BlockReader(text)
        self.blocks = reader.blocks(self._body_start)
        self.definitions = reader.definitions
        self.leaves = [block for block in self.blocks if block.kind in _LEAVES]
        self.headings = [block for block in self.leaves if block.kind == "heading"]
        self.fences = [block for block in self.leaves if block.kind == "fence"]

    @cached_property
    def comments(self) -> list[tuple[int, int]]:
        """Where the HTML comments are. One that is shown in code is not a comment."""
        source = self.text.value
        if "<!--" not in source:
            return []
        comments: list[tuple[int, int]] = []
        for block in self.leaves:
            is_code = block.kind in ("fence", "code_block")
            if not is_code and source.find("<!--", block.start, block.end) >= 0:
                comments += _comments_in(source[block.start : block.end], block.start)
        return comments

    @cached_property
    def unquoted(self) -> str:
        """The text without front matter, comments, no-break spaces and block quotes' marks."""
        source = self.text.value.replace("\xa0", " ")
        marks = [
            (mark.start() + at, mark.start() + at + 1)
            for block in self.blocks
            if block.kind == "blockquote" and not block.quoted
            for mark in re.compile(_QUOTE_MARKS).finditer(source, block.start, block.end)
            for at, character in enumerate(mark[0])
            if character == ">"
        ]
        return blanked(source, [(0, self._body_start), *self.comments, *marks])

    @cached_property
    def unfenced(self) -> str:
        """`unquoted`, without fences too."""
        return blanked(self.unquoted, [(fence.start, fence.end) for fence in self.fences])

    def fence_content(self, fence: MarkdownBlock) -> tuple[int, str]:
        """Where a fence's content starts, and the content."""
        opening, _, rest = self.unquoted[fence.start : fence.end].partition("\n")
        content, _, last = rest.rstrip("\n").rpartition("\n")
        closed = last.strip().startswith(("```", "~~~"))
        return fence.start + len(opening) + 1, content if closed else rest

    @cached_property
    def _section_ends(self) -> dict[int, int]:
        ends: dict[int, int] = {}
        next_at_level = [len(self.text.value)] * 7
        for heading in reversed(self.headings):
            ends[heading.start] = min(next_at_level[: heading.level + 1])
            next_at_level[heading.level] = heading.start
        return ends

    def section_end(self, heading: MarkdownBlock) -> int:
        """Where the next heading of the same or a higher rank starts."""
        return self._section_ends[heading.start]

"""The blocks and comments of Markdown, each with its place."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from brenner_lint import limits
from brenner_lint.syntax.text import Cause, Text, Unreadable, blanked
from brenner_lint.syntax.yaml import front_matter

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_LEAVES = ("paragraph", "heading", "fence", "code_block", "html_block")
_QUOTE_MARKS = re.compile(r"^(?:[ \t]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?>)++", re.MULTILINE)


class MarkdownBlock(NamedTuple):
    kind: str  # markdown-it's name for it, without `_open`
    start: int
    end: int  # just past its last line
    level: int = 0  # of a heading
    title: str = ""  # a heading's text, a fence's info string, or a footnote's label
    quoted: bool = False


@cache
def _parser(has_definitions: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Tables stay off: their rows are read as lines, which is quicker and drops no cell.
    options = {"maxNesting": limits.NESTING + 2, "inline_definitions": True}
    parser = MarkdownIt("commonmark", options).disable(["inline", "normalize", "text_join"])
    if not has_definitions:
        return parser.disable("reference")
    from mdit_py_plugins.footnote import footnote_plugin

    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser.use(footnote_plugin, inline=False, move_to_end=False)


def _comments_in(block: str, shift: int) -> Iterator[tuple[int, int]]:
    from markdown_it.rules_inline import StateInline, backtick

    state, opening = StateInline(block, _parser(False), {}, []), re.compile(r"\\.|`|<!--")
    while found := opening.search(block, state.pos):
        state.pos = found.end()
        if found[0] == "`":
            state.pos = found.start()
            backtick(state, True)
        elif found[0] == "<!--":
            if (close := block.find("-->", found.start() + 2)) < 0:
                return
            state.pos = close + 3
            yield shift + found.start(), shift + state.pos


class Markdown:
    def __init__(self, text: Text, *, is_part: bool = False) -> None:
        self.text = text
        self.front_matter = None if is_part else front_matter(text.value)
        self._body_start = self.front_matter.end() if self.front_matter else 0
        if text.value.count("\n") > limits.MARKDOWN_LINES:
            message = f"the file has more than {limits.MARKDOWN_LINES:,} lines; split it"
            raise Unreadable(Cause.LIMIT, text.span(0, 0), message)
        self.definitions: dict[str, Any] = {}  # of links, as markdown-it keeps them
        self.blocks = list(self._read_blocks())
        self.leaves = [block for block in self.blocks if block.kind in _LEAVES]
        self.headings = [block for block in self.leaves if block.kind == "heading"]
        self.fences = [block for block in self.leaves if block.kind == "fence"]

    def _read_blocks(self) -> Iterator[MarkdownBlock]:
        source = self.text.value.replace("#\xa0", "# ")  # a no-break space is easily typed
        body = "\n" * source.count("\n", 0, self._body_start) + source[self._body_start :]
        starts = [*self.text.line_starts, len(source)]
        tokens = _parser("]:" in body).parse(body, self.definitions)
        quote_end = 0
        for index, token in enumerate(tokens):
            if token.map is None or token.type == "inline":
                continue
            kind = token.type.removesuffix("_open")
            start, end = starts[token.map[0]], starts[min(token.map[1], len(starts) - 1)]
            if token.level >= limits.NESTING:
                message = f"lists or quotations are nested more than {limits.NESTING} levels deep"
                raise Unreadable(Cause.LIMIT, self.text.span(start, start + 1), message)
            level, title = 0, token.meta.get("label", token.info.strip())
            if kind == "heading":
                level, title = int(token.tag[1]), tokens[index + 1].content
                # A rule typed straight under fields or a table is not meant to make a heading.
                if token.markup in "-=" and re.search(r"\n|\*\*:|:\*\*", title):
                    kind = "paragraph"
            yield MarkdownBlock(kind, start, end, level, title, quoted=start < quote_end)
            if kind == "blockquote":
                quote_end = max(quote_end, end)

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
            for mark in _QUOTE_MARKS.finditer(source, block.start, block.end)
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

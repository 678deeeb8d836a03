"""Markdown's block structure, and views of the text in which offsets stay true.

markdown-it gives no positions for inline content. So rules search a copy of the text in which
whatever must not count, such as fences and comments, has been turned into spaces.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint import limits
from brenner_lint.syntax.text import Cause, Text, Unreadable
from brenner_lint.syntax.yaml import front_matter

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Link destinations, autolinks and bare addresses.
URL = r"\]\((?:[^()\s]++|\([^()\s]*+\))*+\)|(?<=\]: )[./]\S++"
URL += r"|(?:(?:https?|ftp|file)://|www\.)[^\s<>\]|\"”]++"
CODE_SPAN = r"(?<![`\\])(?P<ticks>`{1,3})(?!`)(?:[^\n]|\n(?!\n)){1,1000}?(?<!`)(?P=ticks)(?!`)"

_LEAVES = ("paragraph", "heading", "fence", "code_block", "html_block")
_QUOTE_MARKS = re.compile(r"^(?:[ \t]*+(?:(?:[-*+]|\d{1,9}[.)])[ \t]++)?>)++", re.MULTILINE)


class Block(NamedTuple):
    kind: str  # markdown-it's name for it, without `_open`
    start: int
    end: int  # just past its last line
    level: int = 0  # of a heading
    title: str = ""  # a heading's text, or a fence's info string
    quoted: bool = False


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Tables stay off: their rows are read as lines, which is quicker and drops no cell.
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 2})
    return parser.disable(["inline", "normalize", "text_join", "reference"])


def blanked(source: str, ranges: Iterable[tuple[int, int]]) -> str:
    """The text with these ranges turned into spaces. Line ends stay."""
    pieces, done = [], 0
    for start, end in sorted(ranges):
        if end > (start := max(start, done)):
            lines = source[start:end].split("\n")
            pieces += [source[done:start], "\n".join([" " * len(line) for line in lines])]
            done = end
    return "".join([*pieces, source[done:]])


class Markdown:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.front_matter = front_matter(text.value)
        self._body_start = self.front_matter.end() if self.front_matter else 0
        if text.value.count("\n") > limits.MARKDOWN_LINES:
            message = f"the file has more than {limits.MARKDOWN_LINES:,} lines; split it"
            raise Unreadable(Cause.LIMIT, text.span(0, 0), message)
        self.blocks = list(self._read_blocks())
        self.leaves = [block for block in self.blocks if block.kind in _LEAVES]
        self.headings = [block for block in self.leaves if block.kind == "heading"]
        self.fences = [block for block in self.leaves if block.kind == "fence"]

    def _read_blocks(self) -> Iterator[Block]:
        source = self.text.value.replace("#\xa0", "# ")  # a no-break space is easily typed
        body = "\n" * source.count("\n", 0, self._body_start) + source[self._body_start :]
        starts = [*self.text.line_starts, len(source)]
        tokens = _parser().parse(body)
        quote_end = 0
        for index, token in enumerate(tokens):
            if token.map is None or token.type == "inline":
                continue
            kind = token.type.removesuffix("_open")
            start, end = starts[token.map[0]], starts[min(token.map[1], len(starts) - 1)]
            if token.level >= limits.NESTING:
                message = f"lists or quotations are nested more than {limits.NESTING} levels deep"
                raise Unreadable(Cause.LIMIT, self.text.span(start, start + 1), message)
            level, title = 0, token.info.strip()
            if kind == "heading":
                level, title = int(token.tag[1]), tokens[index + 1].content
                # A rule typed straight under fields or a table is not meant to make a heading.
                if token.markup in "-=" and re.search(r"\n|\*\*:|:\*\*", title):
                    kind = "paragraph"
            yield Block(kind, start, end, level, title, quoted=start < quote_end)
            if kind == "blockquote":
                quote_end = max(quote_end, end)

    @cached_property
    def comments(self) -> list[tuple[int, int]]:
        """Where the HTML comments are. One that is shown in code is not a comment."""
        source = self.text.value
        if "<!--" not in source:
            return []
        opening = re.compile(f"{CODE_SPAN}|<!--")
        comments: list[tuple[int, int]] = []
        for block in self.leaves:
            offset = block.start
            if block.kind in ("fence", "code_block") or "<!--" not in source[offset : block.end]:
                continue
            while found := opening.search(source, offset, block.end):
                offset = found.end()
                if not found["ticks"]:
                    close = source.find("-->", found.start() + 2, block.end)
                    if close < 0:
                        break
                    comments.append((found.start(), offset := close + 3))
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
    def prose(self) -> str:
        """`unquoted`, without fences too."""
        return blanked(self.unquoted, [(fence.start, fence.end) for fence in self.fences])

    @cached_property
    def prose_without_code(self) -> str:
        """`prose`, without inline code, indented code and addresses too."""
        ranges = [(block.start, block.end) for block in self.leaves if block.kind == "code_block"]
        ranges += [found.span() for found in re.finditer(f"{CODE_SPAN}|{URL}", self.prose)]
        return blanked(self.prose, ranges)

    def fence_content(self, fence: Block) -> tuple[int, str]:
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

    def section_end(self, heading: Block) -> int:
        """Where the next heading of the same or a higher rank starts."""
        return self._section_ends[heading.start]

"""The block structure of Markdown.

Most of a paper is headings and paragraphs that start at the margin with a word. Two patterns find
those, ten times quicker than markdown-it, which reads every other block.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from brenner_lint import limits
from brenner_lint.syntax.text import Cause, Text, Unreadable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

_BLANK_LINES = re.compile(r"(?:[ \t]*+(?:\n|\Z))*+")
_PLAIN_HEADING = re.compile(r"(#{1,6}) ([^\n#]++)(?:\n|\Z)")
_PLAIN_PARAGRAPH = re.compile(
    r"""(?: (?:[^\s#>*+_=`~<\[0-9-] | \*\*?[^\s*] | [0-9]++(?![.)])) [^\n]*+ (?:\n|\Z) )++
        (?= [ \t]*+(?:\n|\Z) | \#{1,6}[ ] )""",
    re.VERBOSE,
)


class MarkdownBlock(NamedTuple):
    kind: str  # markdown-it's name for it, without `_open`
    start: int
    end: int  # just past its last line
    level: int = 0  # of a heading
    title: str = ""  # a heading's text, a fence's info string, or a footnote's label
    quoted: bool = False


@cache
def block_parser(has_definitions: bool) -> "MarkdownIt":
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


class BlockReader:
    def __init__(self, text: Text) -> None:
        self._text = text
        self._source = text.value.replace("#\xa0", "# ")  # a no-break space is easily typed
        self.definitions: dict[str, Any] = {}  # of links, as markdown-it keeps them

    @cached_property
    def _state(self) -> "StateBlock":
        from markdown_it.rules_block import StateBlock

        return StateBlock(self._source, block_parser("]:" in self._source), self.definitions, [])

    def _start_of(self, line: int) -> int:
        starts = self._text.line_starts
        return starts[line] if line < len(starts) else len(self._source)

    def _parsed(self, offset: int) -> tuple[list["Token"], int]:
        """The tokens of the one block that starts here, and where it ends."""
        state, line = self._state, bisect_right(self._text.line_starts, offset) - 1
        state.tokens, state.line = [], line
        for rule in state.md.block.ruler.getRules(""):
            if rule(state, line, state.lineMax, False):
                break
        return state.tokens, self._start_of(max(state.line, line + 1))

    def from_tokens(self, tokens: list["Token"]) -> Iterator[MarkdownBlock]:
        quote_end = 0
        for index, token in enumerate(tokens):
            if token.map is None or token.type == "inline":
                continue
            kind = token.type.removesuffix("_open")
            start, end = self._start_of(token.map[0]), self._start_of(token.map[1])
            if token.level >= limits.NESTING:
                message = f"lists or quotations are nested more than {limits.NESTING} levels deep"
                raise Unreadable(Cause.LIMIT, self._text.span(start, start + 1), message)
            level, title = 0, token.meta.get("label", token.info.strip())
            if kind == "heading":
                level, title = int(token.tag[1]), tokens[index + 1].content
                # A rule typed straight under fields or a table is not meant to make a heading.
                if token.markup in "-=" and re.search(r"\n|\*\*:|:\*\*", title):
                    kind = "paragraph"
            yield MarkdownBlock(kind, start, end, level, title, quoted=start < quote_end)
            if kind == "blockquote":
                quote_end = max(quote_end, end)

    def blocks(self, offset: int) -> list[MarkdownBlock]:
        """From the start of a line to the end of the text."""
        source, blocks = self._source, []
        while (blank := _BLANK_LINES.match(source, offset)) and blank.end() < len(source):
            start = blank.end()
            if paragraph := _PLAIN_PARAGRAPH.match(source, start):
                offset = paragraph.end()
                blocks.append(MarkdownBlock("paragraph", start, offset))
            elif heading := _PLAIN_HEADING.match(source, start):
                offset, level, title = heading.end(), len(heading[1]), heading[2].strip()
                blocks.append(MarkdownBlock("heading", start, offset, level, title))
            else:
                tokens, offset = self._parsed(start)
                blocks += self.from_tokens(tokens)
        return blocks

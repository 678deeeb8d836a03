"""Markdown, with what pandoc, Quarto, R Markdown, MyST and Obsidian add to it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from brenner_lint.prose import plain
from brenner_lint.prose.draft import Draft
from brenner_lint.prose.model import Block, BlockKind, Lines, MarkKind, Origin, Prose, Suppression
from brenner_lint.prose.suppressions import DIRECTIVE, named_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Text

if TYPE_CHECKING:
    from brenner_lint.syntax.markdown import Markdown, MarkdownBlock

# Without one of these a block is shown as it is typed, so the inline parser is not needed.
_MARKUP = re.compile(r"[`<\\$^{]|\]\(|&#?\w+;|==|%%")
_TABLE = re.compile(r"\A[ \t]*\||\n[ \t]*(?:\||:?-+:? *\|)")
_CELL = re.compile(r"(?:[^|\n\\]++|\\.?)++")
_CALLOUT = re.compile(r"\s*\[!(?P<type>[\w-]+)[^\]\n]*\][+-]?(?P<title>.*)")
_COMMENT = re.compile(rf"<!--\s*{DIRECTIVE}")


class _Reader:
    def __init__(self, draft: Draft, *, keeps_code: bool) -> None:
        self._draft = draft
        self._keeps_code = keeps_code
        self._definitions: dict[str, Any] = {}

    def inline(self, start: int, end: int) -> None:
        source = self._draft.source
        if self._definitions.get("references") or _MARKUP.search(source, start, end):
            from brenner_lint.prose.markdown_inline import Inline

            Inline(self._draft, start, end, self._definitions).read()

    def _text(self, start: int, end: int) -> None:
        source, blocks = self._draft.source, self._draft.blocks
        self.inline(start, end)
        if source.find("|", start, end) >= 0 and _TABLE.search(source[start:end]):
            blocks += [Block(*cell.span()) for cell in _CELL.finditer(source, start, end)]
        else:
            blocks.append(Block(start, end))

    def _quote(self, start: int, end: int) -> None:
        blocks = self._draft.blocks
        if not (callout := _CALLOUT.match(self._draft.source, start, end)):
            blocks.append(Block(start, end, BlockKind.QUOTE))
        elif callout["type"].lower() in ("quote", "cite"):
            has_body = bool(self._draft.source[callout.end() : end].strip())
            if has_body:
                blocks.append(Block(*callout.span("title"), BlockKind.QUOTE_TITLE))
            blocks.append(
                Block(callout.end() if has_body else callout.start("title"), end, BlockKind.QUOTE)
            )

    def _fence(self, fence: "MarkdownBlock", start: int, end: int) -> None:
        if not self._keeps_code:
            self._draft.blank(start, end)

    def read(self, markdown: "Markdown", shift: int = 0) -> None:
        """`shift` is where its text starts in the draft's."""
        self._definitions = self._definitions or markdown.definitions
        draft = self._draft
        for block in markdown.blocks:
            start, end = shift + block.start, shift + block.end
            if block.kind in ("paragraph", "html_block"):
                self._text(start, end)
            elif block.kind == "heading":
                self.inline(start, end)
                draft.blocks.append(Block(start, end, BlockKind.HEADING, level=block.level))
            elif block.kind == "fence":
                self._fence(block, start, end)
            elif block.kind == "code_block":
                draft.mark(start, end, MarkKind.CODE)
            elif block.kind == "definition":
                draft.mark(start, end, MarkKind.TARGET)
            elif block.kind == "blockquote" and not block.quoted:
                self._quote(start, end)
            elif block.kind == "footnote_reference":
                label = draft.source.find("[^", start, end)
                draft.replace(label, draft.source.find("]:", label, end) + 2)
                draft.blocks.append(Block(start, end, BlockKind.NOTE, block.title))


def prose_of(markdown: "Markdown", origin: Origin, *, keeps_code: bool = False) -> Prose:
    draft = Draft(markdown.unquoted, origin)
    _Reader(draft, keeps_code=keeps_code).read(markdown)
    return draft.finish()


def read(file: File) -> Prose:
    return prose_of(file.markdown, Lines(file.text))


def as_shown(text: Text) -> Prose:
    """A source, whose code is part of what it says."""
    from brenner_lint.syntax.markdown import Markdown

    return prose_of(Markdown(text), Lines(text), keeps_code=True)


def views(file: File) -> Iterator[Prose]:
    """As typed, which is quick and holds most quotations, and then as shown."""
    text = plain.text_of(file)
    yield plain.as_typed(text)
    if _MARKUP.search(text.value) or ">" in text.value or "]:" in text.value:
        yield as_shown(text)


def _next_block_end(markdown: "Markdown", blocks: list["MarkdownBlock"], comment_end: int) -> int:
    line_end = markdown.text.line_at(comment_end).end
    index = bisect_right(blocks, line_end, key=lambda block: block.start)
    if index == len(blocks):
        return line_end + 1
    block = blocks[index]
    return markdown.section_end(block) if block.kind == "heading" else block.end


def suppressions_in(markdown: "Markdown", origin: Origin) -> Iterator[Suppression]:
    text, word = markdown.text, re.compile(r"\S")
    blocks = [
        block for block in markdown.blocks if word.search(markdown.unquoted, block.start, block.end)
    ]
    for start, end in markdown.comments:
        if comment := _COMMENT.match(text.value, start, end):
            covered = text.line_at(start).start, _next_block_end(markdown, blocks, end)
            yield from named_in(comment, covered, origin)


def suppressions(file: File) -> Iterator[Suppression]:
    return suppressions_in(file.markdown, Lines(file.text))

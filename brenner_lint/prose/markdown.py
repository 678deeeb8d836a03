"""Markdown, with what pandoc, Quarto, R Markdown, MyST and Obsidian add to it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any

from brenner_lint.prose import chunks, plain
from brenner_lint.prose.builder import ProseBuilder
from brenner_lint.prose.model import Block, BlockKind, Lines, MarkKind, Origin, Prose, Suppression
from brenner_lint.prose.suppressions import DIRECTIVE, named_in
from brenner_lint.syntax import yaml
from brenner_lint.syntax.file import File
from brenner_lint.syntax.markdown import Markdown
from brenner_lint.syntax.markdown_blocks import MarkdownBlock
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Text, blanked

# Without one of these a block is shown as it is typed, so the inline parser is not needed.
_MARKUP = re.compile(r"[`<\\$^{\]&=%](?:(?<![\]&=%])|(?<=\])\(|(?<=&)#?\w+;|(?<==)=|(?<=%)%)")
_TABLE = re.compile(r"\A[ \t]*\||\n[ \t]*(?:\||:?-+:? *\|)")
_CELL = re.compile(r"(?:[^|\n\\]++|\\.?)++")
_CALLOUT = re.compile(r"\s*\[!(?P<type>[\w-]+)[^\]\n]*\][+-]?(?P<title>.*)")
_SHOWN_METADATA = re.compile(r"(?m)^(?:title|subtitle|abstract|nocite):(.*(?:\n(?:[ \t].*|$))*)")
_MYST_COMMENT = re.compile(r"(?m)^[ \t]*%(?!%).*")
_DEEPEST_DIRECTIVE = 8
_COMMENT = re.compile(rf"<!--\s*{DIRECTIVE}")


class Reader:
    def __init__(
        self, builder: ProseBuilder, *, keeps_code: bool = False, is_knitted: bool = False
    ) -> None:
        """In a file that knitr or Quarto runs, a fence with braces is code unless it is known."""
        self._is_knitted = is_knitted
        self._builder = builder
        self._keeps_code = keeps_code
        self._definitions: dict[str, Any] = {}

    def inline(self, start: int, end: int) -> None:
        source = self._builder.source
        if self._definitions.get("references") or _MARKUP.search(source, start, end):
            from brenner_lint.prose.markdown_inline import Inline

            Inline(self._builder, start, end, self._definitions).read()

    def _text(self, start: int, end: int) -> None:
        source, blocks = self._builder.source, self._builder.blocks
        self.inline(start, end)
        if source.find("|", start, end) >= 0 and _TABLE.search(source[start:end]):
            blocks += [Block(*cell.span()) for cell in _CELL.finditer(source, start, end)]
        else:
            blocks.append(Block(start, end))

    def _quote(self, start: int, end: int) -> None:
        blocks = self._builder.blocks
        if not (callout := _CALLOUT.match(self._builder.source, start, end)):
            blocks.append(Block(start, end, BlockKind.QUOTE))
        elif callout["type"].lower() in ("quote", "cite"):
            has_body = bool(self._builder.source[callout.end() : end].strip())
            if has_body:
                blocks.append(Block(*callout.span("title"), BlockKind.QUOTE_TITLE))
            blocks.append(
                Block(callout.end() if has_body else callout.start("title"), end, BlockKind.QUOTE)
            )

    def keep_only(self, kept: Iterable[tuple[int, int]], start: int, end: int) -> None:
        """Of a stretch that is no prose, some parts are: captions, say."""
        for first, last in sorted(kept):
            self._builder.blank(start, first)
            self._text(first, last)
            start = last
        self._builder.blank(start, end)

    def _fence(self, markdown: Markdown, fence: MarkdownBlock, shift: int, depth: int) -> None:
        start, end = shift + fence.start, shift + fence.end
        if not fence.title.startswith("{") or depth > _DEEPEST_DIRECTIVE:
            self._builder.blank(start, end)
            return
        content_start, content = markdown.fence_content(fence)
        pairs = chunks.captions(self._builder.source[start:end], content_start - fence.start)
        kept = [(start + first, start + last) for first, last in pairs]
        if not chunks.holds_prose(fence.title, is_knitted=self._is_knitted):
            self.keep_only(kept, start, end)
            return
        body_start = shift + content_start + chunks.options_end(content + "\n")
        body_end = max(shift + content_start + len(content), body_start)
        title_end = shift + content_start
        title_start = self._builder.source.find("}", start, title_end) + 1 or title_end
        self.keep_only([(title_start, title_end), *kept], start, body_start)
        self._builder.blank(body_end, end)
        if chunks.name_of(fence.title) in chunks.QUOTING_DIRECTIVES:
            self._builder.blocks.append(Block(body_start, body_end, BlockKind.QUOTE))
        inner = Text(markdown.text.path, self._builder.source[body_start:body_end])
        body = Markdown(inner, is_part=True)
        for first, last in body.comments:
            self._builder.replace(body_start + first, body_start + last)
        self.read(body, body_start, depth + 1)

    def read_whole(
        self, markdown: Markdown, metadata: list[tuple[int, int]], shift: int = 0
    ) -> None:
        """A file or a cell, from what `shown_source` gave."""
        if head := markdown.front_matter:
            kept = [(shift + start, shift + end) for start, end in metadata]
            self.keep_only(kept, shift, shift + head.end())
        self.read(markdown, shift)

    def read(self, markdown: Markdown, shift: int = 0, depth: int = 0) -> None:
        """`shift` is where its text starts in the draft's."""
        self._definitions = self._definitions or markdown.definitions
        builder = self._builder
        for block in markdown.blocks:
            start, end = shift + block.start, shift + block.end
            if block.kind in ("paragraph", "html_block"):
                self._text(start, end)
            elif block.kind == "heading":
                self.inline(start, end)
                builder.blocks.append(Block(start, end, BlockKind.HEADING, level=block.level))
            elif block.kind == "fence" and not self._keeps_code:
                self._fence(markdown, block, shift, depth)
            elif block.kind == "code_block":
                builder.mark(start, end, MarkKind.CODE)
            elif block.kind == "definition":
                builder.mark(start, end, MarkKind.TARGET)
            elif block.kind == "blockquote" and not block.quoted:
                self._quote(start, end)
            elif block.kind == "footnote_reference":
                label = builder.source.find("[^", start, end)
                builder.replace(label, builder.source.find("]:", label, end) + 2)
                builder.blocks.append(Block(start, end, BlockKind.NOTE, block.title))


def shown_source(markdown: Markdown) -> tuple[str, list[tuple[int, int]]]:
    """The text to read, and the parts of its front matter that cite, such as the abstract."""
    source, head = markdown.unquoted, markdown.front_matter
    if "{cite" in source:
        source = blanked(source, (line.span() for line in _MYST_COMMENT.finditer(source)))
    if head is None or "@" not in head[0]:
        return source, []
    citing = [match.span(1) for match in _SHOWN_METADATA.finditer(head[0]) if "@" in match[1]]
    return head[0] + source[head.end() :], citing


def prose_of(markdown: Markdown, origin: Origin, *, keeps_code: bool = False) -> Prose:
    source, metadata = shown_source(markdown)
    builder = ProseBuilder(source, origin)
    is_knitted = markdown.text.path.lower().endswith((".qmd", ".rmd"))
    reader = Reader(builder, keeps_code=keeps_code, is_knitted=is_knitted)
    reader.read_whole(markdown, metadata)
    return builder.finish()


def read(file: File) -> Prose:
    return prose_of(file.markdown, Lines(file.text))


def front_matter(file: File, wanted: re.Pattern[str]) -> Node | None:
    head = yaml.front_matter(file.preview)
    if head is None or not wanted.search(head[1]):
        return None
    # `preview` may differ from the text, which is read strictly.
    head = yaml.front_matter(file.text.value) or head
    return yaml.read_yaml(file.text, head.start(1), head[1])[0]


def as_shown(text: Text) -> Prose:
    """A source, whose code is part of what it says."""
    return prose_of(Markdown(text), Lines(text), keeps_code=True)


def views(file: File) -> Iterator[Prose]:
    """As typed, which is quick and holds most quotations, and then as shown."""
    text = plain.text_of(file)
    yield plain.as_typed(text)
    if _MARKUP.search(text.value) or ">" in text.value or "]:" in text.value:
        yield as_shown(text)


def _next_block_end(markdown: Markdown, blocks: list[MarkdownBlock], comment_end: int) -> int:
    line_end = markdown.text.line_at(comment_end).end
    index = bisect_right(blocks, line_end, key=lambda block: block.start)
    if index == len(blocks):
        return line_end + 1
    block = blocks[index]
    return markdown.section_end(block) if block.kind == "heading" else block.end


def suppressions_in(markdown: Markdown, origin: Origin) -> Iterator[Suppression]:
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

"""Markdown, with what pandoc, Quarto, R Markdown, MyST and Obsidian add to it."""

import contextlib
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any

from brenner_lint import limits
from brenner_lint.prose import chunks, plain
from brenner_lint.prose.binding_comments import mark_binding
from brenner_lint.prose.builder import ProseBuilder
from brenner_lint.prose.includes import included_in
from brenner_lint.prose.model import Block, BlockKind, Lines, MarkKind, Origin, Prose, Suppression
from brenner_lint.prose.suppressions import DIRECTIVE, named_in
from brenner_lint.syntax import yaml
from brenner_lint.syntax.file import File
from brenner_lint.syntax.markdown import Markdown
from brenner_lint.syntax.markdown_blocks import MarkdownBlock
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Text, Unreadable, blanked

# Without one of these a block is shown as it is typed, so the inline parser is not needed.
_MARKUP = re.compile(r"[`<\\$^{\]&=%](?:(?<![\]&=%])|(?<=\])\(|(?<=&)#?\w+;|(?<==)=|(?<=%)%)")
_TABLE = re.compile(r"\A[ \t]*\||\n[ \t]*(?:\||:?-+:? *\|)")
_CELL = re.compile(r"(?:[^|\n\\]++|\\.?)++")
_CALLOUT = r"\s*\[!(?P<type>[\w-]+)[^\]\n]*\][+-]?(?P<title>.*)"
_SHOWN_METADATA = (
    r"(?m)^(?:title|subtitle|abstract|nocite|description|thanks|summary|acknowledge?ments)[ \t]*:"
    r"(.*(?:\n(?:[ \t].*|$))*)"
)
_LATER_METADATA = r"(?m)(?<=\n\n)---[ \t]*\n(?=[\w\"'])((?:.*\n){1,5000}?)(?:---|\.\.\.)[ \t]*$"
# After these, pandoc reads indented text as more of the same: a definition or a lettered item.
_PANDOC_ITEM = r"(?m)^( *)(?:[:~]|\(?(?:[A-Za-z#]|[ivxlcIVXLC]+|@[\w-]*|[0-9]+)[.)])[ \t]"
_TABLE_RULE = r"(?m)^[ \t]*-{2,}(?:[ \t]+-{2,})+[ \t]*$"
_RAW_CITATION = r"(?<!\\)%.*|(\\[A-Za-z]*[Cc]ite[A-Za-z]*\*?(?:\[[^\[\]]*\]|\{[^{}]*\})+)"
_LISTING = r"(?m)^ {0,3}\\begin(\{(?:[vV]erbatim\*?|lstlisting|minted|comment|tikzpicture)\})"
_MYST_COMMENT = r"(?m)^[ \t]*%(?!%).*"
_DEEPEST_DIRECTIVE = 8
_COMMENT = rf"<!--\s*{DIRECTIVE}"


def _as_list_item(indented: str, earlier: str) -> str | None:
    """Text that goes on with one of pandoc's items, under bullets that CommonMark knows."""
    margin = len(indented) - len(indented.lstrip(" "))
    columns = [len(item[1]) for item in re.finditer(_PANDOC_ITEM, earlier)]
    if columns and indented.startswith("\t"):
        return indented.replace("\t", " ")
    if (
        column := max((at for at in columns if at + 2 <= margin < limits.NESTING), default=None)
    ) is None:
        return None
    return ("- " * (column // 2)).ljust(column) + "-" + indented[column + 1 :]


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
        if not (callout := re.compile(_CALLOUT).match(self._builder.source, start, end)):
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
        captions = chunks.captions(self._builder.source[start:end], content_start - fence.start)
        kept = [(start + first, start + last) for first, last in captions]
        name = chunks.name_of(fence.title)
        if name == "eval-rst":
            from brenner_lint.prose.rst import Scanner

            body = (shift + content_start, shift + content_start + len(content))
            self.keep_only([], start, body[0])
            Scanner(self._builder).read(*body)
            self.keep_only([], body[1], end)
            return
        if fence.title.strip("{} ") in ("=latex", "=tex") and "cite" in content:
            found = re.compile(_RAW_CITATION).finditer(self._builder.source, start, end)
            self.keep_only([cited.span(1) for cited in found if cited[1]], start, end)
            return
        if name in ("bibliography", "footbibliography"):  # it may list keys, one to a line
            listed = shift + content_start + chunks.options_end(content + "\n")
            keys = [
                key.span()
                for key in re.compile(r"\S+").finditer(
                    self._builder.source, listed, shift + content_start + len(content)
                )
            ]
            self.keep_only(keys, start, end)
            for first, last in keys:
                self._builder.mark(first, last, MarkKind.KEY)
            return
        if not chunks.holds_prose(fence.title, is_knitted=self._is_knitted):
            self.keep_only(kept, start, end)
            return
        body_start = shift + content_start + chunks.options_end(content + "\n")
        body_end = max(shift + content_start + len(content), body_start)
        title_end = shift + content_start
        title_start = self._builder.source.find("}", start, title_end) + 1 or title_end
        self.keep_only([(title_start, title_end), *kept], start, body_start)
        self._builder.blank(body_end, end)
        if name in chunks.QUOTING_DIRECTIVES:
            self._builder.blocks.append(Block(body_start, body_end, BlockKind.QUOTE))
        inner = Text(markdown.text.path, self._builder.source[body_start:body_end])
        part = Markdown(inner, is_part=True)
        for first, last in part.comments:
            self._builder.replace(body_start + first, body_start + last)
            mark_binding(self._builder, inner.value, first, last, body_start)
        self.read(part, body_start, depth + 1)

    def _indented(
        self,
        markdown: Markdown,
        before: MarkdownBlock | None,
        block: MarkdownBlock,
        shift: int,
        depth: int,
    ) -> None:
        """CommonMark takes for code some text that pandoc reads as prose."""
        source, start, end = self._builder.source, shift + block.start, shift + block.end
        earlier = (
            source[shift + before.start : start] if before and before.kind == "paragraph" else ""
        )
        next_line = source[end : end + 500].partition("\n")[0]
        last_line = source[max(start - 500, 0) : start].rstrip(" ").removesuffix("\n")
        around = (earlier.rstrip(" "), last_line.rpartition("\n")[2], source[start:end], next_line)
        if any(re.search(_TABLE_RULE, part) for part in around):
            self._text(start, end)
        elif depth < _DEEPEST_DIRECTIVE and (item := _as_list_item(source[start:end], earlier)):
            self.read(Markdown(Text(markdown.text.path, item), is_part=True), start, depth + 1)
        else:
            self._builder.mark(start, end, MarkKind.CODE)

    def read_whole(
        self, markdown: Markdown, metadata: list[tuple[int, int]], shift: int = 0
    ) -> None:
        """A file or a cell, from what `shown_source` gave."""
        if head := markdown.front_matter:
            kept = [(shift + start, shift + end) for start, end in metadata]
            self.keep_only(kept, shift, shift + head.end())
        for comment in markdown.comments:
            mark_binding(self._builder, markdown.text.value, *comment, shift)
        self.read(markdown, shift)

    def read(self, markdown: Markdown, shift: int = 0, depth: int = 0) -> None:
        """`shift` is where its text starts in the builder's."""
        self._definitions = self._definitions or markdown.definitions
        builder = self._builder
        for before, block in zip([None, *markdown.blocks], markdown.blocks, strict=False):
            start, end = shift + block.start, shift + block.end
            if block.kind in ("paragraph", "html_block"):
                self._text(start, end)
            elif block.kind == "heading":
                self.inline(start, end)
                builder.blocks.append(Block(start, end, BlockKind.HEADING, level=block.level))
            elif block.kind == "fence" and not self._keeps_code:
                self._fence(markdown, block, shift, depth)
            elif block.kind == "code_block":
                self._indented(markdown, before, block, shift, depth)
            elif block.kind == "definition":
                builder.mark(start, end, MarkKind.TARGET)
            elif block.kind == "blockquote" and not block.quoted:
                self._quote(start, end)
            elif block.kind == "footnote_reference":
                label = builder.source.find("[^", start, end)
                builder.replace(label, builder.source.find("]:", label, end) + 2)
                builder.blocks.append(Block(start, end, BlockKind.NOTE, block.title))


def _raw_listings(markdown: Markdown) -> Iterator[tuple[int, int]]:
    """pandoc hands LaTeX a whole environment, past any blank line in it."""
    source, unclosed, done = markdown.unfenced, set[str](), 0
    for opening in re.finditer(_LISTING, source):
        if opening.start() >= done and (closing := f"\\end{opening[1]}") not in unclosed:
            if (end := source.find(closing, opening.end())) < 0:
                unclosed.add(closing)
            else:
                yield opening.start(), (done := end + len(closing))


def shown_source(markdown: Markdown) -> tuple[str, list[tuple[int, int]]]:
    """The text to read, and the parts of its front matter that cite, such as the abstract."""
    source, head = markdown.unquoted, markdown.front_matter
    if "{cite" in source:
        source = blanked(
            source, (line.span() for line in re.compile(_MYST_COMMENT).finditer(source))
        )
    if "\\begin{" in source:
        source = blanked(source, _raw_listings(markdown))
    if head is None or "@" not in head[0]:
        return source, []
    citing = [
        match.span(1) for match in re.compile(_SHOWN_METADATA).finditer(head[0]) if "@" in match[1]
    ]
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


def front_matter(file: File, wanted: re.Pattern[str]) -> list[Node]:
    """The blocks of metadata in which a pattern is found. pandoc reads later ones too."""
    nodes = []
    if (head := yaml.front_matter(file.preview)) and wanted.search(head[1]):
        # `preview` may differ from the text, which is read strictly.
        head = yaml.front_matter(file.text.value) or head
        nodes = yaml.read_yaml(file.text, head.start(1), head[1])[:1]
    if "\n\n---" in file.preview and any(
        wanted.search(one[1]) for one in re.compile(_LATER_METADATA).finditer(file.preview)
    ):
        for later in re.compile(_LATER_METADATA).finditer(file.markdown.unfenced):
            with contextlib.suppress(Unreadable):  # then it is prose between two rules
                nodes += yaml.read_yaml(file.text, later.start(1), later[1])[:1]
    return nodes


def parts(file: File) -> list[str]:
    if not included_in(file.preview):
        return []
    # A fence that names no engine or directive only shows how to include a file.
    shown = ((fence.start, fence.end) for fence in file.markdown.fences if fence.title[:1] != "{")
    return included_in(re.sub(r"(?<!`)`[^`\n]+`", "", blanked(file.markdown.unquoted, shown)))


def as_shown(text: Text) -> Prose:
    """A source, whose code is part of what it says."""
    return prose_of(Markdown(text), Lines(text), keeps_code=True)


def views(file: File) -> Iterator[Prose]:
    """As typed, which is quick and holds most quotations, and then as shown."""
    text = plain.text_of(file)
    yield from plain.readings(text)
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
        if comment := re.compile(_COMMENT).match(text.value, start, end):
            covered = text.line_at(start).start, _next_block_end(markdown, blocks, end)
            yield from named_in(comment, covered, origin)


def suppressions(file: File) -> Iterator[Suppression]:
    return suppressions_in(file.markdown, Lines(file.text))

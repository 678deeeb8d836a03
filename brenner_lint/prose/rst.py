"""reStructuredText, by a scanner. docutils keeps no columns, and lacks Sphinx's directives."""

import re
from collections.abc import Iterator

from brenner_lint import limits
from brenner_lint.prose import chunks
from brenner_lint.prose.builder import ProseBuilder, raised
from brenner_lint.prose.includes import included_in
from brenner_lint.prose.model import (
    INLINE_MATH,
    Block,
    BlockKind,
    Lines,
    MarkKind,
    Prose,
    Suppression,
)
from brenner_lint.prose.roles import cite_role, is_citing
from brenner_lint.prose.suppressions import DIRECTIVE, in_line_comment
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Unreadable

_BLANK_LINES = re.compile(r"(?:[ \t]*+\n)*+")
_ANY_TEXT = re.compile(r"\S")
_EXPLICIT = re.compile(
    r"""\.\.(?:[ \t]++|$)
        (?: \[(?P<note>[^\s\]]++)\]
          | (?:\|[^|\n]++\|[ ]++)?(?P<directive>\w(?:[\w.+-]|:(?!:))*+)[ ]?:: )?""",
    re.VERBOSE | re.MULTILINE,
)
_ITEM = re.compile(
    r"(?:[-*+•]|\(?(?:[0-9]++|[A-Za-z#]|[ivxIVX]++)[.)]|:[^:`\n]++:(?!`))(?:[ \t]++|(?=\n))"
)
_OPTION = re.compile(r"[ \t]*+:(?P<name>[\w-]++):(?![\w:]*`)(?P<value>.*+)\n?")
_RULE = r"[ \t]*+(?P<{0}>[!-/:-@\[-`{{-~])(?P={0}){{2,}}+[ \t]*+(?:\n|\Z)"
_TITLE = re.compile(rf"(?:{_RULE.format('over')})?(?P<title>[^\n]++\n){_RULE.format('under')}")
_INLINE = re.compile(
    r"""(?P<literal>``(?s:.+?)``)
      | :(?P<role>[A-Za-z][\w:.+-]{0,40}):`(?P<content>[^`]++)`
      | `(?P<text>[^`]++)`(?:(?P<link>__?)|:(?P<after>[\w:.+-]{1,40}):)?
      | \[(?P<note>[^\s\]]{1,60})\]_ | \\(?P<escaped>[\s\S])""",
    re.VERBOSE,
)
_COMMENT = re.compile(rf"(?m)(?<!\S)\.\.[ ]+{DIRECTIVE}")


class Scanner:
    def __init__(self, builder: ProseBuilder) -> None:
        self._builder = builder
        self._source = builder.source

    def _indent(self, offset: int) -> int:
        """The column at which the text of a line starts, or goes on after a marker."""
        line = self._source.rfind("\n", 0, offset) + 1
        text = re.compile(r"[ \t]*+").match(self._source, offset)
        return len(self._source[line : text.end() if text else offset].expandtabs())

    def _skip_blank(self, offset: int, end: int) -> int:
        blank = _BLANK_LINES.match(self._source, offset, end)
        return blank.end() if blank else offset

    def _line_end(self, offset: int, end: int) -> int:
        return self._source.find("\n", offset, end) + 1 or end

    def _indented_end(self, offset: int, end: int, indent: int) -> int:
        """Where the lines end that follow this one and lie deeper than a column."""
        last = self._line_end(offset, end)
        while (start := self._skip_blank(last, end)) < end and self._indent(start) > indent:
            last = self._line_end(start, end)
        return last

    def _role(self, match: re.Match[str]) -> None:
        builder, role = self._builder, match["role"] or match["after"] or ""
        first, last = match.span("content" if match["role"] else "text")
        if is_citing(role):
            cite_role(builder, role, match.start(), first, last + 1)
            builder.replace(last + 1, match.end())
            return
        if role in ("sup", "superscript"):
            before = self._source[max(match.start() - 3, 0) : match.start()].removesuffix("\\ ")
            builder.replace(*match.span(), raised(self._source[first:last], before))
            return
        builder.replace(match.start(), first)
        target = re.compile(r"\s++<([^<>]++)>\Z").search(self._source, first, last)
        if target and match["link"]:
            builder.mark(*match.span(), MarkKind.LINK, "".join(target[1].split()))
        elif role == "doi":
            builder.mark(
                *match.span(), MarkKind.LINK, f"doi:{target[1] if target else match['content']}"
            )
        elif role not in ("", "emphasis", "strong", "sub", "subscript", "term", "abbr", "dfn"):
            builder.mark(first, last, MarkKind.CODE, INLINE_MATH if role == "math" else "")
        builder.replace(target.start() if target else last, match.end())

    def _inline(self, start: int, end: int, kind: BlockKind = BlockKind.TEXT) -> None:
        builder = self._builder
        builder.blocks.append(Block(start, end, kind, level=int(kind is BlockKind.HEADING)))
        for match in _INLINE.finditer(self._source, start, end):
            if match["literal"]:
                builder.replace(match.start(), match.start() + 2)
                builder.replace(match.end() - 2, match.end())
                builder.mark(*match.span(), MarkKind.CODE)
            elif match["escaped"]:
                builder.replace(match.start(), match.end() - (not match["escaped"].isspace()))
            elif not match["note"]:
                self._role(match)
            elif match["note"] not in ("#", "*") and f".. [{match['note']}]" in self._source:
                builder.mark(*match.span("note"), MarkKind.NOTE, match["note"])
                builder.replace(match.end() - 1, match.end())

    def _directive(self, name: str, start: int, end: int, depth: int) -> None:
        """`start` is just past its name."""
        builder, body = self._builder, self._line_end(start, end)
        holds_prose = name not in chunks.CODE_DIRECTIVES and not name.startswith("auto")
        if holds_prose:
            self._inline(start, body)
        else:
            builder.blank(start, body)
        while option := _OPTION.match(self._source, body, end):
            if option["name"] == "caption":
                self._inline(*option.span("value"))
            builder.blank(
                body, option.start("value") if option["name"] == "caption" else option.end()
            )
            body = option.end()
        if name.endswith("bibliography"):  # it may list keys, one to a line
            for key in re.compile(r"\S+").finditer(self._source, body, end):
                builder.mark(*key.span(), MarkKind.KEY)
        elif not holds_prose:
            builder.blank(body, end)
        else:
            if name in chunks.QUOTING_DIRECTIVES:
                builder.blocks.append(Block(self._skip_blank(body, end), end, BlockKind.QUOTE))
            self.read(body, end, depth + 1)

    def _explicit(self, start: int, end: int, depth: int) -> None:
        markup = _EXPLICIT.match(self._source, start)
        assert markup
        self._builder.blank(start, markup.end() if markup.lastgroup else end)
        if markup["note"]:
            self._builder.blocks.append(Block(markup.end(), end, BlockKind.NOTE, markup["note"]))
            self._inline(markup.end(), end)
        elif markup["directive"]:
            self._directive(markup["directive"].lower(), markup.end(), end, depth)

    def _paragraph(self, start: int, end: int, indent: int, depth: int) -> int:
        """With the literal block or the definition that it brings in. Gives where those end."""
        last = self._line_end(start, end)
        while last < end and self._skip_blank(last, end) == last and self._indent(last) <= indent:
            last = self._line_end(last, end)
        if self._source.startswith(">>>", start):
            self._builder.blank(start, last)
            return last
        self._inline(start, last)
        inner_end = self._indented_end(last - 1, end, indent)
        if self._source[start:last].rstrip().endswith("::"):
            self._builder.blank(last, inner_end)
        elif self._skip_blank(last, end) == last:
            self.read(last, inner_end, depth + 1)
        else:
            return last
        return inner_end

    def read(self, start: int, end: int, depth: int = 0) -> None:
        """The blocks of a body. Those that lie deeper than its first are quotations."""
        source, margin = self._source, None
        if depth > limits.NESTING:
            message = f"the text is nested more than {limits.NESTING} levels deep"
            raise Unreadable(Cause.LIMIT, self._builder.place(start, start + 1), message)
        while (line := self._skip_blank(start, end)) < end and _ANY_TEXT.search(source, line, end):
            indent = self._indent(line)
            margin = indent if margin is None else min(margin, indent)
            text = (
                line + len(source[line : line + 200]) - len(source[line : line + 200].lstrip(" \t"))
            )
            if title := _TITLE.match(source, line, end):
                self._inline(*title.span("title"), BlockKind.HEADING)
                self._builder.blank(line, title.start("title"))
                self._builder.blank(title.end("title"), start := title.end())
            elif indent > margin:
                start = self._indented_end(line, end, margin)
                self._builder.blocks.append(Block(line, start, BlockKind.QUOTE))
                self.read(line, start, depth + 1)
            elif _EXPLICIT.match(source, text):
                self._explicit(text, start := self._indented_end(line, end, indent), depth)
            elif item := _ITEM.match(source, text, end):
                self.read(item.end(), start := self._indented_end(line, end, indent), depth + 1)
            else:
                start = self._paragraph(text, end, indent, depth)


def read(file: File) -> Prose:
    builder = ProseBuilder(file.text.value, Lines(file.text))
    Scanner(builder).read(0, len(builder.source))
    return builder.finish()


def parts(file: File) -> list[str]:
    return included_in(re.sub(r"(?m)^[ \t].*", "", file.preview))  # an indented one may be a sample


def suppressions(file: File) -> Iterator[Suppression]:
    for comment in _COMMENT.finditer(file.text.value):
        yield from in_line_comment(comment, file.text)

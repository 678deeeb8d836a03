"""Typst: the markup of a file, wherever it lies in the code."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from brenner_lint.prose.builder import ProseBuilder, raised
from brenner_lint.prose.model import (
    INLINE_MATH,
    Block,
    BlockKind,
    Lines,
    MarkKind,
    Prose,
    Suppression,
)
from brenner_lint.prose.suppressions import DIRECTIVE, in_line_comment
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import blanked
from brenner_lint.syntax.typst import Call, Piece, tree_of

_KEY = r"""\s*+(?:<(?P<label>[^<>\s]++)>|label\(\s*+"(?P<text>[^"\\]++)"\s*+\))"""
_CITED = re.compile(rf"(?:\(|,){_KEY}")
_ATTRIBUTION = re.compile(rf"\battribution\s*+:(?:\s*+cite\()?(?:{_KEY})?")
_ADDRESS = re.compile(r'link\(\s*+"([^"]++)"')
_BLOCK_EDGE = re.compile(r"(?m)\n[ \t]*+(?=\n)|^[ \t]*+(?:(?P<level>=++) .*|(?=[-+/] |[0-9]++\. ))")
_COMMENT = re.compile(rf"/[/*]\s*{DIRECTIVE}")
_SHORTHANDS = {"~": " ", "---": "—", "--": "–", "-?": ""}
_SHORTHAND = re.compile(r"~|---?|-\?")


class _Reader:
    def __init__(self, file: File) -> None:
        self._tree, self._source = file.once(tree_of), file.text.value
        self._pieces = sorted(self._tree.pieces)
        self._shown = [(piece.start, piece.end) for piece in self._pieces if piece.kind == "text"]
        self._signs: dict[int, str] = {}  # what is shown for the code at an offset
        self._builder = ProseBuilder(self._source, Lines(file.text))

    def _within(self, start: int, end: int, kind: str) -> list[Piece]:
        first, last = (bisect_left(self._pieces, (offset,)) for offset in (start, end))
        return [piece for piece in self._pieces[first:last] if piece.kind == kind]

    def _cite(self, cited: re.Match[str], kind: MarkKind = MarkKind.KEY) -> None:
        group = "label" if cited["label"] else "text"
        self._shown.append(cited.span(group))
        self._builder.mark(*cited.span(group), kind, cited[group])
        self._signs |= {cited.start(group) - 1: "[", cited.end(group): "]"}

    def _quote(self, call: Call, words: Piece) -> None:
        attribution = _ATTRIBUTION.search(self._source, call.start, call.arguments_end)
        if attribution and attribution.lastgroup:
            self._cite(attribution)
        if attribution and attribution.start() < words.start:
            self._builder.blocks.append(Block(call.start, words.start + 1, BlockKind.QUOTE_TITLE))
        if attribution or re.search(
            r"block\s*:\s*true", self._source[call.start : call.arguments_end]
        ):
            end = call.end if attribution and attribution.start() > words.start else words.end - 1
            self._builder.blocks.append(Block(words.start + 1, end, BlockKind.QUOTE))
        else:
            self._signs |= {words.start: "“", words.end - 1: "”"}

    def _call(self, call: Call) -> None:
        builder = self._builder
        if call.name in ("cite", "ref"):
            if cited := _CITED.search(self._source, call.start, call.arguments_end):
                self._cite(cited, MarkKind.KEY if call.name == "cite" else MarkKind.REFERENCE)
        elif call.name == "link" and (address := _ADDRESS.match(self._source, call.start)):
            if call.end > call.arguments_end:
                builder.mark(call.arguments_end, call.end, MarkKind.LINK, address[1])
            else:
                self._shown.append(address.span(1))
        elif call.name in ("quote", "footnote", "super"):
            contents = self._within(call.arguments_end, call.end, "content")
            unnamed = (
                one
                for one in self._within(call.start, call.end, "content")
                if not self._source[call.start : one.start].rstrip().endswith(":")
            )
            if words := next(iter(contents or unnamed), None):
                self._with_content(call, words)

    def _with_content(self, call: Call, words: Piece) -> None:
        builder, first, last = self._builder, words.start + 1, words.end - 1
        if call.name == "quote":
            self._quote(call, words)
        elif call.name == "footnote":
            self._signs |= {words.start: "[", last: "]"}
            builder.mark(first, last, MarkKind.NOTE)
            builder.blocks.append(Block(first, last, BlockKind.NOTE))
        elif re.fullmatch(r"[0-9+−,-]+", digits := self._source[first:last]):
            builder.replace(
                first, last, raised(digits, self._source[call.start - 2 : call.start - 1])
            )

    def _piece(self, piece: Piece) -> None:
        builder, (start, end, kind) = self._builder, piece
        if kind in ("raw", "math"):
            is_inline = kind == "math" and not self._source[start + 1 : start + 2].isspace()
            builder.mark(start, end, MarkKind.CODE, INLINE_MATH if is_inline else "")
            builder.replace(start, start + 1)
            builder.replace(end - 1, end)
        elif kind == "escape":
            builder.replace(start, start + 1)
        elif kind == "reference":
            builder.mark(start, end, MarkKind.REFERENCE, self._source[start + 1 : end])
        elif kind == "text":
            for shorthand in _SHORTHAND.finditer(self._source, start, end):
                builder.replace(*shorthand.span(), _SHORTHANDS[shorthand[0]])

    def _hide_code(self) -> None:
        done, signs = 0, sorted(self._signs.items())
        for start, end in [*sorted(self._shown), (len(self._source), 0)]:
            if start > done:
                own = signs[bisect_left(signs, (done,)) : bisect_left(signs, (start,))]
                # Two arguments, such as the cells of a table, are never one word.
                apart = " " if re.search(r"[,\n]", self._source[done:start]) else ""
                self._builder.replace(done, start, "".join(sign for _, sign in own) or apart)
            done = max(done, end)

    def read(self) -> Prose:
        for call in self._tree.calls:
            self._call(call)
        for piece in self._pieces:
            self._piece(piece)
        blocks, start = self._builder.blocks, 0
        comments = [(piece.start, piece.end) for piece in self._pieces if piece.kind == "comment"]
        self._hide_code()
        for edge in _BLOCK_EDGE.finditer(blanked(self._source, comments)):
            if edge[0].isspace() and self._source[edge.start() : edge.end()].strip():
                continue  # the line is a comment
            blocks += [Block(start, edge.start())] if edge.start() > start else []
            if edge["level"]:
                blocks.append(
                    Block(*edge.span(), BlockKind.HEADING, level=min(len(edge["level"]), 6))
                )
            start = edge.end()
        blocks.append(Block(start, len(self._source)))
        return self._builder.finish()


def read(file: File) -> Prose:
    return _Reader(file).read()


def included_by(file: File, *keywords: str) -> list[str]:
    """The files that it names after these keywords, apart from packages."""
    source, named = file.text.value, re.compile(rf"\b(?:{'|'.join(keywords)})\s*\(?\s*\Z")
    strings = (piece for piece in file.once(tree_of).pieces if piece.kind == "string")
    after = (one for one in strings if named.search(source, max(one.start - 20, 0), one.start))
    return [source[start + 1 : end - 1] for start, end, _ in after if source[start + 1] != "@"]


def parts(file: File) -> list[str]:
    return included_by(file, "include")


def suppressions(file: File) -> Iterator[Suppression]:
    for start, end, kind in file.once(tree_of).pieces:
        if kind == "comment" and (comment := _COMMENT.match(file.text.value, start, end)):
            yield from in_line_comment(comment, file.text)

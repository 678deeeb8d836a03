"""The syntax of Typst: where its markup, math and code lie, and what they name. Nothing is run."""

import re
from typing import NamedTuple

from brenner_lint import limits
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Text, Unreadable

_NAME = r"[^\W\d][\w-]*+"
_LABEL = r"\w[\w:.-]*+"
_COMMENT = r"(?P<comment>//[^\n]*+|/\*)"
_STRING = r'"(?:[^"\\]++|\\(?s:.))*+"'
_MARKUP = re.compile(
    rf"""(?P<escape>\\(?:u\{{\w+\}}|(?s:.))) | https?://[^\s<>\[\]"]*+ | {_COMMENT} | (?P<raw>`++)
       | (?P<label><{_LABEL}>) | @(?P<reference>\w[\w:.-]*(?<![:.])) | [$\#\[\]~]""",
    re.VERBOSE,
)
_MATH = re.compile(rf"\\(?s:.)|{_COMMENT}|{_STRING}|[$#]")
_CODE = re.compile(
    rf"""{_COMMENT} | (?P<string>{_STRING}) | (?P<raw>`++) | (?P<label><{_LABEL}>)
       | (?P<name>{_NAME}) | [$()\[\]{{}};\n"]""",
    re.VERBOSE,
)
_START = re.compile(rf"(?:context\s+)*(?:(?P<name>{_NAME})|{_STRING}|[0-9][\w.%]*+|(?=[(\[{{]))")
_FIELD = re.compile(rf"\.({_NAME})")
_STATEMENTS = ("let", "set", "show", "import", "include", "return")
_CLOSING = {"(": ")", "{": "}", "[": "]"}


class Piece(NamedTuple):
    start: int
    end: int
    kind: str  # "text" is shown. The rest is the group of a pattern above, "math" or "content".


class Call(NamedTuple):
    name: str
    start: int
    arguments_end: int
    end: int  # past any content that follows its arguments


class Tree:
    """Raises `Unreadable` for a bracket, string, formula or raw text that is never closed."""

    def __init__(self, text: Text) -> None:
        self.pieces: list[Piece] = []
        self.calls: list[Call] = []
        self.labels: list[str] = []  # that are attached to something, not merely named
        self._text, self._source = text, text.value
        self._position = self._depth = 0
        self._markup(None)

    def _unclosed(self, at: int) -> Unreadable:
        return Unreadable(
            Cause.SYNTAX, self._text.span(at, at + 1), f"this {self._source[at]} is never closed"
        )

    def _next(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """The next token. A comment or raw text is passed whole, and noted."""
        token = pattern.search(self._source, self._position)
        self._position = token.end() if token else len(self._source)
        if token and token[0] == "/*":
            depth = 1
            while depth and (edge := re.compile(r"/\*|\*/").search(self._source, self._position)):
                depth, self._position = depth + (1 if edge[0] == "/*" else -1), edge.end()
            self._position = len(self._source) if depth else self._position
        elif token and token.lastgroup == "raw" and token[0] != "``":
            if (closing := self._source.find(token[0], token.end())) < 0:
                raise self._unclosed(token.start())
            self._position = closing + len(token[0])
        if token and token.lastgroup not in (None, "name"):
            self.pieces.append(Piece(token.start(), self._position, token.lastgroup))
        return token

    def _nested(self, opening: int) -> None:
        """Read what a bracket or a dollar sign opens."""
        if (depth := self._depth) >= 2 * limits.NESTING:
            message = f"brackets are nested more than {2 * limits.NESTING} levels deep"
            raise Unreadable(Cause.LIMIT, self._text.span(opening, opening + 1), message)
        self._depth, self._position, sign = depth + 1, opening + 1, self._source[opening]
        if sign == "[":
            self._markup(opening)
            self.pieces.append(Piece(opening, self._position, "content"))
        elif sign == "$":
            while (token := self._next(_MATH)) and token[0] != "$":
                if token[0] == "#":
                    self._embedded()
            if not token:
                raise self._unclosed(opening)
            self.pieces.append(Piece(opening, self._position, "math"))
        elif not self._code(_CLOSING[sign]):
            raise self._unclosed(opening)
        self._depth = depth

    def _markup(self, opening: int | None) -> None:
        start, brackets = self._position, 0
        while token := self._next(_MARKUP):
            sign = token[0]
            if sign == "]" and not brackets and opening is not None:
                self.pieces.append(Piece(start, token.start(), "text"))
                return
            brackets += (sign == "[") - (sign == "]" and brackets > 0)
            if sign == "$":
                self._nested(token.start())
            elif token["label"] or token["comment"] or sign == "#":
                self.pieces.append(Piece(start, token.start(), "text"))
                self.labels += [sign[1:-1]] if token["label"] else []
                if sign == "#":
                    self._embedded()
                start = self._position
        if opening is not None:
            raise self._unclosed(opening)
        self.pieces.append(Piece(start, len(self._source), "text"))

    def _postfixes(self, name: str, start: int) -> None:
        """The arguments, content and fields that follow an expression without a space."""
        while True:
            arguments_end = called = self._position
            while self._source.startswith(("(", "["), self._position):
                is_content = self._source[self._position] == "["
                self._nested(self._position)
                arguments_end = arguments_end if is_content else self._position
            if self._position > called:
                self.calls.append(Call(name, start, arguments_end, self._position))
            if not (field := _FIELD.match(self._source, self._position)):
                return
            name, start, self._position = field[1], field.start(1), field.end()

    def _code(self, closing: str, *, stops_after_block: bool = False) -> bool:
        """Read up to one of some characters. False at the end of the file."""
        while token := self._next(_CODE):
            sign = token[0]
            if sign == '"':
                raise self._unclosed(token.start())
            if len(sign) == 1 and sign in closing:
                # A statement leaves the line end, or the bracket of what holds it, to be read.
                self._position -= len(closing) > 1 and sign != ";"
                return True
            if token["name"]:
                self._postfixes(sign, token.start())
            elif sign in ("(", "{", "[", "$"):
                self._nested(token.start())
                if stops_after_block and sign in "{[":
                    return True
        return False

    def _embedded(self) -> None:
        """What follows a `#`."""
        if not (first := _START.match(self._source, self._position)):
            return
        self._position, name = first.end(), first["name"]
        if name in _STATEMENTS:
            self._code("\n;]")
            self.calls.append(Call(name, first.start(), self._position, self._position))
        elif name in ("if", "for", "while"):
            self._code("\n;]", stops_after_block=True)
            while other := re.compile(r"\s*+else\b").match(self._source, self._position):
                self._position = other.end()
                self._code("\n;]", stops_after_block=True)
        else:
            if self._source.startswith("{", self._position) and not name:
                self._nested(self._position)
            self._postfixes(name or "", first.start())
            self._position += self._source.startswith(";", self._position)


def tree_of(file: File) -> Tree:
    return Tree(file.text)

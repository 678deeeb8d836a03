"""Inline Markdown. markdown-it's rules say what is there. They keep no places, so this does."""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_inline_dollar
from mdit_py_plugins.footnote.index import footnote_ref
from mdit_py_plugins.myst_role.index import myst_role

from brenner_lint.prose.builder import ProseBuilder, raised
from brenner_lint.prose.html_names import INLINE_TAGS
from brenner_lint.prose.model import INLINE_MATH, Block, BlockKind, MarkKind
from brenner_lint.prose.roles import cite_role, is_citing

_STARTS = re.compile(r"[`\[<\\&${!^=%]")
# As in pandoc: "$5 [1] or $7" is money.
_MATH_OPTIONS = {"allow_space": False, "allow_digits": False}
_MATH = math_inline_dollar(allow_double=True, **_MATH_OPTIONS)
_NOTE_REFERENCE = partial(footnote_ref, always_match=True)

# What other dialects add, for which there is no plugin.
_TEX_MATH = re.compile(r"\\\([^\n]{1,500}?\\\)|\\begin\{(\w+\*?)\}.{0,5000}?\\end\{\1\}", re.DOTALL)
# pandoc passes a LaTeX command on with its arguments, and reads nothing in them.
_TEX_COMMAND = re.compile(r"\\[A-Za-z]{2,40}(?:\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,500}+\})+")
_TEX_NAME = re.compile(r"\\([A-Za-z]+)(?=[*\[{])")
_CITE_OR_COMMENT = r"\\([A-Za-z]*[Cc]ite[A-Za-z]*)(?=[*\[{])|\\.|%.*"
_ROLE = re.compile(r"\{[\w:+-]{1,40}\}(?=`)")
_ATTRIBUTES = re.compile(r"\{\{<[^\n]{0,500}?>\}\}|\{[#.][\w-][^{}\n]{0,500}\}")
_HIGHLIGHT = re.compile(r"==(?=[^\s=])[^=]{1,5000}(?<=\S)==")
_OBSIDIAN_COMMENT = re.compile(r"%%[^%]{1,5000}%%")
_OBSIDIAN_BLOCK_ID = re.compile(r"(?<=\s)\^[\w-]{1,40}(?=[ \t]*$)", re.MULTILINE)
_SUPERSCRIPT = re.compile(r"<sup>([0-9+−,– -]{1,40})</sup>|\^([0-9+−,–-]{1,40})\^")
_CODE_TAG = re.compile(r"<(code|pre|script|style)\b", re.IGNORECASE)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").disable(["emphasis", "newline"])
    parser.use(dollarmath_plugin, double_inline=True, **_MATH_OPTIONS)
    # Nothing is rendered, so an address is wanted just as it was written.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser


def _is_read_as_latex(command: str) -> bool:
    if command in ("SI", "qty", "num", "SIrange", "qtyrange", "numrange"):
        return True
    if not re.search("(?i)cite|quote|bibentry", command):
        return False
    from brenner_lint.prose.tex_commands import CITE  # slow to compile

    return bool(CITE.fullmatch(command))


class Inline:
    """Reads one block into a builder. `definitions` holds the document's link definitions."""

    def __init__(
        self, builder: ProseBuilder, start: int, end: int, definitions: dict[str, Any]
    ) -> None:
        self._builder = builder
        self._shift = start
        self._source = builder.source[start:end]
        self._state = StateInline(self._source, _parser(), dict(definitions), [])
        self._may_link = "](" in self._source or bool(definitions.get("references"))

    def read(self) -> None:
        self._scan(0, len(self._source))

    def _scan(self, position: int, end: int) -> None:
        while match := _STARTS.search(self._source, position, end):
            read = _READERS[match[0][0]]
            position = read(self, match.start(), end) or match.start() + 1

    def _token(self, rule: Callable[..., bool], start: int, end: int) -> tuple[Token | None, int]:
        """The first token that a rule makes here, if any, and where the rule stops."""
        state = self._state
        state.pos, state.posMax, state.pending = start, end, ""
        state.tokens.clear()
        if not rule(state, False) or state.pos > end:
            return None, start + 1
        return next(iter(state.tokens), None), state.pos

    def _replace(self, start: int, end: int, shown: str = "") -> None:
        self._builder.replace(self._shift + start, self._shift + end, shown)

    def _mark(self, start: int, end: int, kind: MarkKind, value: str = "") -> None:
        self._builder.mark(self._shift + start, self._shift + end, kind, value)

    def _code_between(self, start: int, end: int, marks: int, value: str = "") -> int:
        self._replace(start, start + marks)
        self._replace(end - marks, end)
        self._mark(start, end, MarkKind.CODE, value)
        return end

    def code(self, start: int, end: int) -> int:
        token, stop = self._token(rules_inline.backtick, start, end)
        return self._code_between(start, stop, len(token.markup)) if token else stop

    def math(self, start: int, end: int) -> int:
        token, stop = self._token(_MATH, start, end)
        if token is None:
            return stop
        return self._code_between(
            start, stop, len(token.markup), INLINE_MATH * (token.markup == "$")
        )

    def _latex_command(self, start: int, end: int) -> int:
        from brenner_lint.prose.latex import read_command  # for a PDF, pandoc hands it to LaTeX

        return read_command(self._builder, self._shift + start, self._shift + end) - self._shift

    def _raw_latex(self, start: int, end: int) -> int:
        """It is code, but for its citing commands, as in a table or a caption."""
        value = INLINE_MATH * self._source.startswith("\\(", start)
        for command in re.compile(_CITE_OR_COMMENT).finditer(self._source, start + 1, end):
            if command[1] and command.start() >= start and _is_read_as_latex(command[1]):
                self._mark(start, command.start(), MarkKind.CODE, value)
                start = self._latex_command(command.start(), end)
        self._mark(start, end, MarkKind.CODE, value)
        return end

    def escape(self, start: int, end: int) -> int:
        if (command := _TEX_NAME.match(self._source, start, end)) and _is_read_as_latex(command[1]):
            return self._latex_command(start, end)
        for pattern in (_TEX_MATH, _TEX_COMMAND):
            if tex := pattern.match(self._source, start, end):
                return self._raw_latex(*tex.span())
        token, stop = self._token(rules_inline.escape, start, end)
        if token and not token.content.startswith("\\" + token.content[-1:]):
            self._replace(start, start + 1)
            if token.content == "@":  # so that it starts no key
                self._mark(start, stop, MarkKind.CODE)
        return stop

    def entity(self, start: int, end: int) -> int:
        token, stop = self._token(rules_inline.entity, start, end)
        if token:
            self._replace(start, stop, token.content.replace("\n", " "))
        return stop

    def _superscript(self, start: int, end: int) -> int | None:
        if not (match := _SUPERSCRIPT.match(self._source, start, end)):
            return None
        self._replace(*match.span(), raised(match[1] or match[2], self._source[start - 1 : start]))
        return match.end()

    def tag(self, start: int, end: int) -> int:
        if stop := self._superscript(start, end):
            return stop
        token, stop = self._token(rules_inline.autolink, start, end)
        if token:
            self._replace(start, start + 1)
            self._replace(stop - 1, stop)
            return stop
        token, stop = self._token(rules_inline.html_inline, start, end)
        if token is None:
            return stop
        name = re.split(r"[\s/>]", token.content.lstrip("</"))[0].lower()
        self._replace(start, stop, "" if name in INLINE_TAGS else " ")
        if not _CODE_TAG.match(token.content):
            return stop
        closing = self._source.find(f"</{name}", stop, end)
        self._mark(stop, closing := end if closing < 0 else closing, MarkKind.CODE)
        return closing

    def _labelled(self, opening: int, stop: int, end: int) -> None:
        """Leaves only the text of a link or an image."""
        self._state.posMax = end
        closing = parseLinkLabel(self._state, opening)
        self._replace(closing, stop)
        self._scan(opening + 1, closing)

    def bracket(self, start: int, end: int) -> int:
        if self._source.startswith("[^", start):
            token, stop = self._token(_NOTE_REFERENCE, start, min(start + 200, end))
            if token:
                self._mark(start + 1, stop - 1, MarkKind.NOTE, token.meta["label"])
                return stop
        if not self._may_link:
            return start + 1
        token, stop = self._token(rules_inline.link, start, end)
        if token:
            self._replace(start, start + 1)
            self._mark(start, stop, MarkKind.LINK, str(token.attrs["href"]))
            self._labelled(start, stop, end)
        return stop

    def image(self, start: int, end: int) -> int:
        token, stop = self._token(rules_inline.image, start, end)
        if token:
            self._replace(start, start + 2)
            self._labelled(start + 1, stop, end)
        return stop

    def caret(self, start: int, end: int) -> int | None:
        if not self._source.startswith("^[", start):
            if block_id := _OBSIDIAN_BLOCK_ID.match(self._source, start, end):
                self._replace(*block_id.span())
            return self._superscript(start, end)
        self._state.posMax = end
        closing = parseLinkLabel(self._state, start + 1)
        if closing < 0 or self._source.startswith("(", closing + 1):
            return None
        self._replace(start, start + 1)
        self._mark(start + 2, closing, MarkKind.NOTE)
        note = Block(self._shift + start + 2, self._shift + closing, BlockKind.NOTE)
        self._builder.blocks.append(note)
        return start + 2

    def brace(self, start: int, end: int) -> int | None:
        if attributes := _ATTRIBUTES.match(self._source, start, end):
            self._mark(*attributes.span(), MarkKind.TARGET)
            return attributes.end()
        if not (role := _ROLE.match(self._source, start, end)):
            return None
        token, stop = self._token(myst_role, start, end)
        if token is None or not is_citing(token.meta["name"]):
            self._replace(*role.span())
            return role.end()
        shift = self._shift
        cite_role(
            self._builder, token.meta["name"], shift + start, shift + role.end() + 1, shift + stop
        )
        return stop

    def highlight(self, start: int, end: int) -> int:
        if match := _HIGHLIGHT.match(self._source, start, end):
            self._replace(start, start + 2)
            self._replace(match.end() - 2, match.end())
        return start + 1

    def comment(self, start: int, end: int) -> int | None:
        if match := _OBSIDIAN_COMMENT.match(self._source, start, end):
            self._mark(*match.span(), MarkKind.TARGET)
        return match.end() if match else None


# Each reads what starts with its character, and gives the offset to go on from.
_READERS: dict[str, Callable[[Inline, int, int], int | None]] = {
    "`": Inline.code,
    "$": Inline.math,
    "\\": Inline.escape,
    "&": Inline.entity,
    "<": Inline.tag,
    "[": Inline.bracket,
    "!": Inline.image,
    "^": Inline.caret,
    "{": Inline.brace,
    "=": Inline.highlight,
    "%": Inline.comment,
}

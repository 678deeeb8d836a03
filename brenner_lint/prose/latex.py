"""LaTeX and Sweave, by a scanner. No macro is expanded."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.prose import siunitx
from brenner_lint.prose import tex_commands as commands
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
from brenner_lint.prose.tex_source import included_by, typeset, unread
from brenner_lint.prose.tex_symbols import symbol
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import blanked

_REFERENCE_LIST = re.compile(
    r"(?s)\\begin\{((?:mcite)?thebibliography|biblist)\}.*?(?:\\end\{\1\}|\Z)"
)
_BLOCK_EDGE = re.compile(
    rf"""\n[ \t]*+(?=\n) | \\(?:item|par)\b | (?=\\(?:{commands.HEADINGS}|caption)\b)
       | \\(?P<edge>begin|end)\{{(?!{commands.MATH})(?P<name>[\w*]+)\}}""",
    re.VERBOSE,
)
# A paragraph without one of these neither cites, quotes nor binds, and is left as it is typed.
_OF_INTEREST = re.compile(
    r"[cC]it|bibentry|``|[“«]|quote|footnote|\\(?:apud|entrydata|say|result|href|SI|qty|num)"
    r"|://|doi|PMID|PMC|arXiv"
)
_TOKEN = re.compile(
    rf"""\\(?:begin|end)\{{(?P<math>{commands.MATH})\*?\}} | \\(?P<name>[A-Za-z@]+)\*?
       | \\(?P<accent>["'`^~=.])\s?(?:\{{\\?\w\}}|\\?\w) | \\(?P<escaped>[^A-Za-z])
       | \$\$? | [{{}}~&] | `` | '' | ---?""",
    re.VERBOSE,
)
_PLAIN = {"~": " ", "``": "“", "''": "”", "--": "–", "---": "—", "&": "|"}
_GAP = r"[ \t]*+(?:\n[ \t]*+)*+"
_ARGUMENT = re.compile(rf"{_GAP}\{{({commands.balanced(8)})\}}")
_OPTIONS = re.compile(
    rf"(?:{_GAP}(?:\*|\[(?:[^\[\]{{}}]++|\{{{commands.balanced(4)}\}})*+\]|<[^<>]{{1,200}}>))*+"
)
_NESTED = re.compile(r"\\([A-Za-z]++)")
_MULTI_NOTES = re.compile(r"(?:\s*+\([^()]*+\)){0,2}")
_NO_PART = re.compile(r"[#\\]|\A(?:glyphtounicode|epsf|xy(?:pic)?|pictex|amssym|insbox)\b")
_TO_A_VALUE = re.compile(r"\{[^{}#]*#")
_COMMENT = re.compile(rf"%+\s*{DIRECTIVE}")


class _Group(NamedTuple):
    start: int  # of its content
    closing: str = ""  # what is shown for its closing brace
    is_note: bool = False


class _Scanner:
    """Reads one block into a builder."""

    def __init__(self, builder: ProseBuilder, start: int, end: int) -> None:
        self._builder = builder
        self._source = builder.source
        self._position = start
        self._end = end
        self._groups: list[_Group] = []
        self._math_start: int | None = None
        self.quoted_until = 0  # a quotation that starts here may run on into later blocks

    def read(self) -> None:
        while token := _TOKEN.search(self._source, self._position, self._end):
            self._position = token.end()
            if token["name"]:
                self._command(token["name"], token.start())
            elif token["math"] or token[0] in ("$", "$$") or (token["escaped"] or " ") in "()[]":
                self._math_edge(token)
            elif token["accent"]:
                self._show(token.start(), symbol(token[0]))
            elif token["escaped"]:
                self._show(token.start(), commands.ESCAPED.get(token["escaped"], token["escaped"]))
            elif token[0] in "{}":
                self._brace(token)
            else:
                self._show(token.start(), _PLAIN[token[0]])

    def read_one(self) -> int:
        if name := self._take(_NESTED):
            self._command(name[1], name.start())
        return self._position

    def _show(self, start: int, shown: str = "") -> None:
        """In place of what has been read since `start`."""
        self._builder.replace(start, self._position, shown)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._source, self._position, self._end):
            self._position = match.end()
        return match

    def _math_edge(self, token: re.Match[str]) -> None:
        self._show(token.start())
        if self._math_start is None:
            self._math_start = token.start()
        else:
            value = INLINE_MATH if token[0] in ("$", "\\)") else ""
            self._builder.mark(self._math_start, token.end(), MarkKind.CODE, value)
            self._math_start = None

    def _brace(self, token: re.Match[str]) -> None:
        if token[0] == "{":
            self._groups.append(_Group(token.end()))
            self._show(token.start())
            return
        group = self._groups.pop() if self._groups else _Group(0)
        self._show(token.start(), group.closing)
        if group.is_note:
            self._builder.mark(group.start, token.start(), MarkKind.NOTE)
            self._builder.blocks.append(Block(group.start, token.start(), BlockKind.NOTE))

    def _open(self, start: int, opening: str, closing: str, *, is_note: bool = False) -> None:
        self._take(_OPTIONS)
        if self._take(re.compile(r"\s*\{")):
            self._show(start, opening)
            self._groups.append(_Group(self._position, closing, is_note))

    def _keys(self, name: str) -> list[tuple[int, int]]:
        """Those of a citing command whose name has been read, with any that its notes cite."""
        is_multiple = name.endswith(("cites", "texts", "apud", "apudonline"))
        keys, end = [], self._position
        if is_multiple:
            self._take(_MULTI_NOTES)
        while (notes := self._take(_OPTIONS)) and (argument := self._take(_ARGUMENT)):
            if "volcite" in name.lower():  # its first argument is the volume
                argument = (self._take(_OPTIONS) and self._take(_ARGUMENT)) or argument
            listed = list(commands.keys_in(argument))
            # biblatex's \mcite{set,*a,*b} makes a set of that name.
            is_set = name[0] in "mM" and not name.lower().startswith("mask") and "*" in argument[1]
            keys += [*self._keys_within(*notes.span()), *listed[is_set:]]
            keys += self._keys_within(*argument.span(1))
            end = self._position
            if not is_multiple or self._source.startswith("\n\n", end):
                break
        self._position = end
        if keys and name in ("citefield", "citelist", "citename", "defcitealias", "usebibentry"):
            self._take(re.compile(r"(?:\[\w*\])?\{[^{}]*\}"))
        return sorted(set(keys))

    def _keys_within(self, start: int, end: int) -> list[tuple[int, int]]:
        inner, keys = _Scanner(self._builder, start, end), []
        while command := _NESTED.search(self._source, inner._position, end):
            inner._position = command.end()
            keys += inner._keys(command[1]) if commands.CITE.fullmatch(command[1]) else []
        return keys

    def _show_keys(self, start: int, keys: list[tuple[int, int]], brackets: str = "[]") -> None:
        """In place of what has been read since `start`."""
        for index, (first, last) in enumerate(keys):
            self._builder.replace(start, first, "; " if index else brackets[:1])
            self._builder.mark(first, last, MarkKind.KEY)
            start = last
        self._show(start, brackets[1:] if keys else "")

    def _may_cite(self, name: str, start: int) -> None:
        """Only the library, which is not at hand, shows whether an unknown command cites."""
        after_name = self._position
        while self._take(_OPTIONS) and (argument := self._take(_ARGUMENT)):
            for first, last in commands.keys_in(argument):
                if not re.search(r"[\s{]", self._source[first:last]):
                    self._builder.mark(
                        first, last, MarkKind.POSSIBLE_KEY, f"{name} {argument.end()}"
                    )
            if not self._source.startswith(("{", "["), self._position):
                break
        self._position = after_name
        self._show(start)

    def attribution(self, command: re.Match[str]) -> list[tuple[int, int]]:
        """Read what csquotes puts before a quotation's words. Gives the keys that it cites."""
        if command["language"]:
            self._take(_ARGUMENT)
        keys = self._keys("cite") if command["keyed"] else []
        notes = self._take(_OPTIONS)
        return keys + self._keys_within(*notes.span()) if notes else keys

    def title(self, start: int, keys: list[tuple[int, int]]) -> int:
        """Show a quotation's citation before it. Gives where its words start."""
        self._show_keys(start, keys)
        self._builder.blocks.append(Block(start, self._position, BlockKind.QUOTE_TITLE))
        return self._position

    def _quotation(self, command: re.Match[str], start: int) -> None:
        keys = self.attribution(command)
        if not keys or not (words := _ARGUMENT.match(self._source, self._position)):
            self._open(start, "“", "”")
            return
        self._position, self.quoted_until = words.start(1), words.end()
        self._builder.blocks.append(Block(self.title(start, keys), words.end(1), BlockKind.QUOTE))
        self._groups.append(_Group(self._position))

    def _quantity(self, name: str, start: int) -> None:
        taken = [self._take(_OPTIONS) and self._take(_ARGUMENT) for _ in siunitx.COMMANDS[name]]
        arguments = [argument[1] for argument in taken if argument]
        self._show(start, siunitx.printed(name, arguments) if all(taken) else "")

    def _link(self, name: str, start: int) -> None:
        if not (target := self._take(_ARGUMENT)):
            return
        address = re.sub(r"\\([_#%&~])", r"\1", target[1]).strip()
        if name in ("href", "result") and (
            words := _ARGUMENT.match(self._source, self._position, self._end)
        ):
            self._show(start)
            self._builder.mark(start, words.end(), MarkKind.LINK, address)
        else:
            self._show(start, f"doi:{address}" if name == "doi" else address)

    def _command(self, name: str, start: int) -> None:
        if commands.CITE.fullmatch(name):
            self._show_keys(
                start, self._keys(name), "" if commands.TEXTUAL_CITE.fullmatch(name) else "[]"
            )
        elif commands.DEFINING.fullmatch(name) and self._take(commands.DEFINED):
            self._show(start)
        elif name in ("footnote", "footnotetext", "endnote", "sidenote"):
            self._open(start, "[", "]", is_note=True)
        elif quoting := commands.QUOTING.fullmatch(name):
            self._quotation(quoting, start)
        elif name == "textins":
            self._open(start, "[", "]")
        elif name in siunitx.COMMANDS:
            self._quantity(name, start)
        elif name in ("url", "href", "doi") or (
            name == "result" and _TO_A_VALUE.match(self._source, self._position)
        ):
            self._link(name, start)
        elif name == "textsuperscript" and (digits := self._take(re.compile(r"\{([0-9+,-]+)\}"))):
            self._show(start, raised(digits[1], self._source[start - 1 : start]))
        elif name in commands.NOT_TEXT:
            self._take(_OPTIONS)
            self._take(_ARGUMENT)
            self._show(start, commands.NOT_TEXT[name])
        elif name in commands.LETTER_ACCENTS and self._take(re.compile(r"\s?\{\\?\w\}|\s\w")):
            self._show(start, symbol(self._source[start : self._position]))
        elif "cit" in name.lower() and name != "citetext":
            self._may_cite(name, start)
        elif self._source.startswith("{", self._position) and not self._take(re.compile(r"\{\}")):
            self._show(start)  # its argument is the text, as with \emph
        else:
            self._show(start, symbol(f"\\{name}"))


def read_command(builder: ProseBuilder, start: int, end: int) -> int:
    """One command that stands in another kind of text. Gives where it ends."""
    return _Scanner(builder, start, end).read_one()


class _Blocks:
    """Cuts a file into paragraphs and quotations."""

    def __init__(self, builder: ProseBuilder) -> None:
        self._builder = builder
        self._start = 0
        self._quote_starts: list[int] = []
        self._quoted_until = 0

    def read_up_to(self, end: int) -> None:
        builder, start = self._builder, self._start
        if builder.source[start:end].strip():
            builder.blocks.append(Block(start, end))
            is_quoted = self._quote_starts or start < self._quoted_until
            if is_quoted or _OF_INTEREST.search(builder.source, start, end):
                (scanner := _Scanner(builder, start, end)).read()
                self._quoted_until = max(self._quoted_until, scanner.quoted_until)

    def _begin_quote(self, name: str) -> None:
        if "display" in name and (command := commands.QUOTING.fullmatch(name)):
            scanner = _Scanner(self._builder, self._start, len(self._builder.source))
            self._start = scanner.title(self._start, scanner.attribution(command))
        self._quote_starts.append(self._start)

    def cross(self, edge: re.Match[str]) -> None:
        if edge.start() < self._start:
            return
        self.read_up_to(edge.start())
        self._start = edge.end()
        if edge[0].strip():
            self._builder.blank(*edge.span())
        if not commands.QUOTES.fullmatch(edge["name"] or ""):
            return
        if edge["edge"] == "begin":
            self._begin_quote(edge["name"])
        elif self._quote_starts:
            opening = self._quote_starts.pop()
            if not self._quote_starts:
                self._builder.blocks.append(Block(opening, edge.start(), BlockKind.QUOTE))


def typeset_source(file: File) -> str:
    return typeset(file.path, file.text.value)


def read(file: File) -> Prose:
    text, source = file.text, file.once(typeset_source)
    source = blanked(source, (match.span() for match in _REFERENCE_LIST.finditer(source)))
    blocks = _Blocks(builder := ProseBuilder(source, Lines(text)))
    for edge in _BLOCK_EDGE.finditer(source):
        is_comment_line = edge[0].isspace() and text.value[edge.start() : edge.end()].strip()
        if not is_comment_line:
            blocks.cross(edge)
    blocks.read_up_to(len(source))
    return builder.finish()


def parts(file: File) -> list[str]:
    """A preamble takes in TeX's own files too, and prints nothing, so it is left out."""
    body = file.once(typeset_source).split("\\begin{document}", 1)[-1]
    return [name for name in included_by(body) if not _NO_PART.search(name)]


def suppressions(file: File) -> Iterator[Suppression]:
    text = file.text
    for start, end, is_comment in unread(text.value):
        if is_comment and (comment := _COMMENT.match(text.value, start, end)):
            yield from in_line_comment(comment, text)

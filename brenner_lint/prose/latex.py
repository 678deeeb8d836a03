"""LaTeX, by a scanner. No macro is expanded."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.prose import tex_commands as commands
from brenner_lint.prose.builder import ProseBuilder, raised
from brenner_lint.prose.model import Block, BlockKind, Lines, MarkKind, Prose, Suppression
from brenner_lint.prose.suppressions import DIRECTIVE, named_in
from brenner_lint.prose.tex_symbols import symbol
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import blanked

_UNREAD = re.compile(
    rf"""\\(?: begin\{{(?P<verbatim>{commands.VERBATIM})\}}(?s:.*?)(?:\\end\{{(?P=verbatim)\}}|\Z)
             | (?:verb\*?|lstinline|Verb)(?P<mark>[^\sA-Za-z{{\[]).*?(?P=mark)
             | (?:lstinline(?:\[[^\]\n]*\])?|mintinline\{{\w+\}})\{{.*?\}}\}}?
             | iffalse\b(?s:.*?)(?:\\fi\b|\\else\b|\Z)
             | end\{{document\}}(?s:.*)
             | (?P<kept>(?:url|href)\{{[^{{}}\n]*\}}|[\\%]|let\\\w+\\iffalse) )
       | (?P<comment>%.*)""",
    re.VERBOSE,
)
_REFERENCE_LIST = re.compile(r"(?s)\\begin\{thebibliography\}.*?(?:\\end\{thebibliography\}|\Z)")
_BLOCK_EDGE = re.compile(
    rf"""\n[ \t]*+(?=\n) | \\(?:item|par)\b | (?=\\(?:{commands.HEADINGS}|caption)\b)
       | \\(?P<edge>begin|end)\{{(?!{commands.MATH})(?P<name>[\w*]+)\}}""",
    re.VERBOSE,
)
# A paragraph without one of these neither cites nor quotes, and is left as it is typed.
_OF_INTEREST = re.compile(r"[cC]ite|``|[“«]|quote|footnote|://|doi|PMID|PMC|arXiv")
_TOKEN = re.compile(
    rf"""\\(?:begin|end)\{{(?P<math>{commands.MATH})\*?\}} | \\(?P<name>[A-Za-z@]+)\*?
       | \\(?P<accent>["'`^~=.])\s?(?:\{{\\?\w\}}|\\?\w) | \\(?P<escaped>[^A-Za-z])
       | \$\$? | [{{}}~&] | `` | '' | ---?""",
    re.VERBOSE,
)
_PLAIN = {"~": " ", "``": "“", "''": "”", "--": "–", "---": "—", "&": "|"}
_ARGUMENT = re.compile(r"\s*+\{((?:[^{}]++|\{[^{}]*+\})*+)\}")
_OPTIONS = re.compile(r"(?:\s*+(?:\[(?:[^\[\]{}]++|\{[^{}]*+\})*+\]|<[^<>\n]{1,20}>))*+")
_MULTI_NOTES = re.compile(r"(?:\s*+\([^()]*+\)){0,2}")
_NEXT_PARAGRAPH = re.compile(r"\s*+(?:[^\n]++|\n(?![ \t]*\n))*+")
_COMMENT = re.compile(rf"%+\s*{DIRECTIVE}")


def without_comments(source: str) -> str:
    """With spaces for comments and verbatim text."""
    unread = (match.span() for match in _UNREAD.finditer(source) if not match["kept"])
    return blanked(source, unread)


class _Group(NamedTuple):
    start: int  # of its content
    closing: str = ""  # what is shown for its closing brace
    is_note: bool = False


class _Scanner:
    """Reads one block into a draft."""

    def __init__(self, builder: ProseBuilder, start: int, end: int) -> None:
        self._builder = builder
        self._source = builder.source
        self._position = start
        self._end = end
        self._groups: list[_Group] = []
        self._math_start: int | None = None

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
            self._builder.mark(self._math_start, token.end(), MarkKind.CODE)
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

    def _keys(self, name: str, start: int) -> None:
        opening, closing = ("", "") if commands.TEXTUAL_CITE.fullmatch(name) else ("[", "]")
        is_multiple = name.endswith("cites")
        if is_multiple:
            self._take(_MULTI_NOTES)
        done = start
        while self._take(_OPTIONS) and (keys := self._take(_ARGUMENT)):
            if "volcite" in name.lower():  # its first argument is the volume
                keys = (self._take(_OPTIONS) and self._take(_ARGUMENT)) or keys
            self._builder.replace(done, keys.start(1), opening if done == start else "; ")
            done = keys.end(1)
            for key in commands.keys_in(keys):
                self._builder.mark(*key.span(), MarkKind.KEY)
            if not is_multiple or not self._source.startswith(("[", "{"), self._position):
                break
        self._position = max(done + 1, start + 1 + len(name))
        self._show(done, closing if done > start else "")

    def _link(self, name: str, start: int) -> None:
        if not (target := self._take(_ARGUMENT)):
            return
        address = re.sub(r"\\([_#%&~])", r"\1", target[1]).strip()
        if name == "href" and (words := _ARGUMENT.match(self._source, self._position, self._end)):
            self._show(start)
            self._builder.mark(start, words.end(), MarkKind.LINK, address)
        else:
            self._show(start, f"doi:{address}" if name == "doi" else address)

    def _command(self, name: str, start: int) -> None:
        if commands.CITE.fullmatch(name):
            self._keys(name, start)
        elif commands.DEFINING.fullmatch(name) and self._take(commands.DEFINED):
            self._show(start)
        elif name in ("footnote", "footnotetext", "endnote", "sidenote"):
            self._open(start, "[", "]", is_note=True)
        elif name in ("enquote", "textquote", "blockquote", "say"):
            self._open(start, "“", "”")
        elif name in ("url", "href", "doi"):
            self._link(name, start)
        elif name == "textsuperscript" and (digits := self._take(re.compile(r"\{([0-9+,-]+)\}"))):
            self._show(start, raised(digits[1], self._source[start - 1 : start]))
        elif name in commands.NOT_TEXT:
            self._take(_OPTIONS)
            self._take(_ARGUMENT)
            self._show(start, commands.NOT_TEXT[name])
        elif name in commands.LETTER_ACCENTS and self._take(re.compile(r"\s?\{\\?\w\}|\s\w")):
            self._show(start, symbol(self._source[start : self._position]))
        elif self._source.startswith("{", self._position) and not self._take(re.compile(r"\{\}")):
            self._show(start)  # its argument is the text, as with \emph
        else:
            self._show(start, symbol(f"\\{name}"))


def _read_block(builder: ProseBuilder, start: int, end: int, *, is_quoted: bool) -> None:
    if builder.source[start:end].strip():
        builder.blocks.append(Block(start, end))
        if is_quoted or _OF_INTEREST.search(builder.source, start, end):
            _Scanner(builder, start, end).read()


def read(file: File) -> Prose:
    text = file.text
    source = without_comments(text.value)
    source = blanked(source, (match.span() for match in _REFERENCE_LIST.finditer(source)))
    builder, start, quote_starts = ProseBuilder(source, Lines(text)), 0, list[int]()
    for edge in _BLOCK_EDGE.finditer(source):
        if edge[0].isspace() and text.value[edge.start() : edge.end()].strip():
            continue  # the line is a comment
        _read_block(builder, start, edge.start(), is_quoted=bool(quote_starts))
        start = edge.end()
        if edge[0].strip():
            builder.blank(*edge.span())
        if edge["name"] in commands.QUOTES and edge["edge"] == "begin":
            quote_starts.append(edge.end())
        elif edge["name"] in commands.QUOTES and quote_starts:
            opening = quote_starts.pop()
            if not quote_starts:
                builder.blocks.append(Block(opening, edge.start(), BlockKind.QUOTE))
    _read_block(builder, start, len(source), is_quoted=bool(quote_starts))
    return builder.finish()


def suppressions(file: File) -> Iterator[Suppression]:
    """A comment covers its own line. One that stands alone covers the paragraph after it too."""
    text = file.text
    for match in _UNREAD.finditer(text.value):
        if match["comment"] and (comment := _COMMENT.match(text.value, *match.span())):
            paragraph = _NEXT_PARAGRAPH.match(text.value, match.end())
            line = text.line_at(match.start())
            stands_alone = not text.value[line.start : match.start()].strip()
            end = paragraph.end() if paragraph and stands_alone else line.end
            yield from named_in(comment, (line.start, end + 1), Lines(text))

"""The parts of a LaTeX or Sweave file that TeX never typesets, and the files that it takes in."""

import re
from collections.abc import Iterator

from brenner_lint.prose import tex_commands as commands
from brenner_lint.syntax.text import blanked

_UNREAD = re.compile(
    rf"""\\(?: begin\{{(?P<verbatim>{commands.VERBATIM})\}}(?s:.*?)(?:\\end\{{(?P=verbatim)\}}|\Z)
             | (?:verb\*?|lstinline|Verb)(?P<mark>[^\sA-Za-z{{\[]).*?(?P=mark)
             | (?:lstinline(?:\[[^\]\n]*\])?|mintinline\{{\w+\}})\{{.*?\}}\}}?
             | (?P<switch>iffalse\b)
             | (?:end\{{document\}}(?![^\n%]*\}}|\s*\\fi\b)
                 | (?<![^\n]\\)endinput[ \t]*(?:\n|%))(?s:.*)
             | (?P<kept> (?:url|href|path|doi)\{{[^{{}}\n]*\}} | [\\%]
                       | (?:let|ifx)\s*(?:\\csname[^\\]*\\endcsname|\\[\w@]+)\s*=?\s*\\iffalse ) )
       | (?P<comment>%.*)""",
    re.VERBOSE,
)
# Others, such as \ifthenelse and \iftoggle, take arguments and have no \fi.
_CONDITIONAL = re.compile(r"%.*|\\(?:newif\s*\\\w+|iff\b|(if[A-Za-z@]*+(?!\s*\{)|fi\b|else\b)|.)")
_LISTING_CAPTION = re.compile(
    rf"\\begin\{{lstlisting\}}\[[^\[\]]{{0,500}}?\bcaption\s*=\s*\{{({commands.balanced(4)})\}}"
)
_CHUNK = re.compile(
    r"(?ms)^[ \t]*<<(?P<options>[^\n]*?)>>=.*?(?:^[ \t]*@(?!\S)[^\n]*|(?=^[ \t]*<<[^\n]*>>=)|\Z)"
)
_CAPTION = re.compile(r"""\bfig\.s?cap\s*=\s*(["'])((?:\\.|(?!\1).)*)""")
_R_VALUE = re.compile(rf"\\Sexpr\{{({commands.balanced(4)})\}}")
_ARGUMENT = r"\{([^{}]*)\}"
_INCLUDE = re.compile(
    rf"\\(?:input|include|subfile|subfileinclude|InputIfFileExists|includestandalone|SweaveInput)"
    rf"(?:\s*(?:\[[^\[\]]*\])?{_ARGUMENT}|\s+([\w./-]+))"
    rf"|\\(?:sub)?(?:import|inputfrom|includefrom)\*?\s*{_ARGUMENT}\s*{_ARGUMENT}"
)


def _end_of_false(source: str, start: int) -> int | None:
    """Where what `\\iffalse` switches off ends. None if nothing ends it."""
    depth = 0
    for token in _CONDITIONAL.finditer(source, start):
        if token[1] in ("fi", "else") and not depth:
            return token.end()
        depth += (token[1] or "").startswith("if") - (token[1] == "fi")
    return None


def unread(source: str) -> Iterator[tuple[int, int, bool]]:
    """Each stretch that is not typeset, and whether it is a comment."""
    position, may_switch = 0, True
    while match := _UNREAD.search(source, position):
        position = match.end()
        if match["switch"]:
            # In a definition, as in \def\hide{\iffalse}, it switches nothing off yet.
            is_defined = re.compile(r"\s*\}").match(source, position)
            if may_switch and not is_defined:
                end = _end_of_false(source, position)
                may_switch = end is not None  # or each later one would search to the end again
                yield match.start(), (position := end or position), False
        elif match["verbatim"] and (caption := _LISTING_CAPTION.match(source, *match.span())):
            yield match.start(), caption.start(1), False
            yield caption.end(1), position, False
        elif not match["kept"]:
            yield match.start(), position, bool(match["comment"])


def without_code(source: str) -> str:
    """Of Sweave: with spaces for chunks, apart from their captions, and for what R works out."""
    hidden = [value.span(1) for value in _R_VALUE.finditer(source)]
    for chunk in _CHUNK.finditer(source):
        start = chunk.start()
        for caption in _CAPTION.finditer(source, *chunk.span("options")):
            doubled = re.compile(r"\\\\").finditer(source, *caption.span(2))
            hidden += [
                (start, caption.start(2)),
                *((pair.start(), pair.end() - 1) for pair in doubled),
            ]
            start = caption.end(2)
        hidden.append((start, chunk.end()))
    return blanked(source, hidden)


def typeset(path: str, source: str) -> str:
    """The source with spaces for all that is not typeset."""
    source = without_code(source) if path.lower().endswith(".rnw") else source
    return blanked(source, ((start, end) for start, end, _ in unread(source)))


def included_by(source: str) -> list[str]:
    return [
        f"{match[3]}/{match[4]}" if match[4] else (match[1] or match[2] or "").strip('" ')
        for match in _INCLUDE.finditer(source)
    ]

"""What the scanner knows of LaTeX's commands and environments."""

import re
from collections.abc import Iterator

# natbib, biblatex, apacite and their kin. Names such as \citestyle and \citetext take no key.
CITE = re.compile(
    r"""(?ix) no cite
      | (?:paren|foot|text|smart|super|auto|full|footfull|[pf]?note|short|online|ftext)? cites?
      | (?:[pftsa]|ft)? volcites? | footcitetexts?
      | (?:short|full)? cite (?:t|p|alt|alp|num|a|np|[tp]alias|title|date|url|fullauthor)
      | cite (?:author|year) (?:np|par)?""",
)
# Those that put the authors' names into the sentence.
TEXTUAL_CITE = re.compile(r"(?i)textcites?|cite(?:t|alt|a|author|fullauthor)")
# The command that follows one of these is being defined, not used.
DEFINING = re.compile(r"(?:new|renew|provide)command|[A-Za-z]+Command|g?def|let")
DEFINED = re.compile(r"\s*+\\[A-Za-z@]++")
_KEY = re.compile(r"[^\s,]+")

VERBATIM = r"[vV]erbatim\*?|lstlisting|minted|comment|alltt|filecontents\*?"
MATH = r"(?:equation|align|alignat|gather|multline|eqnarray|displaymath|math|flalign)(?=\*?\})"
HEADINGS = r"part|chapter|(?:sub){0,2}section|(?:sub)?paragraph"
QUOTES = ("quote", "quotation", "displayquote", "quoting")

# Their argument is not what a reader sees. Each has what is shown in its place.
NOT_TEXT = {
    **dict.fromkeys(
        ["label", "index", "input", "include", "includegraphics", "color", "textcolor"], ""
    ),
    **dict.fromkeys(["vspace", "hspace", "usepackage", "documentclass", "begin", "end"], ""),
    **dict.fromkeys(["bibliography", "bibliographystyle", "addbibresource"], ""),
    **dict.fromkeys(["ref", "eqref", "cref", "Cref", "autoref", "pageref"], "X"),
}
LETTER_ACCENTS = ("b", "c", "d", "H", "k", "r", "u", "v")
ESCAPED = {**dict.fromkeys("\\,;: \n", " "), **dict.fromkeys("-/!@", "")}


def keys_in(argument: re.Match[str]) -> Iterator[re.Match[str]]:
    """Of a citing command's argument, whose content is the first group."""
    # In a definition the key is a parameter or another macro.
    if not re.search(r"[#\\]", argument[1]):
        keys = _KEY.finditer(argument.string, *argument.span(1))
        yield from (key for key in keys if key[0] != "*")

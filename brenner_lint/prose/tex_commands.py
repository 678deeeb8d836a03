"""What the scanner knows of LaTeX's commands and environments."""

import re
from collections.abc import Iterator

# natbib, biblatex and its styles, apacite, harvard, amsrefs, REVTeX and their kin. Names such as
# \citestyle and \citetext take no key.
CITE = re.compile(
    r"""(?ix) (?:mask)? nocite (?:meta)? | (?:use)?bibentry | newcite | defcitealias | bibxrefcite
      | apud(?:online)? | entrydata
      | m? (?: paren|foot|text|smart|super|auto|(?:foot|paren|orig)?full|[pf]?note|short|online
             | ftext|gentext|nptext|headless(?:paren)?(?:full|short)?|shorthand|surname|run|atp?
             | possessive|pos|inline|side|[oy] )? cites?
      | (?:[pftsa]|ft)? volcites? | m?footcitetexts?
      | (?:mask)? (?:short|full)? cite
        (?: [tpan]|alt|alp|num|a?np|[tp]alias|titles?|date|url|field|list|name|journal|online
          | asnoun|affixed|ay|(?:full)?author(?:np|[tpa])?|year(?:np|par)? )?""",
)
# Those that put the authors' names into the sentence.
TEXTUAL_CITE = re.compile(
    r"(?i)(?:gen|np)?textcites?|(?:mask)?(?:short|full)?cite(?:t|alt|a|n|asnoun|(?:full)?author)"
)
# csquotes. Each may have a language first, and those with a "c" take a key.
QUOTING = re.compile(
    r"(?P<language>foreign|hyphen|hybrid)?(?:(?:text|block|display)(?P<keyed>c)?)?quote|enquote|say"
)
# The command that follows one of these is being defined, not used.
DEFINING = re.compile(r"(?:new|renew|provide)command|[A-Za-z]+Command(?:Copy)?|[gex]?def|let")
DEFINED = re.compile(r"\s*+\\[A-Za-z@]++")

VERBATIM = (
    r"[vV]erbatim\*?|[BL]Verbatim|lstlisting|minted|comment|filecontents\*?|[sS](?:in|out)put"
)
MATH = r"(?:equation|align|alignat|gather|multline|eqnarray|displaymath|math|flalign)(?=\*?\})"
HEADINGS = r"part|chapter|(?:sub){0,2}section|(?:sub)?paragraph"
QUOTES = re.compile(r"quote|quotation|quoting|(?:foreign|hyphen)?displayc?quote")
# Their argument is not what a reader sees. Each has what is shown in its place.
NOT_TEXT = {
    **dict.fromkeys(["label", "index", "input", "include", "includegraphics"], ""),
    **dict.fromkeys(["color", "textcolor", "newcites", "citestyle", "setcitestyle"], ""),
    **dict.fromkeys(["vspace", "hspace", "usepackage", "documentclass", "begin", "end"], ""),
    **dict.fromkeys(["bibliography", "bibliographystyle", "addbibresource"], ""),
    **dict.fromkeys(["ref", "eqref", "cref", "Cref", "autoref", "pageref", "Sexpr"], "X"),
    "textelp": " … ",
}
LETTER_ACCENTS = ("b", "c", "d", "H", "k", "r", "u", "v")
ESCAPED = {**dict.fromkeys("\\,;: \n", " "), **dict.fromkeys("-/!@", "")}


def balanced(depth: int) -> str:
    """A pattern for what lies between two braces that match."""
    inner = rf"|\{{{balanced(depth - 1)}\}}" if depth else ""
    return rf"(?:[^\\{{}}]++|\\(?s:.){inner})*+"


# One key of a list, after any notes or star with which REVTeX merges it into the one before.
_KEY = re.compile(
    rf"(?:\s*+\*?\s*+\[(?:[^\[\]{{}}]++|\{{{balanced(3)}\}})*+\])*+[\s*]*+(?P<key>[^,]*+),?"
)


def keys_in(argument: re.Match[str]) -> Iterator[tuple[int, int]]:
    """Of a citing command's argument, whose content is the first group."""
    for listed in _KEY.finditer(argument.string, *argument.span(1)):
        # In a definition the key is a parameter or another macro.
        if (key := listed["key"].rstrip()) and not re.search(r"[#\\]", key):
            yield listed.start("key"), listed.start("key") + len(key)

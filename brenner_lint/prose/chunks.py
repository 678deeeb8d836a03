"""Which fences hold prose, and the captions of those that hold code."""

import re
from collections.abc import Iterator

_BRACED = re.compile(r"\{\s*([A-Za-z][\w:.-]*)")
# MyST lets anyone add a directive, and most hold text. knitr's engines are mostly languages.
CODE_DIRECTIVES = {
    *("code", "code-block", "code-cell", "sourcecode", "literalinclude", "include", "math", "raw"),
    *("eval-rst", "bibliography", "footbibliography", "toctree", "tableofcontents", "index"),
    *("image", "mermaid", "graphviz", "dot", "tikz", "plot", "youtube", "only-code", "glue"),
    *("doctest", "testcode", "testoutput", "testsetup", "ipython", "jupyter-execute", "raw-cell"),
    *("highlight", "nbinput", "nboutput", "bokeh-plot", "uml", "program-output", "meta"),
    *("r", "python", "julia", "bash", "sh", "sql", "ojs", "js", "css", "stan", "rcpp", "c", "cpp"),
}
_TEXT_ENGINES = {
    *("asis", "block", "block2", "theorem", "lemma", "corollary", "proposition", "conjecture"),
    *("definition", "example", "exercise", "hypothesis", "proof", "remark", "solution"),
}
QUOTING_DIRECTIVES = ("epigraph", "pull-quote", "blockquote")

_OPTIONS = r"(?:[ \t]*---[ \t]*\n(?:.*\n)*?[ \t]*---[ \t]*\n|(?:[ \t]*:[\w-]+:.*\n)*)"
_CAPTION = r"""(?mx)^[ \t]*(?P<lead>\#\||//\||%%\|)[ ]?(?:fig|tbl|lst)[-.](?:sub)?cap[ ]?[:=]
          (?P<option>.*(?:\n[ \t]*(?P=lead)(?:[ ]{2,}|[ ]-).*)*)
      | \A.*?\bfig\.s?cap\s*=\s*(?P<mark>["'])(?P<argument>(?:\\.|(?!(?P=mark)).)*)"""
_MYST_CAPTION = r"(?m)^(?P<indent>[ \t]*):?caption:(?P<text>.*(?:\n(?P=indent)[ \t]+\S.*)*)"


def name_of(info: str) -> str:
    braced = _BRACED.match(info)
    return braced[1].lower() if braced else ""


def holds_prose(info: str, *, is_knitted: bool) -> bool:
    name = name_of(info)
    if is_knitted:
        return name in _TEXT_ENGINES
    return bool(name) and name not in CODE_DIRECTIVES


def options_end(content: str) -> int:
    """How much of a directive's content is its options."""
    options = re.compile(_OPTIONS).match(content)
    return options.end() if options else 0


def _unquoted(text: str, start: int, end: int) -> tuple[int, int]:
    quoted = re.compile(r"""(?s)\s*(["'])(.*)\1[\s,]*""").fullmatch(text, start, end)
    return quoted.span(2) if quoted else (start, end)


def captions(chunk: str, content_start: int) -> Iterator[tuple[int, int]]:
    """Of a chunk of code, whose first line is its fence unless `content_start` is 0."""
    for match in re.compile(_CAPTION).finditer(chunk) if "cap" in chunk else ():
        yield _unquoted(chunk, *match.span("option")) if match["lead"] else match.span("argument")
    end = content_start + options_end(chunk[content_start:])
    for match in re.compile(_MYST_CAPTION).finditer(chunk, content_start, end):
        yield _unquoted(chunk, *match.span("text"))

"""Writes any text as Markdown that reads back as that text, with as few backslashes as will do."""

import re

_SPECIAL = re.compile(r"[\\*_`~<&\]]")
_INLINE = r"""(?x)
      (?P<pairs>\*+|_+|`+|~+)
    | \\(?=[!-/:-@\[-`{-~]|\n|\Z)
    | <(?=[A-Za-z/!?]|[^\s<>]*@)
    | &(?=\#?\w+;)
    | \](?=\()
    """
# What would start a heading, quotation, list, rule, fence, table or link definition.
_BLOCK_START = r"""(?mx)
      ^(?=\#{1,6}(?:\ |$) | > | [-+*](?:\ |$) | [-=_*:|\ ]+$ | `{3} | ~{3} | \${2}
        | \[[^\]]*\]: | \[[\ xX]\] | \[!)
    | ^\d{1,9}(?=[.)](?:\ |$))
    """
_ADDRESS = r"""(?<![^\s(])https?://(?:\\[^\s<>]|[^\s<>\\])*(?:\\[^\s<>]|[^\s<>\\.,:;!?)*"'])"""
_BREAKS = r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]"


def _can_pair(run: re.Match[str]) -> bool:
    """Whether a run of marks could open or close emphasis, code or a strike."""
    text, mark = run.string, run[0][0]
    before, after = text[max(run.start() - 1, 0) : run.start()], text[run.end() : run.end() + 1]
    if mark == "_" and before.isalnum() and after.isalnum():
        return False
    return mark == "`" or not (before == after == " ")


def _escape(text: str, in_emphasis: bool = False) -> str:
    if not _SPECIAL.search(text):
        return text
    runs = [run for run in re.compile(_INLINE).finditer(text) if run["pairs"] and _can_pair(run)]
    marks = [run[0][0] for run in runs]
    if in_emphasis:
        marks += ["*", "_"]
    paired = {mark for mark in "*_`~" if marks.count(mark) > 1}
    active = {run.start() for run in runs if run[0][0] in paired or len(run[0]) > 2}

    def escaped(match: re.Match[str]) -> str:
        if match["pairs"] and match.start() not in active:
            return match[0]
        return "".join(f"\\{character}" for character in match[0])

    return re.compile(_INLINE).sub(escaped, text)


def _lines(text: str) -> list[str]:
    if text.isprintable():
        return [text.strip()]
    text = text.replace("\0", "\ufffd").replace("\t", " ")
    return [line.strip() for line in re.compile(_BREAKS).split(text)]


def _is_plain(text: str) -> bool:
    """Most text is one line with nothing to escape."""
    return text.isprintable() and not _SPECIAL.search(text)


def inline(text: str, *, in_emphasis: bool = False) -> str:
    """For a place that holds one line."""
    if _is_plain(text):
        return text.strip()
    return _escape(" ".join(filter(None, _lines(text))), in_emphasis)


def heading(text: str) -> str:
    line = inline(text)
    return re.sub(r"(?:^|(?<= ))#+$", r"\\\g<0>", line) if line.endswith("#") else line


def cell(text: str) -> str:
    return inline(text).replace("|", "\\|")


def _guard_line_starts(markdown: str) -> str:
    return re.compile(_BLOCK_START).sub(lambda match: match[0] + "\\", markdown)


def list_item(text: str) -> str:
    line = inline(text)
    return line if line[:1].isalpha() else _guard_line_starts(line)


def paragraphs(text: str) -> list[str]:
    """For a place that holds several lines. An empty one parts two paragraphs."""
    if text[:1].isalpha() and _is_plain(text):
        return [text.strip()]
    joined = re.sub(r"\n{3,}", "\n\n", "\n".join(_lines(text)).strip("\n"))
    return _guard_line_starts(_escape(joined)).split("\n")


def _linked(address: re.Match[str]) -> str:
    is_in_cell = address.string.startswith("|", address.string.rfind("\n", 0, address.start()) + 1)
    plain = re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", address[0])
    if is_in_cell:
        plain = plain.replace("|", "\\|")
    return address[0] if plain == address[0] else f"<{plain}>"


def with_addresses_linked(markdown: str) -> str:
    """GitHub links a bare address up to the next space, and would show any escape in it."""
    return re.sub(_ADDRESS, _linked, markdown) if "\\" in markdown else markdown

"""Says where JSON went wrong and names the cause."""

import json
import math
import re

from brenner_lint import limits
from brenner_lint.phrases import quoted
from brenner_lint.syntax.text import Cause, Text, Unreadable

_TOKEN = r'(?P<string>"(?:[^"\\]++|\\.)*+")(?P<key>\s*:)?|[][{}]|NaN|-?Infinity|-?\d[\d.eE+-]*'

# What stands where the parser stopped, and what to say about it.
_CAUSES = (
    (r"//|/\*|#", "JSON has no comments; remove this one, or move it into a field"),
    (r"['‘’“”]", 'JSON strings and keys take straight double quotes (")'),
    (r"(?:True|False|None)\b", "JSON spells these true, false and null"),
    (r"```", "a Markdown fence is not JSON; remove it"),
    (r"[\xa0\u200b\ufeff]", "an invisible character (such as a no-break space) is not JSON"),
)
_REWORDED = {
    "Expecting ',' delimiter": "expected a comma or a closing bracket here",
    "Expecting ':' delimiter": "expected a colon after the key",
    "Expecting property name": "expected a key in double quotes here",
    "Expecting value": "expected a value here",
    "Extra data": "more text follows the end of the JSON value",
    "Invalid control character": r"a string holds a raw line break or tab; write \n or \t",
    "Invalid \\escape": r"a backslash in a string must be doubled (\\)",
    "Invalid \\u": r"\u needs four hex digits; a plain backslash must be doubled (\\)",
    "Unterminated string": "this string is never closed",
}


def explain(text: Text, start: int, source: str, error: json.JSONDecodeError) -> Unreadable:
    offset, message = _cause(source, error)
    return Unreadable(Cause.SYNTAX, text.span(start + offset, start + offset + 1), message)


def _cause(source: str, error: json.JSONDecodeError) -> tuple[int, str]:
    before, rest = source[: error.pos].rstrip(), source[error.pos :]
    if not source.strip():
        return 0, "there is nothing here, where JSON was expected"
    if "trailing comma" in error.msg or (before.endswith(",") and rest.startswith(("}", "]"))):
        comma = error.pos if rest.startswith(",") else len(before) - 1
        return comma, "JSON does not allow a trailing comma; remove it"
    if not rest.strip():
        return len(before) - 1, "the JSON ends too soon; a closing bracket is missing"
    if before.endswith('\\\\"') and _parses(source.replace("\\\\", "\\")):
        return len(before) - 3, (
            r"the backslashes are doubled, as a text-mode \copy leaves them; "
            "export with `psql --tuples-only --no-align`, or as CSV"
        )
    if not error.msg.startswith(("Invalid", "Unterminated")):
        for pattern, message in _CAUSES:
            if re.match(pattern, rest):
                return error.pos, message
    reworded = (new for old, new in _REWORDED.items() if error.msg.startswith(old))
    return error.pos, next(reworded, error.msg)


def _parses(source: str) -> bool:
    try:
        json.loads(source)
    except (ValueError, RecursionError):
        return False
    return True


def scan(text: Text, start: int, source: str) -> None:
    """Raise for the first thing that Python's reader takes and we do not."""
    open_keys: list[set[str]] = []
    for token in re.finditer(_TOKEN, source):
        if fault := _fault(token, open_keys):
            end = token.end("string") if token["string"] else token.end()
            raise Unreadable(fault[0], text.span(start + token.start(), start + end), fault[1])


def _fault(token: re.Match[str], open_keys: list[set[str]]) -> tuple[Cause, str] | None:
    word = token[0]
    if token["string"]:
        string = json.loads(token["string"])
        if re.search("[\ud800-\udfff]", string):
            return Cause.SYNTAX, r"this string holds half of a \u surrogate pair; retype it"
        if token["key"]:
            if string in open_keys[-1]:
                return Cause.SYNTAX, f"duplicate key {quoted(string)}; keep one of the two"
            open_keys[-1].add(string)
    elif word in "[{":
        open_keys.append(set())
        if len(open_keys) > limits.NESTING:
            return Cause.LIMIT, f"the JSON is nested more than {limits.NESTING} levels deep"
    elif word in "]}":
        open_keys.pop()
    elif word.endswith(("NaN", "Infinity")):
        return Cause.SYNTAX, f"{word} is not JSON; write null or a number"
    elif number := re.match(r"-?\d+(\.\d+)?([eE][+-]?\d+)?", word):
        is_integer = not number[1] and not number[2]
        if (is_integer and len(number[0]) > limits.NUMBER_DIGITS) or math.isinf(float(number[0])):
            return Cause.LIMIT, "this number is too large to read"
    return None

"""The syntax of a `.bib` file. bibtex, biber and pandoc each refuse something that another reads.

This reads what any of them reads, and says of each fault which of them refuse it.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from brenner_lint.phrases import quoted

BIBTEX, BIBER, PANDOC = TOOLS = ("bibtex", "biber", "pandoc")
_DEEPEST = 12


@cache
def _value_part(escape: str) -> re.Pattern[str]:
    plain = r"[^{}\\]++|" + escape
    braced = rf"\{{(?:{plain})*+\}}"
    for _ in range(_DEEPEST):
        braced = rf"\{{(?:{plain}|{braced})*+\}}"
    quoted_text = rf'"(?:[^{{}}"\\]++|{escape}|{braced})*+"'
    return re.compile(rf'(?s){braced}|{quoted_text}|(?P<bare>[^\s{{}}",#%=()]++)')


_PART = _value_part(r"\\")
_HEAD = re.compile(r"@(?P<gap>\s*+)(?P<type>[^\s{(@,=}%]++)\s*+(?P<opening>[{(])\s*+")
_KEY = {"{": re.compile(r"[^\s,}]*+"), "(": re.compile(r"[^\s,)]*+")}
_GAP = re.compile(r"(?:\s++|%[^\n]*+)*+")
_NAME = re.compile(r'([^\s{}",#%=()@]++)\s*+=')
_SPACED_NAME = re.compile(r"[\w-]++(?: ++[\w-]++)++(?=\s*+[=,])")
_NEXT_ENTRY = re.compile(r"(?m)^[ \t]*+(?=@)|\Z")
_UNBALANCED = "its braces or quotes do not balance, or a field lacks its ="


class Fault(NamedTuple):
    start: int
    end: int
    message: str
    refused_by: tuple[str, ...] = TOOLS


class Value(NamedTuple):
    text: str  # without its outer braces or quotes, and with each `@string` put in
    start: int
    end: int


class Record(NamedTuple):
    type: str
    key: str
    start: int  # of the key
    fields: dict[str, Value]  # by their names in lower case; the first of a repeated one
    is_commented_out: bool = False  # by a `%` or `@comment`, neither of which hides it from bibtex


class _Broken(Exception):
    pass


class Scanner:
    def __init__(self, source: str) -> None:
        self.faults: list[Fault] = []
        self.comments: list[str] = []  # where reference managers keep their settings
        self._source = source
        self._position = 0
        self._strings: dict[str, str] = {}
        self._part = _PART

    def _fault(self, start: int, end: int, message: str, *refused_by: str) -> None:
        self.faults.append(Fault(start, end, message, refused_by or TOOLS))

    def _next(self) -> str:
        """The next character inside an entry, past white space and comments."""
        if (following := self._source[self._position : self._position + 1]) in (",", "{", "}"):
            return following
        gap = _GAP.match(self._source, self._position)
        assert gap
        if "%" in gap[0]:
            at = self._source.index("%", self._position)
            self._fault(at, at + 1, "% starts no comment inside an entry", BIBTEX)
        self._position = gap.end()
        return self._source[self._position : self._position + 1]

    def _value(self, name: str) -> Value:
        if self._next() in (",", "}"):
            self._fault(self._position, self._position + 1, f"{name} has no value", BIBTEX, BIBER)
            return Value("", self._position, self._position)
        start, pieces = self._position, []
        while part := self._part.match(self._source, self._position):
            pieces.append(
                self._strings.get(part[0].lower(), part[0]) if part["bare"] else part[0][1:-1]
            )
            if part["bare"] and part[0][0].isdigit() and not part[0].isdigit():
                self._fault(*part.span(), f"{quoted(part[0])} must be in braces", BIBTEX)
            self._position = part.end()
            if self._next() != "#":
                return Value("".join(pieces), start, part.end())
            self._position += 1
            self._next()
        raise _Broken(_UNBALANCED)

    def _fields(self, record: Record, closing: str) -> None:
        while (following := self._next()) != closing:
            if not (name := _NAME.match(self._source, self._position)):
                is_spaced = _SPACED_NAME.match(self._source, self._position)
                extra = "it has a comma too many" if following == "," else _UNBALANCED
                raise _Broken(
                    f"the name {quoted(is_spaced[0])} has a space" if is_spaced else extra
                )
            self._position = name.end()
            value = self._value(name[1])
            record.fields.setdefault(name[1].lower(), value)
            if self._source.startswith(",", self._position):
                self._position += 1
            elif _NAME.match(self._source, self._position):
                message = f"a comma is missing after the {name[1]} of {quoted(record.key)}"
                self._fault(value.end - 1, value.end, message)
            elif not self._source.startswith(closing, self._position):
                raise _Broken(_UNBALANCED)
        self._position += 1

    def _body(self, record: Record, closing: str) -> None:
        self._position = end = record.start + len(record.key)
        if record.type == "string":
            self._fields(record, closing)
            self._strings |= {name: value.text for name, value in record.fields.items()}
        elif (following := self._next()) == closing:
            self._fault(record.start, end, "a comma must follow the key", BIBER, PANDOC)
        elif following == ",":
            self._position += 1
            self._fields(record, closing)
        elif re.compile(r"[^\n,={}]*+,").match(self._source, end):
            raise _Broken("its key has a space")
        else:
            raise _Broken("a comma must follow its key")

    def _record(self, head: re.Match[str]) -> Record:
        key = (
            None
            if head["type"].lower() == "string"
            else _KEY[head["opening"]].match(self._source, head.end())
        )
        record = Record(head["type"].lower(), key[0] if key else "", head.end(), {})
        span, closing = (
            (record.start, record.start + len(record.key)),
            "}" if head["opening"] == "{" else ")",
        )
        if head["gap"] or closing == ")":
            self._fault(*head.span(), f"an entry must start as in @{head['type']}{{", PANDOC)
        if odd := re.search(r'["#%=(){\\]', record.key):
            self._fault(*span, f"a key cannot hold {odd[0]}", BIBER)
        known = len(self.faults)
        try:
            self._body(record, closing)
        except _Broken as broken:
            del self.faults[known:]
            if not self._body_with_escapes(record, closing):
                del self.faults[known:]
                self._fault(*span, f"the entry {quoted(record.key)} is broken: {broken}")
                resumed = _NEXT_ENTRY.search(self._source, head.end())
                self._position = resumed.end() if resumed else len(self._source)
                record.fields.clear()  # the key still counts, so that it is not also unknown
        return record

    def _body_with_escapes(self, record: Record, closing: str) -> bool:
        """Only for pandoc does a backslash keep a brace or a quote from counting."""
        self._part = _value_part(r"\\.")
        record.fields.clear()
        try:
            self._body(record, closing)
        except _Broken:
            return False
        finally:
            self._part = _PART
        message = f"in {quoted(record.key)}, a backslash does not hide a brace or a quote"
        self._fault(record.start, record.start + len(record.key), message, BIBTEX, BIBER)
        return True

    def records(self) -> Iterator[Record]:
        source, comment_end, last = self._source, 0, 0
        while (at := source.find("@", self._position)) >= 0:
            line_start = source.rfind("\n", last, at) + 1 or last
            if "%" in source[line_start:at]:
                comment_end = max(comment_end, source.find("\n", at) % (len(source) + 1))
            head, self._position = _HEAD.match(source, at), at + 1
            if source[at : at + 8].lower() == "@comment" or (
                head and head["type"].lower() == "preamble"
            ):
                body = _PART.match(source, head.start("opening")) if head else None
                self.comments += [body[0][1:-1]] if body else []
                comment_end = max(comment_end, body.end() if body else at)
            elif head and at < comment_end:
                known = len(self.faults)
                yield self._record(head)._replace(is_commented_out=True)
                del self.faults[known:]
                self._position = head.end()
            elif head:
                yield self._record(head)
            elif at >= comment_end:
                self._fault(at, at + 1, "an @ outside an entry must start one; delete it")
            last = self._position

"""BibTeX and BibLaTeX, as people and reference managers write them."""

import logging
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from bibtexparser import model
from bibtexparser.entrypoint import parse_string

from brenner_lint import limits
from brenner_lint.phrases import quoted
from brenner_lint.prose.tex_symbols import plain_text
from brenner_lint.sources.libraries.entry import At, Entries, Entry, EntryField
from brenner_lint.sources.source import Work, year_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Span, Text, Unreadable, decode, without_conflict

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # its faults are reported here

_JABREF_ENCODING = re.compile(rb"(?m)^% *Encoding: *([\w-]+)")
# biber and pandoc skip these lines. Inside a value, a line may start with a real per cent sign.
_COMMENTED_OUT = re.compile(r"(?m)\n[ \t]*%[% \t]*(?:@.*|[\w-]+[ \t]*=.*|[^{}\n]*|\}[, \t]*)$")
# Most of a library is abstracts and the like. A sound line of one is not worth the parser's time.
_UNUSED_FIELD = re.compile(
    r"""\n[ \t]*+(?i:abstract|keywords|annotation|journal|publisher|volume|number|pages|month|issn
        |isbn|urldate|langid|language|copyright|address|shorttitle|booktitle)
        [ \t]*+=[ \t]*+\{(?:[^{}\n]++|\{(?:[^{}\n]++|\{[^{}\n]*+\})*+\})*+\},(?<!\\\},)""",
    re.VERBOSE,
)
_HEAD = re.compile(r"@\w+\s*[{(]\s*([^\s,{}=]*)")
_BRACES = re.compile(r'\\.|[{}"=@]')
_ONE_VALUE = re.compile(r'\{[^{}]*\}|"[^"]*"|\w+')
_LONGEST_ENTRY = 50_000
_ARXIV_FIELDS = ("archiveprefix", "eprinttype")
_REMARKS = ("note", "addendum", "pubstate", "annotation", "annote")


def _spaces(found: re.Match[str]) -> str:
    """A line end at the start stays."""
    return "\n".ljust(len(found[0]))


def _top_level(value: str) -> Iterator[re.Match[str]]:
    """The signs in a field's value that lie outside its braces and quotes."""
    depth, is_quoted = 0, False
    for sign in _BRACES.finditer(value):
        depth += (sign[0] == "{") - (sign[0] == "}")
        if sign[0] == '"' and not depth:
            is_quoted = not is_quoted
        elif not depth and not is_quoted:
            yield sign


def _at_signs_in_values(source: str, start: int) -> list[int]:
    """Of an entry whose braces do balance. bibtexparser takes each for the start of another."""
    depth, found = 0, []
    for sign in _BRACES.finditer(source, start, start + _LONGEST_ENTRY):
        depth += (sign[0] == "{") - (sign[0] == "}")
        if sign[0] == "@" and depth:
            if depth == 1:
                return []
            found.append(sign.start())
        elif sign[0] == "}" and not depth:
            return found
    return []


def _attached_files(value: str) -> list[str]:
    """`title:path:type` or a bare path, parted by semicolons. Mendeley spells a backslash out."""
    files = []
    for attachment in re.split(r"(?<!\\);", value.replace("$\\backslash$", "\\")):
        parts = re.split(r"(?<!\\):(?![\\/]{1,2}[^:]*:\w)", attachment)
        path = parts[1] if len(parts) >= 3 else attachment
        files.append(
            re.sub(r"\\([:;\\_&#%])", r"\1", path).replace("{", "").replace("}", "").strip()
        )
    return list(filter(None, files))


class _Record:
    def __init__(self, block: Any, reader: "_Reader") -> None:
        self._block = block
        self._reader = reader
        self.fields = {field.key.lower(): field for field in reversed(block.fields)}

    def value(self, name: str) -> str:
        return self._reader.expanded(self.fields[name].value) if name in self.fields else ""

    def _inherited(self, *names: str) -> str:
        parent = self._reader.records.get(self.value("crossref").lower())
        values = (record.value(name) for record in (self, parent) if record for name in names)
        return next(filter(None, values), "")

    def work(self) -> Work:
        authors = re.split(r"\s+and\s+(?![^{]*\})", self._inherited("author", "editor"))
        title = ": ".join(filter(None, [self.value("title"), self.value("subtitle")]))
        return Work(
            plain_text(title),
            [plain_text(author) for author in authors if author not in ("", "others")],
            year_in(self._inherited("year", "date")),
        )

    def _identifiers(self) -> dict[str, EntryField]:
        kinds = {name: name for name in ("doi", "pmid", "pmcid", "arxivid", "url")}
        kinds["arxivid"] = "arxiv"
        if "eprint" in self.fields:
            archive = "".join(self.value(name) for name in _ARXIV_FIELDS).lower()
            if "arxiv" in archive or "pubmed" in archive:
                kinds["eprint"] = "arxiv" if "arxiv" in archive else "pmid"
        return {
            kind: EntryField(
                re.sub(r"[\\{}]", "", text).strip(),
                _FieldPlace(self._reader.text, self.fields[name]),
            )
            for name, kind in kinds.items()
            if name in self.fields and (text := self.value(name)).strip()
        }

    def _keys_in(self, *names: str) -> list[str]:
        return [
            key
            for name in names
            if name in self.fields
            for key in re.findall(r"[^\s,]+", self.value(name))
        ]

    def entry(self) -> Entry:
        return Entry(
            self._block.key,
            At(self._reader.head_of(self._block)[1]),
            self._identifiers(),
            self.work,
            self._keys_in("ids"),
            _attached_files(self.value("file")) if "file" in self.fields else (),
            self._keys_in("crossref", "xref", "xdata", "related", "entryset"),
            " ".join(self.value(name) for name in _REMARKS if name in self.fields),
        )


class _FieldPlace:
    def __init__(self, text: Text, field: Any) -> None:
        self._text = text
        self._field = field

    @property
    def span(self) -> Span:
        line = self._text.line_starts[self._field.start_line]
        start = self._text.value.find(self._field.value.partition("\n")[0], line)
        return self._text.span(max(start, line), max(start, line) + len(self._field.value))


class _Reader:
    def __init__(self, text: Text) -> None:
        self.text = text
        lines = "\n" + text.value  # both patterns start at a line end
        self._source = _COMMENTED_OUT.sub(_spaces, _UNUSED_FIELD.sub(_spaces, lines))[1:]
        self._blocks = self._parsed()
        failed = (block for block in self._blocks if type(block) is model.ParsingFailedBlock)
        starts = map(self._start, failed)
        if inner := [at for start in starts for at in _at_signs_in_values(self._source, start)]:
            characters = list(self._source)
            for at in inner:
                characters[at] = " "
            self._source = "".join(characters)
            self._blocks = self._parsed()
        self.records: dict[str, _Record] = {}

    def _parsed(self) -> list[Any]:
        blocks = parse_string(self._source, parse_stack=[]).blocks
        # A repeated key has a rule of its own, and BibTeX takes the first of a repeated field.
        return [getattr(block, "ignore_error_block", None) or block for block in blocks]

    def _start(self, block: Any) -> int:
        line = self.text.line_starts[block.start_line]
        return max(self._source.find(block.raw[:40], line), line)

    def head_of(self, block: Any) -> tuple[str, Span]:
        start = self._start(block)
        if head := _HEAD.match(self._source, start):
            return head[1], self.text.span(*head.span(1), subject=head[1])
        return "", self.text.span(start, start + 1)

    @cached_property
    def _strings(self) -> dict[str, str]:
        strings = (block for block in self._blocks if isinstance(block, model.String))
        return {block.key.lower(): block.value for block in strings}

    def expanded(self, value: str, *, may_be_name: bool = True) -> str:
        """Without its outer braces or quotes, and with each `@string` put in."""
        parts = (
            re.split(r'(?<=[}"\w])\s*#\s*(?=[{"\w])(?![^{]*\})', value) if "#" in value else [value]
        )
        words = []
        for part in map(str.strip, parts):
            if part[:1] in ('"', "{"):
                words.append(part[1:-1])
            elif may_be_name and (defined := self._strings.get(part.lower())):
                words.append(self.expanded(defined, may_be_name=False))
            else:
                words.append(part)
        return "".join(words)

    def _missing_commas(self, block: Any) -> Iterator[Unreadable]:
        """bibtexparser joins the next field to the value, and says nothing."""
        for field in block.fields:
            if "=" in field.value and not _ONE_VALUE.fullmatch(field.value):
                sign = next((sign for sign in _top_level(field.value) if sign[0] == "="), None)
                if sign is not None:
                    own = re.sub(r"\s*[\w-]*\s*\Z", "", field.value[: sign.start()])
                    end = _FieldPlace(self.text, field).span.start + len(own)
                    message = f"a comma is missing after the {field.key} of {quoted(block.key)}"
                    yield Unreadable(Cause.SYNTAX, self.text.span(end - 1, end), message)

    def _broken(self, block: Any) -> Unreadable:
        key, span = self.head_of(block)
        is_headless = "comma after entry key" in getattr(block.error, "abort_reason", "")
        cause = (
            "a comma must follow its key"
            if is_headless
            else "its braces or quotes do not balance, or a field lacks its ="
        )
        return Unreadable(Cause.SYNTAX, span, f"the entry {quoted(key)} is broken: {cause}")

    def read(self) -> Entries:
        entries: list[Entry] = []
        faults: list[Unreadable] = []
        for block in self._blocks:
            if isinstance(block, model.Entry) and block.key:
                record = _Record(block, self)
                self.records.setdefault(block.key.lower(), record)
                entries.append(record.entry())
                faults += self._missing_commas(block)
            elif isinstance(block, model.ParsingFailedBlock):
                faults.append(self._broken(block))
                key, span = self.head_of(block)
                if key:  # so that it is not also unknown wherever it is cited
                    entries.append(Entry(key, At(span)))
        return Entries(entries, faults)


def read(file: File) -> Entries:
    content = file.content(limits.DATA_BYTES)
    declared = _JABREF_ENCODING.search(content, 0, 200)
    text = decode(file.path, content, declared[1].decode() if declared else "utf-8")
    return _Reader(without_conflict(text)).read()

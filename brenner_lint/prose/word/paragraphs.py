"""The paragraphs of a Word file, as they read with its tracked changes accepted."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from brenner_lint.matching.signs import GARBLED, RAISED
from brenner_lint.phrases import one_line, quoted
from brenner_lint.prose.builder import raised, underlined
from brenner_lint.prose.extracted import Paragraph
from brenner_lint.prose.formulas import on_one_line
from brenner_lint.prose.model import MarkKind
from brenner_lint.prose.symbol_font import as_shown
from brenner_lint.prose.word.fields import Item, items_in
from brenner_lint.prose.word.package import Package, is_on, value_of

_SIGNS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"}  # the last is ruby text
_NOTE_KINDS = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_QUOTE_STYLE = re.compile(r"(?:intense |block ?)?quot(?:e|ation)s?|block ?text")
_CODE_STYLE = re.compile(r"source ?code|verbatim ?char|html (?:preformatted|code)|\w+tok")
_LIFTED = r"[5-9]|[1-9][0-9]"  # half-points, as in a file that was converted from a PDF
_BOLD_LEVEL = 9  # many authors make a heading by making it bold
_LONGEST_HEADING = 80


@dataclass
class _Field:
    start: int
    code: str = ""
    data: str = ""


@dataclass
class _Draft:
    """A paragraph that is being read."""

    pieces: list[str] = field(default_factory=list)
    length: int = 0
    marks: list[tuple[int, int, str, str]] = field(default_factory=list)
    is_raised: bool = False  # its end is
    is_bold: bool = True  # all of it is

    def write(self, text: str) -> None:
        self.pieces.append(text)
        self.length += len(text)
        self.is_raised = False

    def write_raised(self, text: str) -> None:
        """Word splits a superscript into runs wherever it was edited."""
        before = "".join(self.pieces[-1:])
        if not self.is_raised:
            self.write(raised(text, before))
        else:
            head, self.length = self.pieces.pop(), self.length - len(before)
            self.write(head + (text if head.startswith(RAISED) else raised(text, "0")))
        self.is_raised = True

    def mark(self, start: int, kind: MarkKind, value: str = "") -> None:
        if start < self.length:
            self.marks.append((start, self.length, kind.name, value))


class Reader:
    """Each KEY mark holds the place in `items` of the work that a field cites."""

    def __init__(self, package: Package, *, shows_labels: bool) -> None:
        """Labels are what Word numbers itself: the items of lists, and references to notes."""
        self.paragraphs: list[Paragraph] = []
        self.items: list[Item] = []
        self._package = package
        self._shows_labels = shows_labels
        self._draft = _Draft()
        self._fields: list[_Field] = []
        self._boxes: list[Element] = []
        self._notes = {kind: dict[str, str]() for kind in _NOTE_KINDS.values()}  # labels, by id
        self._note = ""
        self._cells = 0
        self._read(package.body())
        self._read_apart("in a text box", self._boxes)
        for kind in _NOTE_KINDS.values():
            for note in package.notes(kind):
                self._note = self._notes[kind].get(note.get("id", ""), "")
                if self._note or not shows_labels:  # its reference may have been deleted
                    self._read_apart(f"in {self._note}", [note])

    def _read_apart(self, name: str, holders: list[Element]) -> None:
        first = len(self.paragraphs)
        for holder in holders:
            self._read(holder)
        self.paragraphs[first:] = [
            paragraph._replace(parts=[(0, name)]) for paragraph in self.paragraphs[first:]
        ]

    def _text(self, run: Element, part: Element) -> str:
        """Of a `t` or a `sym`, in its run's font."""
        if part.tag == "sym":
            code = part.get("char", "")
            is_code = re.fullmatch(r"[0-9A-Fa-f]{1,4}", code)
            return as_shown(chr(int(code, 16)), part.get("font", "")) if is_code else GARBLED
        fonts = (holder.find("rPr/rFonts") for holder in self._package.formatting(run))
        names = (font.get("ascii") or font.get("hAnsi") for font in fonts if font is not None)
        return as_shown(part.text or "", next(filter(None, names), ""))

    def _write(self, run: Element, text: str) -> None:
        draft, package, start = self._draft, self._package, self._draft.length
        is_lifted = re.fullmatch(_LIFTED, value_of(run, "rPr/position") or "") and text.isdecimal()
        if is_lifted or package.setting(run, "rPr/vertAlign") == "superscript":
            draft.write_raised(text)
        elif value_of(run, "rPr/u") not in (None, "none"):
            draft.write(underlined(text))
        else:
            draft.write(text)
        draft.is_bold = draft.is_bold and (text.isspace() or is_on(package.setting(run, "rPr/b")))
        if _CODE_STYLE.fullmatch(package.style_name(run)):
            draft.mark(start, MarkKind.CODE)

    def _cite(self, field: _Field) -> None:
        for item in items_in(field.code, field.data):
            self._draft.mark(field.start, MarkKind.KEY, str(len(self.items)))
            self.items.append(item)

    def _read_as_field(self, element: Element, code: str) -> None:
        self._fields.append(field := _Field(self._draft.length, code))
        self._read(element)
        self._fields = [other for other in self._fields if other is not field]
        self._cite(field)

    def _refer_to_note(self, reference: Element) -> None:
        kind = _NOTE_KINDS[reference.tag]
        number = len(self._notes[kind]) + 1
        label = self._notes[kind].setdefault(reference.get("id", ""), f"{kind} {number}")
        self._draft.write("[")
        start = self._draft.length
        self._draft.write(f"^{number}")
        self._draft.mark(start, MarkKind.NOTE, label)
        self._draft.write("]")

    def _read_paragraph(self, element: Element) -> None:
        package = self._package
        level, style = package.heading_level(element), package.style_name(element)
        is_deleted = element.find("pPr/rPr/del") is not None
        number = package.next_number(element) if self._shows_labels and not is_deleted else None
        if number is not None and not level and not self._draft.length:
            self._draft.write(f"{number}. ")
        self._read(element)
        if is_deleted and element.find(".//t") is None:
            return
        draft, self._draft = self._draft, _Draft()
        for open_field in self._fields:
            open_field.start = 0
        if not (text := "".join(draft.pieces).rstrip()):
            return
        is_bold = draft.is_bold and element.find(".//oMath") is None  # a formula has no weight
        if is_bold and len(text) <= _LONGEST_HEADING and not self._cells and not draft.marks:
            level = level or _BOLD_LEVEL
        if _CODE_STYLE.fullmatch(style):
            draft.marks = [(0, len(text), MarkKind.CODE.name, "")]
        marks = [
            (start, min(end, len(text)), kind, value) for start, end, kind, value in draft.marks
        ]
        parts = [(0, f"under {quoted(one_line(text.replace(RAISED, '')))}")] if level else []
        is_quote = bool(_QUOTE_STYLE.fullmatch(style))
        self.paragraphs.append(Paragraph(text, level, is_quote, self._note, marks, parts))

    def _read(self, element: Element) -> None:
        for child in element:
            match child.tag:
                case "t" | "sym":
                    if text := self._text(element, child):
                        self._write(element, text)
                case "p":
                    self._read_paragraph(child)
                case "tc":
                    self._cells += 1
                    self._read(child)
                    self._cells -= 1
                case "txbxContent":
                    self._boxes.append(child)
                case "oMath":
                    self._draft.write(on_one_line(child))
                case "fldChar" if child.get("fldCharType") == "begin":
                    self._fields.append(
                        _Field(self._draft.length, data=child.findtext("fldData", ""))
                    )
                case "fldChar" if child.get("fldCharType") == "end" and self._fields:
                    self._cite(self._fields.pop())
                case "instrText" if self._fields:
                    self._fields[-1].code += child.text or ""
                case "fldSimple":
                    self._read_as_field(child, child.get("instr", ""))
                case "sdt":
                    self._read_as_field(child, value_of(child, "sdtPr/tag") or "")
                case tag if tag in _NOTE_KINDS and self._shows_labels:
                    self._refer_to_note(child)
                case tag if tag in _SIGNS:
                    self._draft.write(_SIGNS[tag])
                case "object" | "inline" if child.tag == "object" or child.findall(".//pic"):
                    self._draft.write(GARBLED)  # an old equation, or a picture of a sign
                case "r" if is_on(value_of(child, "rPr/vanish")):
                    pass
                case tag if tag not in _UNSEEN:
                    self._read(child)

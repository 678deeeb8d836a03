"""The parts of a Word file: its body, its notes, and what its styles and lists mean."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from xml.etree.ElementTree import Element

from brenner_lint.syntax.archive import Archive
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Place, Unreadable

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # an old .doc, or a .docx with a password
_LONGEST_ANCESTRY = 10
_BODY_LEVEL = 9  # the outline level of what is no heading


def value_of(element: Element | None, path: str) -> str | None:
    found = None if element is None else element.find(path)
    return None if found is None else found.get("val", "")


def is_on(switch: str | None) -> bool:
    return switch not in (None, "0", "false", "off")


def _number(written: str | None, default: int) -> int:
    return int(written) if written and re.fullmatch("[0-9]{1,6}", written) else default


class Package:
    def __init__(self, file: File) -> None:
        if file.suffix == ".doc" or file.head(4) == _COMPOUND_FILE:
            old = "in Word's old format"
            what = (
                f"it is {old}"
                if file.suffix == ".doc"
                else f"the DOCX is damaged or encrypted, or {old}"
            )
            remedy = "save it as a .docx, with no password"
            raise Unreadable(Cause.SYNTAX, Place(file.path), what, remedy)
        self.archive = Archive(file)
        self._counts = Counter[str]()

    def _part(self, name: str) -> Element:
        return self.archive.xml(name) if name in self.archive.names else Element("absent")

    @cached_property
    def body_name(self) -> str:
        links = self._part("_rels/.rels")
        named = (link for link in links if link.get("Type", "").endswith("/officeDocument"))
        return next((link.get("Target", "") for link in named), "word/document.xml").lstrip("/")

    def body(self) -> Element:
        return self.archive.xml(self.body_name)

    def notes(self, kind: str) -> Element:
        """`kind` is "footnote" or "endnote"."""
        return self._part(f"word/{kind}s.xml")

    @cached_property
    def _styles(self) -> dict[str, Element]:
        styles = self._part("word/styles.xml").iter("style")
        return {style.get("styleId", ""): style for style in styles}

    def _ancestry(self, id: str | None) -> Iterator[Element]:
        for _ in range(_LONGEST_ANCESTRY):
            if (style := self._styles.get(id or "")) is None:
                return
            yield style
            id = value_of(style, "basedOn")

    def formatting(self, element: Element) -> list[Element]:
        """A run or a paragraph, and then each style that it takes its look from."""
        id = value_of(element, "rPr/rStyle" if element.tag == "r" else "pPr/pStyle")
        return [element, *self._ancestry(id)] if id else [element]

    def setting(self, element: Element, path: str) -> str | None:
        values = (value_of(holder, path) for holder in self.formatting(element))
        return next((value for value in values if value is not None), None)

    def style_name(self, element: Element) -> str:
        """Word stores the English name of a built-in style, whatever its id is."""
        own = value_of(element, "pPr/pStyle") or value_of(element, "rPr/rStyle") or ""
        return (value_of(self._styles.get(own), "name") or own).lower()

    def heading_level(self, paragraph: Element) -> int:
        """0 for what is no heading."""
        if named := re.fullmatch(r"heading ?([1-9])", self.style_name(paragraph)):
            return int(named[1])
        level = _number(self.setting(paragraph, "pPr/outlineLvl"), _BODY_LEVEL)
        return level + 1 if level < _BODY_LEVEL else 0

    @cached_property
    def _numbered_lists(self) -> dict[str, tuple[str, int]]:
        """By their ids: the count that each goes on with, and its first number."""
        numbering, lists = self._part("word/numbering.xml"), {}
        outermost = {
            kind.get("abstractNumId"): kind.find("lvl") for kind in numbering.iter("abstractNum")
        }
        for one in numbering.iter("num"):
            id, kind = one.get("numId", ""), value_of(one, "abstractNumId")
            restart = value_of(one, "lvlOverride[@ilvl='0']/startOverride")
            if value_of(level := outermost.get(kind), "numFmt") == "decimal":
                first = _number(restart or value_of(level, "start"), 1)
                lists[id] = (f"list {id}" if restart else f"kind {kind}", first)
        return lists

    def next_number(self, paragraph: Element) -> int | None:
        """What Word's automatic numbering puts before a paragraph. Ask in order, once for each."""
        id = self.setting(paragraph, "pPr/numPr/numId")
        if not id or _number(self.setting(paragraph, "pPr/numPr/ilvl"), 0):
            return None
        if id not in self._numbered_lists:
            return None
        count, first = self._numbered_lists[id]
        self._counts[count] += 1
        return first + self._counts[count] - 1

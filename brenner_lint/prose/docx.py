"""A Word document, as it reads with its tracked changes accepted."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from brenner_lint.matching.signs import GARBLED
from brenner_lint.prose.builder import raised
from brenner_lint.prose.formulas import on_one_line
from brenner_lint.prose.model import Parts, Prose
from brenner_lint.prose.symbol_font import as_shown
from brenner_lint.syntax.archive import Archive
from brenner_lint.syntax.file import File

_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_STYLES = "word/styles.xml"
_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}  # the last is ruby text


def _text(run: Element, part: Element, fonts: dict[str, str]) -> str:
    """Of a `t` or a `sym`, in its run's font. `fonts` has the font of each style."""
    if part.tag == "sym":
        code = part.get("char", "")
        is_code = re.fullmatch(r"[0-9A-Fa-f]{1,4}", code)
        return as_shown(chr(int(code, 16)), part.get("font", "")) if is_code else GARBLED
    style = run.find("rPr/rStyle")
    styled = "" if style is None else fonts.get(style.get("val", ""), "")
    return as_shown(part.text or "", _font_of(run) or styled)


def _font_of(element: Element) -> str:
    fonts = element.find("rPr/rFonts")
    return "" if fonts is None else fonts.get("ascii") or fonts.get("hAnsi", "")


def _is_hidden(run: Element) -> bool:
    switch = run.find("rPr/vanish")
    return switch is not None and switch.get("val") not in ("0", "false", "off")


def _write(
    element: Element, pieces: list[str], boxes: list[Element], fonts: dict[str, str]
) -> None:
    for child in element:
        if child.tag == "txbxContent":
            boxes.append(child)
        elif child.tag in ("t", "sym") and (text := _text(element, child, fonts)):
            is_raised = element.find("rPr/vertAlign[@val='superscript']") is not None
            pieces.append(raised(text, pieces[-1]) if is_raised else text)
        elif child.tag == "oMath":
            pieces.append(on_one_line(child))
        elif child.tag == "object" or (child.tag == "inline" and child.find(".//pic") is not None):
            pieces.append(GARBLED)  # an old equation, or a picture of a sign
        elif child.tag in _SIGNS:
            pieces.append(_SIGNS[child.tag])
        elif child.tag not in _UNSEEN and not (child.tag == "r" and _is_hidden(child)):
            _write(child, pieces, boxes, fonts)
            if child.tag == "p":
                pieces.append("\n\n")


def views(file: File) -> Iterator[Prose]:
    archive = Archive(file)
    links = archive.xml("_rels/.rels") if "_rels/.rels" in archive.names else ()
    named = (
        link.get("Target", "") for link in links if link.get("Type", "").endswith("/officeDocument")
    )
    main = next(named, "word/document.xml").lstrip("/")
    parts = [archive.xml(name) for name in (main, *filter(archive.names.__contains__, _NOTES))]
    styles = archive.xml(_STYLES).iter("style") if _STYLES in archive.names else ()
    fonts = {style.get("styleId", ""): _font_of(style) for style in styles}
    pieces = ["\n"]
    for part in parts:  # text boxes join the end of the list
        _write(part, pieces, parts, fonts)
    yield Prose("".join(pieces), Parts(file.path))

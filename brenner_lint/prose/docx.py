"""A Word document, as it reads with its tracked changes accepted."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from brenner_lint.prose.builder import raised
from brenner_lint.prose.model import Parts, Prose
from brenner_lint.syntax.archive import Archive
from brenner_lint.syntax.file import File

_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr"}


def _write(element: Element, pieces: list[str], boxes: list[Element]) -> None:
    for child in element:
        if child.tag == "txbxContent":
            boxes.append(child)
        elif child.tag == "t" and child.text:
            is_raised = element.find("rPr/vertAlign[@val='superscript']") is not None
            pieces.append(raised(child.text, pieces[-1]) if is_raised else child.text)
        elif child.tag in _SIGNS:
            pieces.append(_SIGNS[child.tag])
        elif child.tag not in _UNSEEN:
            _write(child, pieces, boxes)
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
    pieces = ["\n"]
    for part in parts:  # text boxes join the end of the list
        _write(part, pieces, parts)
    yield Prose("".join(pieces), Parts(file.path))

"""An e-book: its chapters in reading order."""

from collections.abc import Iterator
from urllib.parse import unquote

from brenner_lint import paths
from brenner_lint.prose.builder import in_parts
from brenner_lint.prose.html import readings
from brenner_lint.prose.model import Prose
from brenner_lint.syntax.archive import Archive
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import decode_page

_ENCRYPTION = "META-INF/encryption.xml"


def _chapters(archive: Archive) -> list[str]:
    if (root := archive.xml("META-INF/container.xml").find(".//rootfile")) is None:
        raise archive.damage()
    package = archive.xml(path := root.get("full-path", ""))
    files = {item.get("id"): unquote(item.get("href", "")) for item in package.iter("item")}
    spine = (files.get(item.get("idref"), "") for item in package.iter("itemref"))
    return [paths.join(paths.parent(path), name) for name in spine]


def views(file: File) -> Iterator[Prose]:
    archive = Archive(file)
    chapters = _chapters(archive)
    if _ENCRYPTION in archive.names:  # it may cover only the fonts
        locked = archive.xml(_ENCRYPTION).iter("CipherReference")
        if not {unquote(item.get("URI", "")) for item in locked}.isdisjoint(chapters):
            raise archive.damage()
    for texts in readings([decode_page(archive.read(name)) for name in chapters]):
        yield in_parts(file.path, zip(map(paths.name, chapters), texts, strict=True))

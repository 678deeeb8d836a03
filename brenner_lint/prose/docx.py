"""A Word file: as a manuscript, and as the copy of a source."""

from collections.abc import Iterator
from typing import Any

from brenner_lint.prose.extracted import Paragraph, assembled
from brenner_lint.prose.model import MarkKind, Parts, Prose
from brenner_lint.prose.word.fields import Item
from brenner_lint.prose.word.package import Package
from brenner_lint.prose.word.paragraphs import Reader
from brenner_lint.prose.word.works import by_key
from brenner_lint.syntax.file import File


def _extracted(file: File) -> dict[str, Any]:
    def extract() -> dict[str, Any]:
        reader = Reader(Package(file), shows_labels=True)
        works, keys = by_key(reader.items)
        paragraphs = [
            paragraph._replace(
                marks=[
                    (start, end, kind, keys[int(value)] if kind == MarkKind.KEY.name else value)
                    for start, end, kind, value in paragraph.marks
                ]
            )
            for paragraph in reader.paragraphs
        ]
        return {"paragraphs": paragraphs, "works": works}

    extracted: dict[str, Any] = file.cached("manuscript", extract)
    return extracted


def read(file: File) -> Prose:
    return assembled(file.path, map(Paragraph._make, file.once(_extracted)["paragraphs"]))


def works(file: File) -> dict[str, Item]:
    """What its citation fields hold, by the values of its KEY marks."""
    by_key: dict[str, Item] = file.once(_extracted)["works"]
    return by_key


def views(file: File) -> Iterator[Prose]:
    paragraphs = Reader(Package(file), shows_labels=False).paragraphs
    text = "".join(f"{paragraph.text}\n\n" for paragraph in paragraphs)
    yield Prose(text.replace("\t", " "), Parts(file.path))

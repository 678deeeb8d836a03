"""A file whose reference list must be complete, in order, and cited."""

from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.prose.reference_words import TITLES
from brenner_lint.syntax.file import File


class Bibliography(ProseDocument):
    @staticmethod
    def recognises(file: File) -> bool:
        text = file.preview.lower()
        return any(title in text for title in TITLES)

"""A text to look for quotations in. Each form of it is worked out once, on first need."""

import unicodedata
from bisect import bisect_left
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from brenner_lint.matching.skeleton import Skeleton


def _joined(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text)


class Searchable:
    def __init__(self, text: str) -> None:
        self.text = _joined(text)

    def offset_in(self, original: str, offset: int) -> int:
        """Where an offset was before accents were joined to their letters."""
        if len(original) == len(self.text):
            return offset
        lengths = range(offset, len(original) + 1)
        return offset + bisect_left(lengths, offset, key=lambda end: len(_joined(original[:end])))

    @cached_property
    def unwrapped(self) -> str:
        """With each run of white space as one space, and a space at either end."""
        return f" {' '.join(self.text.split())} "

    @cached_property
    def skeleton(self) -> "Skeleton":
        from brenner_lint.matching.skeleton import Skeleton

        return Skeleton(self.text)

    @cached_property
    def skeleton_without_markers(self) -> "Skeleton | None":
        from brenner_lint.matching.markers import without_markers
        from brenner_lint.matching.skeleton import Skeleton

        text = without_markers(self.text)
        return None if text is None else Skeleton(text)

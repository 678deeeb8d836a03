"""A text to look for quotations in. Each form of it is worked out once, on first need."""

import unicodedata
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from brenner_lint.matching.skeleton import Skeleton


class Source:
    def __init__(self, text: str) -> None:
        self.text = text if text.isascii() else unicodedata.normalize("NFC", text)

    @cached_property
    def unwrapped(self) -> str:
        """With each run of white space as one space, and a space at either end."""
        return f" {' '.join(self.text.split())} "

    @cached_property
    def skeleton(self) -> "Skeleton":
        from brenner_lint.matching.skeleton import Skeleton

        return Skeleton(self.text)

"""What the matcher says of a quotation."""

from enum import IntEnum
from typing import NamedTuple


class Verdict(IntEnum):
    """From best to worst."""

    SAME = 0
    INEXACT = 1
    DIFFERENT = 2
    EMPTY = 3  # the quotation has no words of the source's to look for


class Match(NamedTuple):
    verdict: Verdict
    start: int = 0  # in the source's text; not set for a quotation that is plainly there
    end: int = 0
    dropped: str = ""  # a negation that an ellipsis leaves out
    added: str = ""  # a negation that brackets put in
    clipped: str = ""  # a negation that stands just before it in the source
    out_of_order: bool = False
    absent: str = ""  # the first fragment that the source lacks

    @property
    def holds(self) -> bool:
        return self.verdict <= Verdict.INEXACT

    @property
    def is_altered(self) -> bool:
        return bool(self.dropped or self.added or self.clipped)

    @property
    def rank(self) -> tuple[int, bool]:
        return self.verdict, self.is_altered

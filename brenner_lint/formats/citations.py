"""The citations in an artifact's text."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from brenner_lint.formats.pack import record_id

# The look-behind comes second so that the search can skip ahead to each "E".
_EVIDENCE = re.compile(
    r"""[Ee](?<![^\W_].)[Vv][-‐‑‒–—−_\ ]?(?P<number>[0-9]{1,9})
        (?:\\?\#(?:[Ee]?(?P<anchor>[0-9]{1,9})|(?P<other>[^\W_]+)))?(?![^\W_])""",
    re.VERBOSE,
)
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,9})*"
_SECTION = re.compile(rf"§§?[ \xa0]?({_NUMBER})(?:(?:[-–—]| ?[-–—] ?§ ?)({_NUMBER}))?")
_LABEL = re.compile(r"\[[ \t]*([^\[\]:\\\n]{1,60})(:[^\[\]]{0,1000})?\\?\]")


class Kind(Enum):
    EVIDENCE = auto()
    SECTION = auto()
    MARKER = auto()
    EXTERNAL = auto()


class Citation(NamedTuple):
    start: int
    end: int
    kind: Kind
    target: str = ""  # an id, mended if it was misspelt; or the first section's number
    last: str = ""  # the last section of a range
    exact: bool = True  # false for a near miss
    mendable: bool = True

    def sections(self) -> Sequence[str]:
        """The numbers that a section citation covers. Of a vast range, only the ends."""
        if not self.last:
            return [self.target]
        if self.target.isdecimal() and self.last.isdecimal():
            first, last = int(self.target), int(self.last)
            if 0 <= last - first <= 1000:
                return [str(number) for number in range(first, last + 1)]
        return [self.target, self.last]


def evidence_in(text: str) -> Iterator[Citation]:
    """Everything that is, or nearly is, a record's or an excerpt's id."""
    for found in _EVIDENCE.finditer(text):
        target = record_id(int(found["number"]))
        if found["anchor"]:
            target += f"#E{int(found['anchor'])}"
        exact = found[0].replace("\\", "") == target
        yield Citation(*found.span(), Kind.EVIDENCE, target, "", exact, not found["other"])


def citations_in(text: str, markers: Sequence[str]) -> list[Citation]:
    citations = list(evidence_in(text))
    for found in _SECTION.finditer(text):
        citations.append(Citation(*found.span(), Kind.SECTION, found[1], found[2] or ""))
    for found in _LABEL.finditer(text):
        label = found[1].strip().lower()
        if label in markers:
            citations.append(Citation(*found.span(), Kind.MARKER, label))
        elif label == "external" and found[2]:
            citations.append(Citation(*found.span(), Kind.EXTERNAL))
    return citations

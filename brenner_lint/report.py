"""What a run found: the same data behind every output format and `lint()`."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple


class FrameLine(NamedTuple):
    """One line of a code frame, cut around the marked text."""

    number: int  # 0 in a file that has no lines
    before: str
    marked: str
    after: str


class Related(NamedTuple):
    """Another place that explains a problem, such as the first of two duplicates."""

    label: str
    path: str
    line: int | None
    column: int | None
    frame: tuple[FrameLine, ...]


@dataclass(frozen=True)
class Diagnostic:
    """One problem. Its public fields are the keys of a problem in the JSON output."""

    rule: str
    severity: str
    path: str
    line: int | None
    column: int | None
    end_line: int | None
    end_column: int | None
    message: str
    fixable: bool
    help: str = ""
    row: int | None = None
    field: str | None = None
    _frame: tuple[FrameLine, ...] = dataclasses.field(default=(), repr=False)
    _related: tuple[Related, ...] = dataclasses.field(default=(), repr=False)
    _details: tuple[str, ...] = dataclasses.field(default=(), repr=False)
    _fingerprint: str = dataclasses.field(default="", repr=False)
    _path_from_root: str = dataclasses.field(default="", repr=False)
    _offset: int = dataclasses.field(default=0, repr=False)  # orders a file that has no lines

    def _with_paths(self, shown: Callable[[str], str]) -> "Diagnostic":
        related = tuple(place._replace(path=shown(place.path)) for place in self._related)
        return dataclasses.replace(self, path=shown(self.path), _related=related)


@dataclass(frozen=True)
class QuoteCounts:
    """How many quotations were compared with their source, and with what result."""

    verified: int = 0
    failed: int = 0
    unchecked: int = 0
    recorded: int = 0  # in quotations.lock, and with no copy here


@dataclass(frozen=True)
class CitationCounts:
    """How many citations in prose lead somewhere, lead nowhere, or could not be followed."""

    resolved: int = 0
    unresolved: int = 0
    unchecked: int = 0


@dataclass(frozen=True)
class SourceCounts:
    """How many cited works the lock says were found, were not, or have not been looked up."""

    found: int = 0
    not_found: int = 0
    not_looked_up: int = 0


@dataclass(frozen=True)
class Report:
    """The result of a run. Its fields are the keys of the JSON output."""

    version: int = 1
    files: int = 0
    quotes: QuoteCounts = QuoteCounts()
    problems: tuple[Diagnostic, ...] = ()
    baselined: int = 0
    notes: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()
    citations: CitationCounts = CitationCounts()
    sources: SourceCounts = SourceCounts()
    # The files that are documents only because they were named, each as a shell's word.
    _documents: tuple[str, ...] = dataclasses.field(default=(), repr=False, compare=False)

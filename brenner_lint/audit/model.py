"""The audit's content. Its fields are the keys of the JSON output."""

from dataclasses import dataclass, field

# From strongest to weakest.
BACKINGS = ("verified evidence", "unverified evidence", "transcript", "inference only", "none")
TRANSCRIPT = "transcript"


@dataclass
class ClaimEntry:
    id: str
    text: str
    path: str
    line: int
    backing: str
    citations: list[str]
    sources: list[str]  # record ids, and "transcript"


@dataclass
class ExcerptEntry:
    id: str
    verbatim: bool
    text: str | None  # left out unless it is asked for


@dataclass
class RecordEntry:
    id: str
    title: str
    source: str
    verified: bool
    excerpts: list[ExcerptEntry]


@dataclass
class ThreadEntry:
    id: str
    path: str
    claims: list[ClaimEntry] = field(default_factory=list)
    records: list[RecordEntry] = field(default_factory=list)
    uncited: list[str] = field(default_factory=list)
    if_source_fell: dict[str, list[str]] = field(default_factory=dict)


@dataclass
class FindingEntry:
    id: str
    claim: str
    path: str
    confidence: float | None
    status: str | None
    sources: list[str]


@dataclass
class CaseEntry:
    id: str
    path: str
    recorded_open: bool | None
    derived_open: bool | None
    reason: str

    @property
    def gate(self) -> str:
        state = {True: "open", False: "closed", None: "unknown"}
        agrees = self.derived_open in (None, self.recorded_open)
        return state[self.recorded_open] + (
            "" if agrees else f", but should be {state[self.derived_open]}"
        )


@dataclass
class Audit:
    version: int = 1
    threads: list[ThreadEntry] = field(default_factory=list)
    findings: list[FindingEntry] = field(default_factory=list)
    cases: list[CaseEntry] = field(default_factory=list)
    quotes: dict[str, int] = field(default_factory=dict)
    concepts: dict[str, int] = field(default_factory=dict)
    unreadable: list[str] = field(default_factory=list)

    def backing_counts(self) -> dict[str, int]:
        backings = [claim.backing for thread in self.threads for claim in thread.claims]
        return {backing: backings.count(backing) for backing in BACKINGS}

"""The audit's content. Its fields are the keys of the JSON output."""

from dataclasses import dataclass, field

# From strongest to weakest.
BACKINGS = ("verified evidence", "unverified evidence", "transcript", "inference only", "none")
TRANSCRIPT = "transcript"
# What brenner-lint itself found, as opposed to what the author declared.
CONFIRMED, DECLARED, FAILED = CHECKED = ("confirmed", "declared", "failed")


@dataclass
class ClaimEntry:
    id: str
    text: str
    path: str
    line: int
    backing: str
    citations: list[str]
    sources: list[str]  # in a thread, record ids and "transcript"
    checked: str
    reasons: list[str]  # why it failed

    @property
    def standing(self) -> str:
        """Its backing, which a failed claim forfeits."""
        return FAILED if self.checked == FAILED else self.backing


@dataclass
class SourceState:
    copy: str  # whole, partial, unreadable or none
    lock: str | None  # found or not-found
    notices: list[str]

    @property
    def is_alarming(self) -> bool:
        return self.lock == "not-found" or bool(self.notices)

    def __str__(self) -> str:
        copy = "no copy" if self.copy == "none" else f"{self.copy} copy"
        return ", ".join([copy, *filter(None, [self.lock]), *self.notices]).replace("-", " ")


@dataclass
class SourceEntry:
    id: str
    title: str
    identifiers: list[str]
    state: SourceState


@dataclass
class DocumentEntry:
    path: str
    claims: list[ClaimEntry]
    sources: list[SourceEntry]


@dataclass
class ReviewEntry:
    path: str
    line: int
    doubt: float
    reasons: list[str]
    text: str
    source_sentences: list[str] | None  # left out unless they are asked for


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
    state: SourceState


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
        if self.derived_open in (None, self.recorded_open):
            return state[self.recorded_open]
        return f"{state[self.recorded_open]}, but should be {state[self.derived_open]}"


@dataclass
class Audit:
    version: int = 1
    threads: list[ThreadEntry] = field(default_factory=list)
    findings: list[FindingEntry] = field(default_factory=list)
    cases: list[CaseEntry] = field(default_factory=list)
    quotes: dict[str, int] = field(default_factory=dict)
    concepts: dict[str, int] = field(default_factory=dict)
    unreadable: list[str] = field(default_factory=list)
    documents: list[DocumentEntry] = field(default_factory=list)
    review: list[ReviewEntry] = field(default_factory=list)

    @property
    def claims(self) -> list[ClaimEntry]:
        parts: list[ThreadEntry | DocumentEntry] = [*self.threads, *self.documents]
        return [claim for part in parts for claim in part.claims]

    @property
    def failed(self) -> list[ClaimEntry]:
        return [claim for claim in self.claims if claim.checked == FAILED]

    @property
    def threads_by_need(self) -> list[tuple[int, ThreadEntry]]:
        """Each with its position, those with most failed claims first."""
        return sorted(
            enumerate(self.threads), key=lambda pair: -checked_counts(pair[1].claims)[FAILED]
        )

    def backing_counts(self) -> dict[str, int]:
        standings = [claim.standing for thread in self.threads for claim in thread.claims]
        return {kind: standings.count(kind) for kind in (*BACKINGS, FAILED)}


def checked_counts(claims: list[ClaimEntry]) -> dict[str, int]:
    return {kind: sum(claim.checked == kind for claim in claims) for kind in CHECKED}

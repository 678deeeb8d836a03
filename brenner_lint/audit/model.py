"""The audit's content. Its fields are the keys of the JSON output."""

from dataclasses import dataclass, field

from brenner_lint.phrases import count
from brenner_lint.sources.reviews import Review
from brenner_lint.sources.source import vouching

# From strongest to weakest.
BACKINGS = ("verified evidence", "unverified evidence", "transcript", "inference only", "none")
TRANSCRIPT = "transcript"
# What brenner-lint itself found, as opposed to what the author declared.
CONFIRMED, DECLARED, FAILED = ("confirmed", "declared", "failed")
# What people are shown, from the worst.
STATES = (FAILED, "disputed", "unchecked", "words found", "supported")
DISPUTED, UNCHECKED, WORDS_FOUND, SUPPORTED = STATES[1:]


@dataclass
class Reviewed:
    verdict: str
    by: str
    model: bool

    def __str__(self) -> str:
        return str(Review("", self.by, self.verdict, self.model))


@dataclass
class ClaimEntry:
    id: str
    text: str
    path: str
    line: int | None  # a Word file or a PDF has none
    backing: str
    citations: list[str]
    sources: list[str]  # in a thread, record ids and "transcript"
    checked: str
    reasons: list[str]  # why it failed
    state: str
    reviewed: Reviewed | None
    review_note: str | None
    review_passage: str | None  # left out unless it is asked for

    @property
    def place(self) -> str:
        return f"{self.path}:{self.line}" if self.line else f"{self.path}, {self.id}"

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
class ReferenceEntry:
    """A work of any library, reference list or pack, cited or not."""

    name: str
    text: str
    identifiers: list[str]
    lookup: str | None  # found, not-found or not-looked-up; None for what is no published work
    is_cited: bool
    state: SourceState


@dataclass
class DocumentEntry:
    path: str
    claims: list[ClaimEntry]
    sources: list[SourceEntry]


@dataclass
class ReviewEntry:
    path: str
    line: int | None  # a Word file or a PDF has none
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
    references: list[ReferenceEntry] = field(default_factory=list)
    findings_files: list[DocumentEntry] = field(default_factory=list)  # their cited sentences

    @property
    def claims(self) -> list[ClaimEntry]:
        parts: list[ThreadEntry | DocumentEntry] = [
            *self.threads,
            *self.documents,
            *self.findings_files,
        ]
        return [claim for part in parts for claim in part.claims]

    @property
    def worst_first(self) -> list[tuple[ClaimEntry, ReviewEntry | None]]:
        """Each with its place in the reading order, if it has one."""
        doubts = {(entry.path, entry.line, entry.text): entry for entry in self.review}
        pairs = ((claim, doubts.get((claim.path, claim.line, claim.text))) for claim in self.claims)
        return sorted(
            pairs, key=lambda pair: (STATES.index(pair[0].state), -pair[1].doubt if pair[1] else 0)
        )

    @property
    def opening(self) -> str:
        """Each claim is counted once."""
        if not (claims := self.claims):
            return "There is no claim here that cites a source."
        states = state_counts(claims)
        read = [claim.reviewed for claim in claims if claim.reviewed and claim.state != FAILED]
        people = sum(not review.model for review in read)
        readers = f" ({people:,} by a person, {len(read) - people:,} by a model)" if read else ""
        unchecked = sum(claim.state == UNCHECKED and not claim.reviewed for claim in claims)
        return (
            f"Of {count(len(claims), 'claim')}, {states[FAILED]:,} failed a check, "
            f"{count(len(read), 'has', 'have')} been read{readers}, "
            f"{count(states[WORDS_FOUND], 'has only its', 'have only their')} words found, "
            f"and {count(unchecked, 'is', 'are')} unchecked."
        )

    def cited_works(self, lookup: str) -> list[ReferenceEntry]:
        return [entry for entry in self.references if entry.is_cited and entry.lookup == lookup]

    @property
    def threads_by_need(self) -> list[tuple[int, ThreadEntry]]:
        """Each with its position, those with most failed claims first."""
        return sorted(
            enumerate(self.threads), key=lambda pair: -state_counts(pair[1].claims)[FAILED]
        )

    def backing_counts(self) -> dict[str, int]:
        standings = [claim.standing for thread in self.threads for claim in thread.claims]
        return {kind: standings.count(kind) for kind in (*BACKINGS, FAILED)}


def in_words(kind: str) -> str:
    """What people are shown for a backing or a state of the JSON."""
    return vouching(kind == BACKINGS[0]) if kind in BACKINGS[:2] else kind


def state_counts(claims: list[ClaimEntry]) -> dict[str, int]:
    return {state: sum(claim.state == state for claim in claims) for state in STATES}

"""Lays out the drawing of which claims rest on which sources."""

from typing import NamedTuple

from brenner_lint.audit.model import TRANSCRIPT, RecordEntry, ThreadEntry

_ROW = 36


class Box(NamedTuple):
    label: str
    kind: str
    y: float


class Picture(NamedTuple):
    height: int
    claims: list[tuple[Box, list[Box]]]  # each with its sources
    sources: list[Box]


def _kind(record: RecordEntry) -> str:
    if record.state.is_alarming:
        return "failed"
    return "verified" if record.verified else "unverified"


def picture(thread: ThreadEntry) -> Picture:
    named = {
        record.id: (f"{record.id}  {record.title}", _kind(record)) for record in thread.records
    }
    if any(TRANSCRIPT in claim.sources for claim in thread.claims):
        named[TRANSCRIPT] = ("The transcript", TRANSCRIPT)
    rows = max(len(named), len(thread.claims))

    def top(index: int, among: int) -> float:
        return (index + (rows - among) / 2) * _ROW + 2

    sources = {id: Box(*named[id], top(index, len(named))) for index, id in enumerate(named)}
    claims = [
        (
            Box(f"{claim.id}  {claim.text}", claim.state, top(index, len(thread.claims))),
            [sources[id] for id in claim.sources if id in sources],
        )
        for index, claim in enumerate(thread.claims)
    ]
    return Picture(rows * _ROW, claims, list(sources.values()))

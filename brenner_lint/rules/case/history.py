"""A case's log of events, which is only ever appended to."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from brenner_lint.formats.molecules.case import RATES, Case
from brenner_lint.phrases import listed
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule
from brenner_lint.syntax import timestamps
from brenner_lint.syntax.node import Node


@rule("case/history", Severity.ERROR, "Start with case_created, and keep the events in time order.")
def history(case: Case, repo: Repo) -> Iterator[Problem]:
    """The first event is not `case_created`, or time runs backwards.

    A time with a zone is not compared with one without.

    ```diff
    # cases/*.json
    -"timestamp": "2026-03-05T14:00:00Z"
    +"timestamp": "2025-03-05T14:00:00Z"
    ```
    """
    log = case.root["history"]
    first = log[0]["event_type"]
    if log.value == []:
        yield Problem(log.span, "the history is empty; it must start with case_created")
    elif first.text not in (None, "case_created"):
        yield Problem(first.span, f"the first event must be case_created, not {first.text}")
    latest: dict[bool, tuple[datetime, Node]] = {}
    for node in (event["timestamp"] for event in log.items()):
        if time := timestamps.parse(node.text or ""):
            previous = latest.get(time.tzinfo is None)
            if previous and time < previous[0]:
                message = f"{node.text} is before the previous event, at {previous[1].text}"
                yield Problem(node.span, message, related=[("previous event", previous[1].span)])
            latest[time.tzinfo is None] = time, node


def _events(case: Case) -> list[Any] | None:
    events = case.raw["history"].value
    return events if isinstance(events, list) else None


def _first_lost(old: list[Any], new: list[Any], may_interleave: bool) -> tuple[int, int] | None:
    """The first old event that does not survive, and where in the new ones it was due."""
    position = 0
    for index, event in enumerate(old):
        end = len(new) if may_interleave else position + 1
        try:
            position = new.index(event, position, end) + 1
        except ValueError:
            return index, position
    return None


@rule(
    "case/history-rewritten",
    Severity.ERROR,
    "Restore the old events. To correct one, append a manual_edit event.",
    history=True,
)
def history_rewritten(case: Case, repo: Repo) -> Iterator[Problem]:
    """An event of the base commit was changed, moved or removed.

    New events come last, unless a merge has interleaved two branches' events. Each side's must
    then survive in their own order. An event that broke the schema may be mended.

    ```diff
    # cases/*.json
    -"actor": "chem_agent"
    +"actor": "user"
    ```
    """
    if (new := _events(case)) is None:
        return
    for base in repo.bases(case):
        places = (
            violation.node.steps for violation in base.violations if not violation.is_unknown_key
        )
        faulty = {steps[1] for steps in places if len(steps) > 1 and steps[0] == "history"}
        old = [event for index, event in enumerate(_events(base) or ()) if index not in faulty]
        lost = _first_lost(old, new, may_interleave=True)
        fate = "was changed, moved or removed"
        if lost is None and not faulty and (lost := _first_lost(old, new, False)):
            lost, fate = None if repo.merged else lost, "has a new event before it, not at the end"
        if lost:
            event, log = old[lost[0]], case.raw["history"]
            place = log.key_span if log[lost[1]].missing else log[lost[1]].head
            yield Problem(place, f"the {event['event_type']} event of {event['timestamp']} {fate}")


def _content(case: Case) -> dict[str, Any]:
    """Everything but the history, with each rate where the fix would put it."""
    content = {str(node.step): node.value for node in case.raw.members()}
    readiness = case.raw["evidence_readiness"]
    if isinstance(atb := readiness["atb"].value, dict):
        rates = {name: atb[name] for name in RATES if name in atb}
        rest = {key: value for key, value in atb.items() if key not in RATES}
        content["evidence_readiness"] = rates | readiness.value | {"atb": rest}
    return {key: value for key, value in content.items() if key not in ("history", "$schema")}


@rule(
    "case/unlogged-change",
    Severity.WARNING,
    "Append an event that says what changed, such as manual_edit.",
    history=True,
)
def unlogged_change(case: Case, repo: Repo) -> Iterator[Problem]:
    """The case changed since the base commit, and no event was added.

    Formatting and brenner-lint's own fixes are no change.

    ```diff
    # cases/*.json
    -"status": "pending"
    +"status": "not_found"
    ```
    """
    bases, events, now = repo.bases(case), _events(case), _content(case)
    if not bases or events is None or any(_events(base) != events for base in bases):
        return
    before = _content(bases[0])
    changed = [key for key in now | before if now.get(key) != before.get(key)]
    if changed and all(_content(base) != now for base in bases):
        place = case.raw[changed[0]]
        span = case.raw.head if place.missing else place.key_span
        yield Problem(span, f"{listed(changed)} changed, but no event was added to the history")

"""A case's gate, its action plan and the state of its evidence."""

import re
from collections.abc import Iterator
from itertools import compress

from brenner_lint.formats.molecules.case import LADDER, Case
from brenner_lint.phrases import did_you_mean, listed, quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule

_REASON = "run_master_reasoner"
_ACTIONS = (*LADDER, "request_min_experiment_qy")


@rule("case/gate", Severity.ERROR, "Evaluate the gate again, then bring the plan into line.")
def gate(case: Case, repo: Repo) -> Iterator[Problem]:
    """`ready_for_reasoning` is not what the evidence gives.

    The gate is open with emission data, or with a successful aTB run that has `delta_volume`,
    `delta_gap`, `delta_dihedral` and `excitation_energy`. Zero is present and null is not.

    ```diff
    # cases/*.json
    -"has_emission": false
    +"has_emission": true
    ```
    """
    recorded, derived = case.recorded_gate, case.gate
    if derived and recorded.boolean is not None and recorded.boolean != derived.is_open:
        wanted = "true" if derived.is_open else "false"
        yield Problem(recorded.span, f"ready_for_reasoning must be {wanted}: {derived.because}")


def _called_for(case: Case) -> list[str]:
    status = case.readiness["atb"]["cache_status"].text
    has_emission = case.readiness["minimal_experiment_available"]["has_emission"].boolean
    return list(
        compress(
            LADDER, (status in ("absent", "pending"), status == "failed", has_emission is False)
        )
    )


def _closed_plan_faults(case: Case) -> Iterator[Problem]:
    plan, seen = case.root["action_plan"], set[str]()
    related = [("the gate", case.recorded_gate.span)]
    if plan.value == []:
        yield Problem(
            plan.span,
            f"the gate is closed, so the plan needs a step such as {LADDER[0]}",
            related=related,
        )
    for node in plan.items():
        if (action := node.text) is None:
            continue
        later = LADDER[LADDER.index(action) + 1 :] if action in LADDER else ()
        if action == _REASON:
            yield Problem(
                node.span, f"the gate is closed, so the plan cannot hold {_REASON}", related=related
            )
        elif action not in _ACTIONS and not re.fullmatch(r"collect_\w+", action):
            yield Problem(
                node.span, f"unknown action {quoted(action)}{did_you_mean(action, _ACTIONS)}"
            )
        elif action in seen:
            yield Problem(node.span, f"{action} is planned twice")
        elif passed := [step for step in later if step in seen]:
            yield Problem(node.span, f"{action} must come before {listed(passed)}")
        seen.add(action)


@rule(
    "case/action-plan",
    Severity.ERROR,
    f"An open gate plans only {_REASON}. A closed one follows {', '.join(LADDER)}.",
)
def action_plan(case: Case, repo: Repo) -> Iterator[Problem]:
    """The action plan contradicts the gate as it is recorded.

    With an open gate the plan is just `run_master_reasoner`. With a closed one it is not empty,
    lacks that action, has no unknown or repeated action, and keeps the ladder's three steps in
    order. It holds at least one of the steps that the case's state calls for.

    ```diff
    # cases/*.json
    -"action_plan": [
    +"action_plan": ["run_master_reasoner",
    ```
    """
    plan, is_open = case.root["action_plan"], case.recorded_gate.boolean
    if is_open is None or not isinstance(plan.value, list):
        return
    related = [("the gate", case.recorded_gate.span)]
    if not is_open:
        yield from (faults := list(_closed_plan_faults(case)))
        due = _called_for(case)
        is_readable = len(plan.texts()) == len(plan.value)
        if due and is_readable and not faults and set(due).isdisjoint(plan.texts()):
            message = f"the gate is closed, so the plan needs {listed(due, 'or')}"
            yield Problem(plan.span, message, related=related)
    elif plan.value != [_REASON] and len(plan.texts()) == len(plan.value):
        message = f'the gate is open, so the plan must be ["{_REASON}"]'
        yield Problem(plan.span, message, related=related)


@rule("case/state", Severity.WARNING, "Correct the status, or fill in what it implies.")
def state(case: Case, repo: Repo) -> Iterator[Problem]:
    """A status disagrees with the fields beside it.

    That is `partial` with no missing fields, `found` with no sources, or `received_full` short of
    what was requested.

    ```diff
    # cases/*.json
    -"status": "pending"
    +"status": "found"
    ```
    """
    atb, literature, experiment = (
        case.readiness[key] for key in ("atb", "literature", "experiment")
    )
    for run in [atb, *(neighbor["neighbor_atb"] for neighbor in case.root["neighbors"].items())]:
        if run["cache_status"].text == "partial" and run["missing_fields"].value == []:
            yield Problem(run["cache_status"].span, "the run is partial, but no field is missing")
    if literature["status"].text == "found" and literature["sources"].value == []:
        yield Problem(literature["status"].span, "literature was found, but no source is listed")
    received = experiment["received_fields"]
    if experiment["status"].text == "received_full" and isinstance(received.value, list):
        names = set(received.texts())
        if short := [name for name in experiment["requested_fields"].texts() if name not in names]:
            message = f"the status is received_full, but {listed(short)} did not arrive"
            yield Problem(experiment["status"].span, message)

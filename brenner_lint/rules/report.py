"""Per-record reports."""

from collections.abc import Iterator

from brenner_lint import paths
from brenner_lint.formats.molecules.case import LADDER
from brenner_lint.formats.molecules.report import RecordReport
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import schema_problems
from brenner_lint.rules.registry import rule
from brenner_lint.rules.similarity import Derived, similarities, wrong_order, wrong_scores
from brenner_lint.syntax.node import Node


@rule("report/schema", Severity.ERROR, "`brenner-lint schema report` describes every field.")
def schema(report: RecordReport, repo: Repo) -> Iterator[Problem]:
    """A top-level field is missing, or a value is wrong. Extra keys are fine.

    ```diff
    # reports/2.json
    -"coverage": 0.45
    +"coverage": 45
    ```
    """
    return schema_problems(report.violations)


@rule("report/id", Severity.ERROR, "Name the report after the id in its `record_summary`.")
def report_id(report: RecordReport, repo: Repo) -> Iterator[Problem]:
    """The record's id is not the file's name.

    ```diff
    # reports/2.json -> reports/3.json
    ```
    """
    node, name = report.root["record_summary"]["id"], paths.stem(report.path)
    if node.number is not None and (id := str(int(node.number))) not in (name, name.lstrip("0")):
        yield Problem(node.span, f"the id is {id}, but the file is {paths.name(report.path)}")


@rule("report/private-field", Severity.ERROR, "Remove it, and stop the generator from copying it.")
def private_field(report: RecordReport, repo: Repo) -> Iterator[Problem]:
    """A report holds a `comment` key, at any depth. Comments are private.

    Its value is never printed, and no line of such a file is shown.

    ```diff
    # reports/2.json
    -"code": "PAH-2",
    +"code": "PAH-2", "comment": "sample may be wet",
    ```
    """
    for owner in report.raw.objects():
        if not owner["comment"].missing and "comment" not in owner.steps:
            yield Problem(owner["comment"].key_span, 'the private field "comment" is in a report')


@rule("report/neighbors", Severity.ERROR, "List each neighbour once, nearest first, ranked from 1.")
def neighbors(report: RecordReport, repo: Repo) -> Iterator[Problem]:
    """The ranks are not 1 to n, the similarity rises, or a neighbour repeats. Ties are fine.

    ```diff
    # reports/2.json
    -"rank": 1
    +"rank": 2
    ```
    """
    return wrong_order(report.root["neighbors_ecfp"].items(), "tanimoto_sim")


def _derived(report: RecordReport) -> Iterator[Derived]:
    scores = report.root["risk_scores"]
    if sims := similarities(report.root["neighbors_ecfp"].items(), "tanimoto_sim"):
        yield Derived(scores["top1_sim"], sims[0])
        yield Derived(scores["novelty_raw"], 1 - sims[0])
    elif (top := scores["top1_sim"].number) is not None:
        yield Derived(scores["novelty_raw"], 1 - top, terms=2, because="top1_sim gives")


@rule("report/score", Severity.WARNING, "Work the scores out again from the neighbours.")
def score(report: RecordReport, repo: Repo) -> Iterator[Problem]:
    """`top1_sim` or `novelty_raw` disagrees with the neighbours, or the two with each other.

    The tolerance is 0.005 for each term.

    ```diff
    # reports/2.json
    -"coverage": 0.45
    +"coverage": 0.45, "top1_sim": 0.9
    ```
    """
    return wrong_scores(_derived(report))


def _ladder(readiness: Node) -> Iterator[tuple[int, str, str]]:
    """Each step that is called for, with its rung and the reason."""
    status = readiness["target_atb_status"].text
    if status in ("absent", "pending"):
        yield 0, LADDER[0], f"the aTB run is {status}"
    if status == "failed":
        yield 1, LADDER[1], "the aTB run failed"
    if readiness["minimal_experiment_available"]["has_emission"].boolean is False:
        yield 2, LADDER[2], "has_emission is false"
    for field in readiness["missing_critical_fields"].texts():
        yield 3, f"collect_{field}", f"{field} is missing"


@rule("report/action-plan", Severity.ERROR, f"The order is {', '.join(LADDER)}, then collect_*.")
def action_plan(report: RecordReport, repo: Repo) -> Iterator[Problem]:
    """A step that the evidence ladder calls for is missing or out of order.

    Further steps are fine, and the `collect_` steps may come in any order.

    ```diff
    # reports/2.json
    -"target_atb_status": "pending"
    +"target_atb_status": "failed"
    ```
    """
    readiness = report.root["evidence_readiness"]
    plan = readiness["evidence_ladder_action_plan"]
    if not isinstance(plan.value, list) or len(plan.texts()) < len(plan.value):
        return
    positions = {action: index for index, action in reversed(list(enumerate(plan.value)))}
    lower: list[str] = []
    for rung, action, reason in _ladder(readiness):
        if action not in positions:
            span = plan.key_span._replace(subject=action)
            yield Problem(span, f"the plan lacks {action}, though {reason}")
            continue
        if passed := [step for step in lower if positions[step] > positions[action]]:
            yield Problem(plan[positions[action]].span, f"{action} must come after {passed[0]}")
            return
        if rung < len(LADDER):
            lower.append(action)

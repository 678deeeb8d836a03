"""A case's neighbours, and what is worked out from them."""

from collections.abc import Iterator

from brenner_lint.formats.molecules.case import KEY_FIELDS, RATES, Case, absent_key_fields
from brenner_lint.phrases import quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule
from brenner_lint.rules.similarity import (
    TOLERANCE,
    Derived,
    rises,
    similarities,
    wrong_order,
    wrong_scores,
)

_MOST_MECHANISMS = 3


def _derived(case: Case) -> Iterator[Derived]:
    scores, neighbors = case.root["risk_scores"], case.root["neighbors"].items()
    if sims := similarities(neighbors, "sim"):
        yield Derived(scores["top1_sim"], sims[0])
        yield Derived(scores["mean_topk_sim"], sum(sims) / len(sims))
        yield Derived(scores["novelty_struct"], 1 - sims[0])
    if len(sims) > 1:
        yield Derived(scores["neighbor_gap"], sims[0] - sims[1], terms=2)
    runs = [neighbor["neighbor_atb"] for neighbor in neighbors]
    unreadable = any(run["features_summary"][name].invalid for run in runs for name in KEY_FIELDS)
    if runs and all(run["cache_status"].text for run in runs) and not unreadable:
        successes = sum(run["cache_status"].text == "success" for run in runs)
        complete = sum(not absent_key_fields(run) for run in runs)
        # The summary is optional, so a successful run without one may or may not be complete.
        is_known = all(
            run["features_summary"].given for run in runs if run["cache_status"].text == "success"
        )
        counts = [successes, complete] if is_known else [successes]
        for name, hits in zip(RATES, counts, strict=False):
            rate, misplaced = case.readiness[name], case.raw["evidence_readiness"]["atb"][name]
            yield Derived(misplaced if rate.missing else rate, hits / len(runs))


@rule("case/score", Severity.WARNING, "Work the scores out again from the neighbours.")
def score(case: Case, repo: Repo) -> Iterator[Problem]:
    """A similarity score or a neighbour rate disagrees with the listed neighbours.

    The tolerance is 0.005 for each term.

    ```diff
    # cases/*.json
    -"top1_sim": 0.6
    +"top1_sim": 0.9
    ```
    """
    return wrong_scores(_derived(case))


@rule("case/neighbors", Severity.ERROR, "List each neighbour once, nearest first, ranked from 1.")
def neighbors(case: Case, repo: Repo) -> Iterator[Problem]:
    """The ranks are not 1 to n, the similarity rises, or a neighbour repeats. Ties are fine.

    ```diff
    # cases/*.json
    -"rank": 2
    +"rank": 3
    ```
    """
    return wrong_order(case.root["neighbors"].items(), "sim")


@rule(
    "case/mechanisms", Severity.WARNING, "List up to three, likeliest first, each with a signature."
)
def mechanisms(case: Case, repo: Repo) -> Iterator[Problem]:
    """The candidate mechanisms are more than 3, out of order, sum above 1, or lack a signature.

    ```diff
    # cases/*.json
    -"prob": 0.7
    +"prob": 0.9
    ```
    """
    owner, signatures = case.root["candidate_mechanisms"], case.root["mechanism_signatures"]
    candidates = owner.items()
    if len(candidates) > _MOST_MECHANISMS:
        message = f"there are {len(candidates)} candidates, and the most is {_MOST_MECHANISMS}"
        yield Problem(candidates[_MOST_MECHANISMS].head, message)
    for before, node in rises([candidate["prob"] for candidate in candidates]):
        yield Problem(
            node.span, f"the probability rises from {before.value:.4g} to {node.value:.4g}"
        )
    total = sum(candidate["prob"].number or 0 for candidate in candidates)
    if total > 1 + TOLERANCE * len(candidates):
        yield Problem(owner.key_span, f"the probabilities sum to {total:.4g}, which is above 1")
    for label in (candidate["label"] for candidate in candidates):
        if label.text and isinstance(signatures.value, dict) and signatures[label.text].missing:
            yield Problem(label.span, f"{quoted(label.text)} has no entry in mechanism_signatures")

"""What a case and a report share: a ranked list of neighbours, and scores that follow from it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from brenner_lint.phrases import quoted
from brenner_lint.problem import Problem
from brenner_lint.rules.common import duplicates
from brenner_lint.syntax.node import Node

# What rounding to two places can do to one term, and a hair for binary fractions.
TOLERANCE = 0.005 + 1e-9


class Derived(NamedTuple):
    score: Node
    expected: float
    terms: int = 1  # how many rounded numbers it is worked out from
    because: str = "the neighbours give"


def rises(nodes: list[Node]) -> Iterator[tuple[Node, Node]]:
    numbered = (node for node in nodes if node.number is not None)
    return ((before, node) for before, node in pairwise(numbered) if node.value > before.value)


def similarities(neighbors: list[Node], key: str) -> list[float]:
    """From the highest down. Empty if any is missing."""
    numbers = [value for neighbor in neighbors if (value := neighbor[key].number) is not None]
    return sorted(numbers, reverse=True) if len(numbers) == len(neighbors) else []


def wrong_scores(derived: Iterable[Derived]) -> Iterator[Problem]:
    for score, expected, terms, because in derived:
        if score.number is not None and abs(score.number - expected) > TOLERANCE * terms:
            message = f"{score.step} is {score.number:.4g}, but {because} {expected:.4g}"
            yield Problem(score.span, message)


def wrong_order(neighbors: list[Node], similarity_key: str) -> Iterator[Problem]:
    for position, neighbor in enumerate(neighbors, 1):
        if (rank := neighbor["rank"]).number not in (None, position):
            yield Problem(rank.span, f"this neighbour's rank must be {position}, not {rank.number}")
            break
    for before, sim in rises([neighbor[similarity_key] for neighbor in neighbors]):
        yield Problem(sim.span, f"the similarity rises from {before.value:.4g} to {sim.value:.4g}")
    keys = (neighbor["neighbor_inchikey"] for neighbor in neighbors)
    for first, again in duplicates(keys, lambda key: key.text):
        related = [("first listed", first.span)]
        yield Problem(again.span, f"{quoted(again.value)} is listed twice", related=related)

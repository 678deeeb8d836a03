"""Applies a document's suppression comments."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from brenner_lint.problem import Problem
from brenner_lint.prose.model import Suppression
from brenner_lint.rules import registry
from brenner_lint.rules.registry import Rule
from brenner_lint.syntax.text import Span


class Suppressions:
    def __init__(self, path: str, suppressions: list[Suppression]) -> None:
        self._path = path
        self._all = sorted(suppressions, key=lambda suppression: suppression.start)
        self._starts = [suppression.start for suppression in self._all]
        self._furthest = list(accumulate((suppression.end for suppression in self._all), max))
        self._used: set[int] = set()

    def cover(self, rule: Rule, problem: Problem) -> bool:
        """Whether a comment covers the problem, or a place in this file that it points to."""
        covered = False
        for place in (problem.place, *(place for _, place in problem.related)):
            if not isinstance(place, Span) or place.text.path != self._path:
                continue
            for index in reversed(range(bisect_right(self._starts, place.start))):
                if self._furthest[index] <= place.start:
                    break
                name, _, _, end = self._all[index]
                if place.start < end and name in (rule.name, rule.family):
                    self._used.add(index)
                    covered = True
        return covered

    def unused(self, is_enabled: Callable[[str], bool]) -> list[Suppression]:
        """One that names a rule which did not run might have been needed."""

        def ran(name: str) -> bool:
            rules = registry.named(name)
            on = [rule for rule in rules if rule.severity != "off" or rule.name == name]
            return all(is_enabled(rule.name) and not rule.runs_last for rule in on)

        unused = (
            suppression for index, suppression in enumerate(self._all) if index not in self._used
        )
        return [suppression for suppression in unused if ran(suppression.name)]

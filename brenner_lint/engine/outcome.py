"""What a run gives. Its report is made on demand: a clean commit needs none, nor its types."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint.checked import Results
from brenner_lint.phrases import count, listed
from brenner_lint.tally import Tally

if TYPE_CHECKING:
    from brenner_lint.engine.fixer import Change
    from brenner_lint.report import Diagnostic, Report


class Part(NamedTuple):
    """What one repository adds to a run."""

    results: Results
    problems: list["Diagnostic"]
    changes: list["Change"]
    selected: list[str]  # from the root
    baselined: int
    notes: list[str]
    blind_spots: list[str]  # notes that name something which could not be looked at
    unchecked: dict[str, int]  # quotations, by each changed file that has some


def _in_order(problem: "Diagnostic") -> tuple[str, int, int, str, int]:
    line, column = problem.line or 0, problem.column or problem._offset
    return problem.path, line, column, problem.rule, problem.row or 0


class Outcome:
    def __init__(self, parts: list[Part]) -> None:
        self.results = [part.results[path] for part in parts for path in sorted(part.results)]
        self.problems = sorted((one for part in parts for one in part.problems), key=_in_order)
        self.changes = [change for part in parts for change in part.changes]
        self.selected = [path for part in parts for path in part.selected]
        self.has_blind_spots = any(part.blind_spots for part in parts)
        self._faults = tuple(fault for result in self.results for fault in result.faults)
        self._parts = parts
        self._tally = Tally()
        for result in self.results:
            self._tally.add(result.tally)

    @property
    def is_clean(self) -> bool:
        return not (self.problems or self.changes or self.has_blind_spots or self._faults)

    def reminders(self) -> Iterator[str]:
        """What a hook says though it has found nothing wrong."""
        if unchecked := dict(pair for part in self._parts for pair in part.unchecked.items()):
            lacking = count(sum(unchecked.values()), "quotation")
            files = listed(list(unchecked), most=3)
            yield f"{lacking} unchecked in {files}; `brenner-lint check` says why"
        if self._tally.unlocked:
            lacking = count(len(set(self._tally.unlocked)), "cited work is", "cited works are")
            yield f"{lacking} not in sources.lock; `brenner-lint sources fetch` looks them up"

    @cached_property
    def report(self) -> "Report":
        from brenner_lint.report import CitationCounts, QuoteCounts, Report, SourceCounts

        tally, works = self._tally, self._tally.works_by_lookup()
        notes = [note for part in self._parts for note in (*part.notes, *part.blind_spots)]
        notes += [note for result in self.results for note in result.notes]
        return Report(
            files=len(self.results),
            quotes=QuoteCounts(
                tally.quotes_verified,
                tally.quotes_failed,
                sum(tally.quotes_unchecked.values()),
                tally.quotes_recorded,
            ),
            citations=CitationCounts(
                tally.citations_resolved, tally.citations_unresolved, tally.citations_unchecked
            ),
            sources=SourceCounts(works["found"], works["not-found"], works["not-looked-up"]),
            problems=tuple(self.problems),
            baselined=sum(part.baselined for part in self._parts),
            notes=tuple(dict.fromkeys([*notes, *tally.notes()])),
            faults=self._faults,
        )

"""A whole run: the entry to the engine."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint.engine.batch import Progress
from brenner_lint.engine.request import Request
from brenner_lint.engine.session import Session
from brenner_lint.engine.workspace import Workspace, by_workspace
from brenner_lint.errors import UsageError
from brenner_lint.phrases import count, percent
from brenner_lint.report import Diagnostic, QuoteCounts, Report
from brenner_lint.rules import registry

if TYPE_CHECKING:
    from brenner_lint.engine.fixer import Change


class Outcome(NamedTuple):
    report: Report
    changes: list["Change"]


def _from_here(diagnostic: Diagnostic, workspace: Workspace) -> Diagnostic:
    related = tuple(it._replace(path=workspace.shown(it.path)) for it in diagnostic._related)
    return dataclasses.replace(diagnostic, path=workspace.shown(diagnostic.path), _related=related)


def _tally_notes(tally: Counter[str]) -> Iterator[str]:
    for key in sorted(tally):
        if key.startswith("unchecked: "):
            yield f"{count(tally[key], 'quotation')} {key}"
        elif key.startswith("sought: ") and not tally[key.replace("sought", "found", 1)]:
            yield f"no object in the files under `quotes` has {key.removeprefix('sought: ')}"
    if apart := tally["without passage"]:
        yield f"{count(apart, 'concept has', 'concepts have')} no passage at hand"
    if total := tally["concepts"]:
        rate = percent(tally["supported"], total)
        yield f"the concept support rate is {rate} ({tally['supported']:,} of {total:,})"


def run(request: Request, progress: Progress = lambda _: None) -> Outcome:
    for name in (*request.select, *request.ignore):
        if complaint := registry.unknown(name):
            raise UsageError(complaint)
    problems: list[Diagnostic] = []
    changes: list[Change] = []
    notes: list[str] = []
    faults: list[str] = []
    tally: Counter[str] = Counter()
    for workspace, named in by_workspace(request.paths):
        try:
            done = Session(workspace, request, named).run(progress)
        finally:
            if workspace.git:
                workspace.git.close()
        problems += [_from_here(diagnostic, workspace) for diagnostic in done.shown]
        changes += [change._replace(path=workspace.shown(change.path)) for change in done.changes]
        notes += done.notes
        tally.update(files=len(done.results), baselined=done.baselined)
        for _, result in sorted(done.results.items()):
            for key, number in result.tally.items():
                tally[key] += number
            notes += result.notes
            faults += result.faults
    problems.sort(key=lambda it: (it.path, it.line or 0, it.column or 0, it.rule, it.row or 0))
    report = Report(
        files=tally["files"],
        quotes=QuoteCounts(tally["verified"], tally["failed"], tally["unchecked"]),
        problems=tuple(problems),
        baselined=tally["baselined"],
        notes=tuple(dict.fromkeys([*notes, *_tally_notes(tally)])),
        faults=tuple(faults),
    )
    return Outcome(report, changes)

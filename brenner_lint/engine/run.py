"""A whole run: select, check, fix, set the known problems aside, and report."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from brenner_lint.checked import Results
from brenner_lint.engine import baseline, dedupe, skipped
from brenner_lint.engine.baseline import KnownProblem
from brenner_lint.engine.batch import Batch, Progress
from brenner_lint.engine.configuration import Configs
from brenner_lint.engine.dependants import Dependants
from brenner_lint.engine.outcome import Outcome, Part
from brenner_lint.engine.project import Project
from brenner_lint.engine.request import Fixing, Request
from brenner_lint.engine.scopes import Selection
from brenner_lint.engine.workspace import by_workspace
from brenner_lint.errors import UsageError
from brenner_lint.phrases import count, listed
from brenner_lint.rules import registry

if TYPE_CHECKING:
    from brenner_lint.engine.fixer import Change
    from brenner_lint.incremental.cache.results import Cache


def _open_cache(project: Project) -> "Cache":
    from brenner_lint.incremental.cache.results import Cache
    from brenner_lint.incremental.cache.store import Store

    project.snapshot.text_cache = project.configs.text_cache = Store(
        folder := project.workspace.cache_folder
    )
    return Cache(Store(folder), project.snapshot, project.checker.rules)


def _check(project: Project, selected: list[str], batch: Batch) -> Results:
    """The result of each file that a format claims."""
    results = batch.with_libraries(selected)
    claimed = (path for path in results.keys() - batch.recalled if results[path].is_claimed)
    if linked := dedupe.targets(claimed, project.view.tree):
        results = batch.with_libraries(project.checkable([*selected, *linked.values()]))
    results = {path: result for path, result in results.items() if result.is_claimed}
    return dedupe.without_repeats(dedupe.without_twins(results, linked))


def _listed_in_baseline(
    project: Project, request: Request, selected: list[str]
) -> Counter[KnownProblem]:
    if request.write_baseline:
        return Counter()
    names = baseline.configured_baselines(project.configs, selected)
    if request.baseline:
        names = {project.workspace.path_of(request.baseline)}
    return baseline.read_baselines(project.views.settings, names)


def _require_sound_settings(project: Project) -> None:
    """The settings that are not trusted yet will be for the next change, so they must load."""
    configs = Configs(project.view, project.configs.explicit)
    files = [path for path in project.view.tree.files("") if not configs.excludes(path)]
    baseline.read_baselines(project.view, baseline.configured_baselines(configs, files))


def _fix(
    project: Project, request: Request, results: Results, excused: Counter[KnownProblem]
) -> tuple[Results, list["Change"]]:
    has_fix = any(reported.fix for result in results.values() for reported in result.found)
    if request.fixing is Fixing.NONE or not has_fix:
        return results, []
    from brenner_lint.engine.fixer import fix
    from brenner_lint.engine.saving import save

    fixed = fix(project.checker, request, results, excused)
    if fixed.changes and not request.dry_run:
        fixed = save(fixed, results, project.workspace)
    return fixed.results, fixed.changes


def _baseline_notes(
    project: Project, entries: Counter[KnownProblem], results: Results, selection: Selection
) -> list[str]:
    if not (mended := baseline.mended(entries, results, project.checker, selection.covers)):
        return []
    which = listed([f"{entry.rule} in {entry.path}" for entry in sorted(mended)], most=5)
    total = count(mended.total(), "baseline entry is", "baseline entries are")
    return [f"{total} mended ({which}); drop them with --write-baseline"]


def _unchecked_in_changed(project: Project, request: Request, results: Results) -> dict[str, int]:
    counts = {path: sum(result.tally.quotes_unchecked.values()) for path, result in results.items()}
    if not any(counts.values()) or not request.scope.is_about_changes:
        return {}
    changed = (path for path in project.view.changed if counts.get(path))
    return {project.workspace.shown(path): counts[path] for path in changed}


def _run_in(
    project: Project,
    named: Sequence[str],
    request: Request,
    cache: "Cache | None",
    progress: Progress,
) -> Part:
    workspace, batch = project.workspace, Batch(project.checker, cache, request.workers, progress)
    dependants = Dependants(project, batch)
    selection = request.scope.select(named, project, dependants)
    selected = project.checkable(selection.files)
    if project.view.trusted:
        _require_sound_settings(project)
    in_baseline = _listed_in_baseline(project, request, selected)

    results = _check(project, selected, batch)
    looked_at = [path for path in selected if path not in batch.recalled]
    selection = selection._replace(files={*selected, *results})
    sides = project.views.excused + project.views.merged if request.scope.is_about_changes else []
    excused = in_baseline | baseline.inherited(project.checker, sides, results)
    results, changes = _fix(project, request, results, excused)

    notes = list(skipped.passed_over(selection.asked_for, results, project, dependants))
    notes += skipped.strays(selected, {*results, *selection.asked_for}, project)
    if selection.whole_folders and request.scope.names_documents:
        notes += skipped.unlisted_word_files(selected, results, project)
    if name := request.write_baseline:
        excused = in_baseline = baseline.write_baseline(name, results, project, selection.covers)
        notes.append(f"wrote {count(in_baseline.total(), 'known problem')} to {name}")
    else:
        notes += _baseline_notes(project, in_baseline, results, selection)

    every = (reported for path in sorted(results) for reported in results[path].found)
    problems = [
        diagnostic._with_paths(workspace.shown)
        for diagnostic, _ in baseline.news(every, excused)
        if diagnostic.path in results or not project.configs.excludes(diagnostic.path)
    ]
    return Part(
        results,
        problems,
        [change._replace(path=workspace.shown(change.path)) for change in changes],
        sorted(selection.files),
        (baseline.entries_of(results.values()) & in_baseline).total(),
        notes,
        list(skipped.blind_spots(looked_at, results, project)),
        _unchecked_in_changed(project, request, results),
    )


def run(request: Request, progress: Progress = lambda _: None) -> Outcome:
    for name in (*request.rules.select, *request.rules.ignore):
        if complaint := registry.unknown(name):
            raise UsageError(complaint)
    parts = []
    for workspace, named in by_workspace(request.scope.written):
        with ExitStack() as stack:
            stack.enter_context(closing(workspace))
            project = Project(workspace, request.versions, request.rules)
            if request.scope.names_documents:
                project = project.with_word_and_pdf(named)
            cache = _open_cache(project) if request.cache else None
            if cache:
                stack.enter_context(closing(cache.store))
            parts.append(_run_in(project, named, request, cache, progress))
    return Outcome(parts)

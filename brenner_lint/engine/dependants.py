"""The files that a change is answerable for. The map says which; this makes the checks for it."""

import os
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from brenner_lint import paths
from brenner_lint.checked import ANY_NAME, Checked, Results, Watch
from brenner_lint.engine.batch import Batch
from brenner_lint.engine.project import Project
from brenner_lint.errors import ConfigError
from brenner_lint.incremental import idle
from brenner_lint.incremental.affected import Affected, MapFile, Survey
from brenner_lint.repo.snapshot import View
from brenner_lint.trees.overlay import Overlay

if TYPE_CHECKING:
    from brenner_lint.incremental.cache.results import Cache


def _map_file(project: Project, cache: "Cache | None") -> MapFile | None:
    """Only the index has a stored map: git says exactly how it has changed."""
    git, rules, view = project.workspace.git, project.checker.rules, project.view
    if (
        not (git and cache and project.versions.staged and view.bases)
        or rules.config
        or rules.documents
    ):
        return None
    location = os.path.join(cache.store.folder, f"map-{cache.options.hex()}.sqlite")
    return MapFile(
        git, location, None if rules.select or rules.ignore else idle.note_name(rules.only)
    )


def _substance(result: Checked) -> tuple[object, ...]:
    diagnostics = [reported.diagnostic for reported in result.found]
    return diagnostics, result.tally, [*result.notes], [*result.libraries], result.is_claimed


class Dependants:
    def __init__(self, project: Project, batch: Batch) -> None:
        self._project = project
        self._batch = batch
        self._affected = Affected(project.snapshot, self._survey, _map_file(project, batch.cache))

    def _survey(self, files: Collection[str], libraries: Collection[str]) -> Survey:
        """A broken configuration is reported only if a file that it governs is selected."""
        project, configs, sound = self._project, {}, []
        watches: dict[str, list[Watch]] = {path: [] for path in files}
        for path in (*files, "*"):
            try:
                config = project.configs.for_path(path)
                configs[config.path] = config
                sound += [path] if path in watches else []
            except ConfigError as error:
                everything = Watch(paths.parent(error.read[0]), ANY_NAME, is_deep=True)
                watches[path] = [everything, *map(Watch, error.read)]
        self._batch.is_recording = True
        results = self._batch.with_libraries(project.checkable(sound), set(libraries) & set(sound))
        recorded = watches | {path: result.watches for path, result in results.items()}
        return Survey(recorded, set(project.checker.libraries), configs.values())

    def _before(self, changed: Collection[str], is_edit: bool) -> Iterator[View]:
        """The repository without a change: at each base, or with the named files taken away."""
        view = self._project.view._replace(bases=(), hidden=set(changed))
        if is_edit:
            for base in self._project.view.bases:
                yield view._replace(tree=base.tree, is_commit=True)
        else:
            yield view._replace(tree=Overlay(view.tree, dict.fromkeys(changed)))

    def has_readers(self, path: str) -> bool:
        return bool(self._affected.by([path]).by_path - {path})

    def of(self, changed: Collection[str], *, is_edit: bool) -> set[str]:
        """These files and their readers. `is_edit` is false for files that were only named."""
        if is_edit and not self._project.view.bases:
            return set(changed)
        by_path, by_listing = self._affected.by(changed)
        sure = by_path.union(changed)
        if not is_edit:  # naming a pack's source checks the pack, and so what cites the pack
            sure |= self._affected.by(by_path.difference(changed)).by_path
        if not (unsure := by_listing - sure):
            return sure
        # A file that only lists a folder keeps its old problems to itself, if it is as it was.
        shown = self._batch.with_libraries(self._project.checkable(sure))
        now = self._batch.with_libraries(self._project.checkable(unsure))

        def brings(path: str) -> list[str]:
            return [own for own in (path, *now[path].libraries) if own in now and own not in shown]

        doubtful = {
            path for path in unsure & now.keys() if not is_edit or _has_news(now, brings(path))
        }
        for view in self._before(changed, is_edit) if doubtful else ():
            then = Batch(self._project.checker.of(view)).with_libraries(sorted(doubtful))
            same = {
                path
                for path in then.keys() & now.keys()
                if _substance(then[path]) == _substance(now[path])
            }
            unsure -= {path for path in doubtful if same.issuperset(brings(path))}
        return sure | unsure


def _has_news(results: Results, files: list[str]) -> bool:
    return any(results[path].found or results[path].notes for path in files)

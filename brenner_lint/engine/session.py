"""One run in one repository."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint import atomic, paths
from brenner_lint.engine import baseline, known
from brenner_lint.engine.baseline import Entry
from brenner_lint.engine.batch import Progress, check_all
from brenner_lint.engine.checker import Checked, Checker
from brenner_lint.engine.claims import Format, claims
from brenner_lint.engine.configuration import Configs
from brenner_lint.engine.request import Fixing, Request
from brenner_lint.engine.selection import Selector
from brenner_lint.engine.views import changed_paths, open_views
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import ConfigError, UsageError
from brenner_lint.phrases import count, listed
from brenner_lint.repo.repo import Repo
from brenner_lint.report import Diagnostic
from brenner_lint.syntax.file import File

if TYPE_CHECKING:
    from brenner_lint.engine.fixer import Change


class SessionResult(NamedTuple):
    """What a session gives. Its paths are from the root."""

    results: dict[str, Checked]
    shown: list[Diagnostic]
    baselined: int
    notes: list[str]
    changes: list["Change"]


class Session:
    def __init__(self, workspace: Workspace, request: Request, named: Sequence[str] = ()) -> None:
        self.workspace = workspace
        self.request = request
        self.views = open_views(workspace, request)
        self.view = self.views.checked
        explicit = workspace.path_of(request.config) if request.config else None
        self.configs = Configs(self.views.settings, explicit)
        self.checker = Checker(self.view, self.configs, request)
        self._selector = Selector(self.checker.snapshot, self.configs)
        self._named = named
        self._files: list[str] = []
        self._folders: list[str] = []

    def _sort_named(self) -> None:
        tree, request = self.view.tree, self.request
        for path in self._named:
            location = self.workspace.location(path)
            if path and tree.blob(path):
                self._files.append(path)
            elif not path or tree.files(path) or (os.path.isdir(location) and not request.rev):
                self._folders.append(path)
            elif not request.from_hook or not (
                os.path.lexists(location) or self.checker.snapshot.earlier(path)
            ):
                if request.rev or not os.path.lexists(location):
                    where = f" in {request.rev}" if request.rev else ""
                    raise UsageError(f"{self.workspace.shown(path)} does not exist{where}")
                self._files.append(path)

    def _in_folders(self, path: str) -> bool:
        return any(paths.within(path, folder) for folder in self._folders)

    def select(self) -> list[str]:
        request, selector, tree = self.request, self._selector, self.view.tree
        only_changes = request.staged or request.changed
        changed = changed_paths(self.view) if only_changes else []
        selector.prefetch([*changed, *(path for path in self._named if path or not only_changes)])
        self._sort_named()
        for folder in self._folders:  # a bad configuration is an error even with nothing to check
            self.configs.for_path(paths.child(folder, "*"))
        if not request.dependants:
            selected = {*self._files, *(path for it in self._folders for path in tree.files(it))}
        elif not only_changes and "" in self._folders:
            selected = {*tree.files(""), *selector.with_dependants(self._files)}
        elif not only_changes:
            inside = (path for folder in self._folders for path in tree.files(folder))
            selected = selector.with_dependants([*self._files, *inside])
        elif request.from_hook:
            selected = selector.with_dependants([*self._files, *changed])
        else:
            selected, named = (
                selector.with_dependants(changed),
                selector.with_dependants(self._files),
            )
            selected = {path for path in selected if path in named or self._in_folders(path)}
            selected |= set() if request.changed else named
        return sorted(path for path in selected if not self.configs.excludes(path))

    def claimed(self) -> Iterator[tuple[Format, File, Repo]]:
        """Each selected file under each format that claims it, for those who run no rules."""
        for path in self.select():
            repo = self.checker.repo(path)
            if file := repo.file(path):
                yield from ((format, file, repo) for format in claims(file, repo))

    def _check(self, selected: list[str], progress: Progress) -> dict[str, Checked]:
        for base in self.view.bases:
            base.tree.prefetch(selected)
        if not self.request.cache or not selected:
            return check_all(self.checker, selected, None, progress)
        from brenner_lint.engine.cache import Cache

        with closing(Cache(self.workspace, self.checker)) as cache:
            return check_all(self.checker, selected, cache, progress)

    def _baseline(self, selected: list[str]) -> Counter[Entry]:
        request = self.request
        if request.write_baseline:
            return Counter()
        names = known.configured_baselines(self.configs, selected)
        names = {self.workspace.path_of(request.baseline)} if request.baseline else names
        return known.read_baselines(self.views.settings, names)

    def _no_longer_found(
        self, old: Counter[Entry], now: Counter[Entry], selected: list[str]
    ) -> Counter[Entry]:
        paths_checked, whole = set(selected), not (self.request.staged or self.request.changed)

        def covers(path: str) -> bool:
            return path in paths_checked or (whole and self._in_folders(path))

        looked_for = known.looked_for(self.checker, covers, now)
        return Counter(filter(looked_for, (old - now).elements()))

    def _write_baseline(self, name: str, now: Counter[Entry], selected: list[str]) -> str:
        """Entries for what this run did not look at are kept."""
        try:
            old = known.read_baselines(self.view, [self.workspace.path_of(name)])
        except ConfigError:
            old = Counter()
        entries = (old - self._no_longer_found(old, now, selected)) | now
        atomic.write(name, baseline.dump(entries.elements()))
        return f"wrote {count(entries.total(), 'known problem')} to {name}"

    def _unclaimed(self, results: dict[str, Checked]) -> list[str]:
        notes = []
        for path in [] if self.request.from_hook or self.request.changed else self._files:
            shown = self.workspace.shown(path)
            if self.configs.excludes(path):
                notes.append(f"{shown} is excluded by the configuration")
            elif not self.view.tree.blob(path):
                reason = (
                    "is not staged" if self.request.staged else "is not a file in the repository"
                )
                notes.append(f"{shown} {reason}, so it was not checked")
            elif path not in results and not self._selector.is_input(path):
                notes.append(
                    f"{shown} is in no format that brenner-lint knows, so it was not checked"
                )
        return notes

    def run(self, progress: Progress) -> SessionResult:
        request, selected = self.request, self.select()
        listed_entries = self._baseline(selected)
        results = self._check(selected, progress)
        excused = listed_entries | known.inherited(self.checker, self.views.excused, results)
        changes: list[Change] = []
        if request.fixing is not Fixing.NONE and any(
            it.fix for r in results.values() for it in r.found
        ):
            from brenner_lint.engine.fixer import Fixer

            fixer = Fixer(self.checker, excused)
            results = fixer.run(results)
            changes = sorted(fixer.changes.values())
        notes, now = self._unclaimed(results), known.entries_of(results.values())
        if request.write_baseline:
            notes.append(self._write_baseline(request.write_baseline, now, selected))
            listed_entries = excused = now
        elif mended := self._no_longer_found(listed_entries, now, selected):
            which = listed([f"{entry.rule} in {entry.path}" for entry in sorted(mended)], most=5)
            total = count(mended.total(), "baseline entry is", "baseline entries are")
            notes.append(f"{total} mended ({which}); drop them with --write-baseline")
        found = (found for path in sorted(results) for found in results[path].found)
        shown = [it.diagnostic for it in known.news(found, excused)]
        shown = [it for it in shown if it.path in results or not self.configs.excludes(it.path)]
        return SessionResult(results, shown, (now & listed_entries).total(), notes, changes)

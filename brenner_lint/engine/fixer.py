"""Applies fixes in memory until none is left, then writes each changed file once."""

import dataclasses
import shlex
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from brenner_lint import atomic
from brenner_lint.engine import known
from brenner_lint.engine.baseline import Entry
from brenner_lint.engine.batch import check_all
from brenner_lint.engine.checker import Checked, Checker, Found
from brenner_lint.engine.request import Fixing
from brenner_lint.errors import UsageError
from brenner_lint.formats import layout
from brenner_lint.phrases import listed
from brenner_lint.problem import Fix
from brenner_lint.syntax.text import Edit, Text, decode
from brenner_lint.trees.overlay import Overlay

_MOST_ROUNDS = 20


class Change(NamedTuple):
    path: str
    before: bytes | None
    after: bytes
    inputs: Sequence[str]


def _applied(path: str, content: bytes | None, fixes: Sequence[Fix]) -> bytes:
    """A fix that overlaps an earlier one waits for the next round."""
    text = Text(path, "") if content is None else decode(path, content)
    if fixes[0].content is not None:
        return text.replaced(fixes[0].content)
    edits: list[Edit] = []
    reached = -1
    for fix in sorted(fixes, key=lambda fix: min(fix.edits)):
        if min(fix.edits).start > reached:
            edits += fix.edits
            reached = max(edit.end for edit in fix.edits)
    return text.edited(edits)


def _unix(content: bytes | None) -> bytes | None:
    return content and content.replace(b"\r\n", b"\n")


def _by_rule(result: Checked) -> Counter[str]:
    return Counter(found.diagnostic.rule for found in result.found)


class Fixer:
    def __init__(self, checker: Checker, excused: Counter[Entry]) -> None:
        self._checker = checker
        self._request = checker.request
        self._view = checker.snapshot.view
        self._excused = excused
        self.changes: dict[str, Change] = {}
        self._harmed: set[str] = set()
        self._unstaged: dict[str, bool] = {}
        self._owners: dict[str, set[str]] = {}

    def _checked(self, path: str) -> bytes | None:
        blob = self._view.tree.blob(path)
        return blob.read() if blob else None

    def _on_disk(self, path: str) -> bytes | None:
        blob = self._view.disk.blob(path) if self._view.disk else None
        return blob.read() if blob else None

    def _has_unstaged_changes(self, path: str) -> bool:
        """Asked for every fix, so each file is read only the first time."""
        if path not in self._unstaged:
            # git may have changed the line ends on the way into the index.
            self._unstaged[path] = _unix(self._on_disk(path)) != _unix(self._checked(path))
        return self._unstaged[path]

    def _obstacle(self, fix: Fix) -> str | None:
        """Why a fix cannot be written, and what to do about that."""
        request, disk = self._request, self._view.disk
        if request.write and disk and disk.is_linked(fix.path):
            return "it is behind a symbolic link, so it was not rewritten"
        if fix.path in self._harmed:
            return "not fixed, because that would cause another problem"
        involved = [fix.path, *fix.inputs]
        if request.staged and any(map(self._has_unstaged_changes, involved)):
            present = shlex.join(path for path in involved if self._on_disk(path) is not None)
            return (
                f"not fixed, because of unstaged changes; stage or stash {listed(involved)} "
                f"together (git add {present})"
            )
        return None

    def _is_wanted(self, found: Found) -> bool:
        request = self._request
        if found.fix is None or self._checker.configs.excludes(found.fix.path):
            return False
        if request.buffers and found.fix.content is not None:
            return False  # only the piped file itself can be given back
        return request.fixing is Fixing.ALL or found.diagnostic.rule == "pack/stale-render"

    def _due(self, results: dict[str, Checked]) -> dict[str, list[Fix]]:
        due: dict[str, list[Fix]] = {}
        for owner, result in results.items():
            for found in filter(self._is_wanted, known.news(result.found, self._excused)):
                if found.fix and not self._obstacle(found.fix):
                    due.setdefault(found.fix.path, []).append(found.fix)
                    self._owners.setdefault(found.fix.path, set()).add(owner)
        return due

    def _explained(self, found: Found) -> Found:
        if found.fix and self._is_wanted(found) and (obstacle := self._obstacle(found.fix)):
            message = f"{found.diagnostic.message}; {obstacle}"
            return Found(dataclasses.replace(found.diagnostic, message=message, help=""))
        return found

    def _round(self, due: dict[str, list[Fix]]) -> dict[str, Checked]:
        for path, fixes in due.items():
            before = self._checked(path)
            current = self.changes[path].after if path in self.changes else before
            self.changes[path] = Change(
                path, before, _applied(path, current, fixes), fixes[0].inputs
            )
        tree = Overlay(self._view.tree, {path: it.after for path, it in self.changes.items()})
        request = self._request._replace(cache=False)
        checker = Checker(self._view._replace(tree=tree), self._checker.configs, request)
        return check_all(checker, sorted({it for path in due for it in self._owners[path]}))

    def _write(self, change: Change) -> None:
        assert self._view.disk is not None
        content = change.after
        if self._request.staged and self._on_disk(change.path) != change.before:
            content = content.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
        # A rendering can always be made again, so it is not worth a wait for the disk.
        is_generated = layout.is_rendering(change.path)
        atomic.write(self._view.disk.location(change.path), content, durable=not is_generated)

    def _to_fixed_point(self, results: dict[str, Checked]) -> dict[str, Checked]:
        self.changes.clear()
        fixed, latest = dict(results), results
        for _ in range(_MOST_ROUNDS):
            if not (due := self._due(latest)):
                break
            fixed |= (latest := self._round(due))
        return fixed

    def run(self, results: dict[str, Checked]) -> dict[str, Checked]:
        """What remains to be said after fixing."""
        fixed = self._to_fixed_point(results)
        edited = (path for path in self.changes if path in results)
        if harmed := {path for path in edited if _by_rule(fixed[path]) - _by_rule(results[path])}:
            self._harmed = harmed
            fixed = self._to_fixed_point(results)
        for change in list(self.changes.values()) if self._request.write else ():
            try:
                self._write(change)
            except UsageError as error:
                del self.changes[change.path]
                for owner in self._owners[change.path]:
                    fixed[owner] = results[owner]._replace(faults=[str(error)])
        return {
            path: result._replace(found=[self._explained(found) for found in result.found])
            for path, result in fixed.items()
        }

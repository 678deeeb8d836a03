"""Applies fixes in memory until none is left. `saving` then writes them."""

import dataclasses
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from brenner_lint.checked import Checked, Found, Results
from brenner_lint.engine import baseline
from brenner_lint.engine.baseline import KnownProblem
from brenner_lint.engine.batch import Batch
from brenner_lint.engine.checker import Checker
from brenner_lint.engine.request import Fixing, Request
from brenner_lint.phrases import listed
from brenner_lint.problem import Fix
from brenner_lint.schema.json_lines import in_order
from brenner_lint.syntax.text import Edit, Text, decode
from brenner_lint.trees.base import Blob
from brenner_lint.trees.overlay import Overlay

_MOST_ROUNDS = 20


class Change(NamedTuple):
    path: str
    before: bytes | None
    after: bytes
    inputs: Sequence[str]  # the other files that it was worked out from
    owners: Sequence[str]  # the files whose problems it mends
    is_generated: bool


class Fixed(NamedTuple):
    results: Results  # what remains to be said
    changes: list[Change]
    on_disk: Mapping[str, bytes | None]  # what the changes rest on, as it was read


def _applied(path: str, content: bytes | None, fixes: Sequence[Fix]) -> bytes:
    """A fix that overlaps an earlier one waits for the next round."""
    text = Text(path, "") if content is None else decode(path, content)
    if fixes[0].only_adds_lines:
        contents = {fix.content or "" for fix in fixes}
        return text.replaced(in_order(line for one in contents for line in one.split("\n")))
    if fixes[0].content is not None:
        return text.replaced(fixes[0].content)
    edits: list[Edit] = []
    reached = -1
    for fix in sorted(fixes, key=lambda fix: min(fix.edits)):
        if min(fix.edits).start > reached:
            edits += fix.edits
            reached = max(edit.end for edit in fix.edits)
    return text.edited(edits)


def _content(blob: Blob | None) -> bytes | None:
    return blob.read() if blob else None


def _unix(content: bytes | None) -> bytes | None:
    return content and content.replace(b"\r\n", b"\n")


def _by_rule(result: Checked) -> Counter[str]:
    return Counter(reported.diagnostic.rule for reported in result.found)


class _Fixer:
    """A fix is applied only if it was worked out from the very bytes that are held here.

    The first check may have read a file that has been saved again since, so its offsets say no
    more than which files to hold.
    """

    def __init__(self, checker: Checker, request: Request, excused: Counter[KnownProblem]) -> None:
        self._checker = checker
        self._request = request
        self._view = checker.snapshot.view
        self._excused = excused
        self._held: dict[str, bytes | None] = {}
        self._on_disk: dict[str, bytes | None] = {}
        self._changes: dict[str, Change] = {}
        self._harmed: set[str] = set()
        self._unfixed: Results = {}

    def _hold(self, path: str) -> None:
        if path not in self._held:
            self._held[path] = self._on_disk[path] = _content(self._view.tree.blob(path))
            if self._request.versions.staged and self._view.disk:
                self._on_disk[path] = _content(self._view.disk.on_disk(path))

    def _has_unstaged_changes(self, path: str) -> bool:
        # git may have changed the line ends on the way into the index.
        return _unix(self._on_disk.get(path)) != _unix(self._held.get(path))

    def _obstacle(self, fix: Fix) -> str | None:
        """Why a fix cannot be written, and what to do about that."""
        disk, involved = self._view.disk, [fix.path, *fix.inputs]
        if not self._request.dry_run and disk and disk.is_linked(fix.path):
            return "it is behind a symbolic link, so it was not rewritten"
        if not self._request.dry_run and disk and any(map(disk.is_skipped, involved)):
            return "not fixed, because it is outside the sparse checkout"
        if fix.path in self._harmed:
            return "not fixed, because that would cause another problem"
        if any(map(self._has_unstaged_changes, involved)):
            present = shlex.join(path for path in involved if self._on_disk.get(path) is not None)
            return (
                f"not fixed, because of unstaged changes; stage or stash {listed(involved)} "
                f"together (git add {present})"
            )
        return None

    def _wanted(self, reported: Found) -> Fix | None:
        fix = reported.fix
        if fix is None or self._checker.configs.excludes(fix.path):
            return None
        if fix.content is None:
            return fix if self._request.fixing is Fixing.ALL else None
        return None if self._request.versions.buffers else fix  # only piped text is given back

    def _due(self, results: Results) -> list[tuple[str, Fix]]:
        return [
            (owner, fix)
            for owner, result in results.items()
            for reported in baseline.news(result.found, self._excused)
            if (fix := self._wanted(reported)) and not self._obstacle(fix)
        ]

    def _apply(self, due: list[tuple[str, Fix]]) -> None:
        fixes: dict[str, list[Fix]] = {}
        owners: dict[str, set[str]] = {}
        for owner, fix in due:
            fixes.setdefault(fix.path, []).append(fix)
            owners.setdefault(fix.path, set()).add(owner)
        for path, own in fixes.items():
            earlier = self._changes.get(path)
            after = _applied(path, earlier.after if earlier else self._held[path], own)
            inputs = {name for fix in own for name in fix.inputs}
            if earlier:
                inputs.update(earlier.inputs)
                owners[path].update(earlier.owners)
            is_generated = own[0].content is not None
            self._changes[path] = Change(
                path, self._held[path], after, sorted(inputs), sorted(owners[path]), is_generated
            )

    def _recheck(self, owners: set[str]) -> Results:
        contents = self._held | {path: change.after for path, change in self._changes.items()}
        view = self._view._replace(tree=Overlay(self._view.tree, contents))
        return Batch(self._checker.of(view), workers=self._request.workers).results(sorted(owners))

    def _to_fixed_point(self) -> Results:
        self._changes.clear()
        fixed, latest = dict(self._unfixed), self._unfixed
        for _ in range(_MOST_ROUNDS):
            if not (due := self._due(latest)):
                break
            involved = {path for _, fix in due for path in (fix.path, *fix.inputs)}
            is_held = involved <= self._held.keys()
            if is_held:
                self._apply(due)
            for path in involved:
                self._hold(path)
            latest = self._recheck({owner for owner, _ in due})
            fixed |= latest
            if not self._changes:
                self._unfixed |= latest
        return fixed

    def _explained(self, reported: Found) -> Found:
        if (fix := self._wanted(reported)) and (obstacle := self._obstacle(fix)):
            message = f"{reported.diagnostic.message}; {obstacle}"
            return Found(dataclasses.replace(reported.diagnostic, message=message, help=""))
        return reported

    def run(self, results: Results) -> Fixed:
        self._unfixed = dict(results)
        fixed = self._to_fixed_point()
        self._harmed = {
            path
            for path in self._changes
            if path in results and _by_rule(fixed[path]) - _by_rule(self._unfixed[path])
        }
        if self._harmed:
            fixed = self._to_fixed_point()
        remaining = {
            path: result._replace(found=[self._explained(reported) for reported in result.found])
            for path, result in fixed.items()
        }
        changes = [self._changes[path] for path in sorted(self._changes)]
        return Fixed(remaining, changes, self._on_disk)


def fix(
    checker: Checker, request: Request, results: Results, excused: Counter[KnownProblem]
) -> Fixed:
    return _Fixer(checker, request, excused).run(results)

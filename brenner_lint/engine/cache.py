"""Results of earlier runs. One is used only if all that its rules asked has the same answer."""

import dataclasses
import json
import os
from collections import Counter
from collections.abc import Mapping
from typing import Any

from brenner_lint.engine.checker import Checked, Checker, Found
from brenner_lint.engine.store import Store, digest_of
from brenner_lint.repo.repo import ANSWERS
from brenner_lint.report import Diagnostic, FrameLine, Related
from brenner_lint.tally import Tally

_FIELDS = [field.name for field in dataclasses.fields(Diagnostic)]


def _frame(lines: list[Any]) -> tuple[FrameLine, ...]:
    return tuple(FrameLine(*line) for line in lines)


def _diagnostic(values: list[Any]) -> Diagnostic:
    fields = dict(zip(_FIELDS, values, strict=True))
    fields["_frame"] = _frame(fields["_frame"])
    fields["_details"] = tuple(fields["_details"])
    fields["_related"] = tuple(
        Related(label, path, line, column, _frame(frame))
        for label, path, line, column, frame in fields["_related"]
    )
    return Diagnostic(**fields)


def _tally(counts: dict[str, Any]) -> Tally:
    tally = Tally()
    for name, value in counts.items():
        setattr(tally, name, Counter(value) if isinstance(value, dict) else value)
    return tally


class Cache:
    def __init__(self, store: Store, checker: Checker) -> None:
        self.store = store
        self._checker = checker
        self._options = digest_of(checker.rules)
        self._answers: dict[tuple[str | None, str, str], str] = {}

    def _key(self, path: str) -> bytes:
        return self._options + os.fsencode(f"{path in self._checker.libraries:d}{path}")

    def get(self, path: str) -> Checked | None:
        snapshot, config = self._checker.snapshot, self._checker.configs.for_path(path)
        if (content := self.store.get(self._key(path), config.digest)) is None:
            return None
        asked, diagnostics, counts, notes, was_read, libraries = json.loads(content)
        for kind, argument, answer in asked:
            if (key := (config.path, kind, argument)) not in self._answers:
                self._answers[key] = ANSWERS[kind](snapshot, config, argument)
            if self._answers[key] != answer:
                return None
        found = [Found(_diagnostic(values)) for values in diagnostics]
        return Checked(found, _tally(counts), notes, was_read, libraries)

    def _entry(self, path: str, result: Checked) -> tuple[bytes, str, bytes]:
        asked = [(*question, answer) for question, answer in (result.asked or {}).items()]
        diagnostics = [
            [getattr(found.diagnostic, name) for name in _FIELDS] for found in result.found
        ]
        counts = {name: value for name, value in vars(result.tally).items() if value}
        content = json.dumps(
            [asked, diagnostics, counts, result.notes, result.was_read, result.libraries]
        )
        return self._key(path), self._checker.configs.for_path(path).digest, content.encode()

    def put(self, results: Mapping[str, Checked]) -> None:
        self.store.put(
            self._entry(path, result)
            for path, result in results.items()
            if result.asked is not None
        )

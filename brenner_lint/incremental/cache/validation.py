"""Asks again what rules once asked, to tell whether their results still hold."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence

from brenner_lint.incremental.cache.store import Store
from brenner_lint.repo.questions import QUESTIONS
from brenner_lint.repo.snapshot import Snapshot
from brenner_lint.settings import Config
from brenner_lint.sources.copy_index import ATTACHED
from brenner_lint.sources.identifiers import as_paths


class Answers:
    """For the files under one configuration.

    Finding a source's copies may take reading all of them. So those answers are kept in the store,
    and hold for as long as no copy's stamp changes.
    """

    def __init__(self, snapshot: Snapshot, config: Config, store: Store) -> None:
        self._snapshot = snapshot
        self._config = config
        self._store = store
        self._key = os.fsencode(f"copies {config.path}")
        self._known: dict[tuple[str, str], str] = {}
        self._stored_copies: dict[str, str] | None = None

    def _context(self) -> str | None:
        stamp = self._snapshot.copy_index(self._config).stamp
        return stamp and f"{self._config.digest} {stamp}"

    def _copies(self) -> dict[str, str]:
        if self._stored_copies is None:
            context = self._context()
            stored = self._store.get(self._key, context) if context else None
            self._stored_copies = json.loads(stored or "{}")
        return self._stored_copies

    def to(self, kind: str, argument: str) -> str:
        if (answer := self._known.get((kind, argument))) is None:
            if kind == "copies":
                answer = self._copies().get(argument)
            if answer is None:
                answer = QUESTIONS[kind].answer(self._snapshot, self._config, argument)
            self._known[kind, argument] = answer
        return answer

    def still_hold(self, asked: Iterable[Sequence[str]]) -> bool:
        """Each is a kind of question, its argument, and the answer that it had."""
        return all(self.to(kind, argument) == answer for kind, argument, answer in asked)

    def learn(self, asked: Mapping[tuple[str, str], str]) -> None:
        """What a check of this run was told."""
        self._known.update(asked)

    def to_store(self) -> list[tuple[bytes, str, bytes]]:
        """A source that may be a path is left out, since that lies outside the stamped folders."""
        asks_for_copies = any(kind == "copies" for kind, _ in self._known)
        stored = self._copies() if asks_for_copies else {}
        new = {
            source: answer
            for (kind, source), answer in self._known.items()
            if kind == "copies" and source not in stored
            if not as_paths(source.removeprefix(ATTACHED), "")
        }
        context = self._context() if new else None
        stored.update(new)
        return [(self._key, context, json.dumps(stored).encode())] if context else []

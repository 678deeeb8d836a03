"""Results of earlier runs. One is used only if all that its rules asked has the same answer."""

import json
import os
from collections.abc import Container, Mapping

from brenner_lint.checked import Checked
from brenner_lint.incremental.cache import serialize
from brenner_lint.incremental.cache.store import Store, digest_of
from brenner_lint.incremental.cache.validation import Answers
from brenner_lint.repo.snapshot import Snapshot


class Cache:
    def __init__(self, store: Store, snapshot: Snapshot, options: object) -> None:
        """`options` are whatever else a result depends on, such as the choice of rules."""
        self.store = store
        self.snapshot = snapshot
        self.options = digest_of(options)
        self.libraries: Container[str] = ()  # the files that are checked as such just now
        self.latest: dict[str, Checked] = {}  # of this run, whether they were stored or are new
        self._answers: dict[str | None, Answers] = {}

    def _key(self, path: str) -> bytes:
        return self.options + os.fsencode(f"{path in self.libraries:d}{path}")

    def answers_for(self, path: str) -> Answers:
        config = self.snapshot.config_for(path)
        if config.path not in self._answers:
            self._answers[config.path] = Answers(self.snapshot, config, self.store)
        return self._answers[config.path]

    def get(self, path: str) -> Checked | None:
        content = self.store.get(self._key(path), self.snapshot.config_for(path).digest)
        if content is None:
            return None
        asked, stored = json.loads(content)
        if not self.answers_for(path).still_hold(asked):
            return None
        answers = {(kind, argument): answer for kind, argument, answer in asked}
        self.latest[path] = serialize.load(stored)._replace(asked=answers)
        return self.latest[path]

    def _entry(self, path: str, result: Checked) -> tuple[bytes, str, bytes]:
        asked = [(*question, answer) for question, answer in (result.asked or {}).items()]
        content = json.dumps([asked, serialize.dump(result)])
        return self._key(path), self.snapshot.config_for(path).digest, content.encode()

    def put(self, results: Mapping[str, Checked]) -> None:
        self.latest.update(results)
        entries = []
        for path, result in results.items():
            if result.asked is not None:
                self.answers_for(path).learn(result.asked)
                entries.append(self._entry(path, result))
        entries += [entry for answers in self._answers.values() for entry in answers.to_store()]
        self.store.put(entries)

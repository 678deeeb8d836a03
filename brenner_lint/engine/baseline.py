"""Known problems, which are counted but not shown."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from brenner_lint.errors import ConfigError
from brenner_lint.report import Diagnostic
from brenner_lint.schema.validation import built_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable, where

VERSION = 1


class KnownProblem(NamedTuple):
    path: str
    rule: str
    fingerprint: str

    @classmethod
    def of(cls, diagnostic: Diagnostic) -> "KnownProblem":
        return cls(diagnostic._path_from_root, diagnostic.rule, diagnostic._fingerprint)


def read(file: File) -> Counter[KnownProblem]:
    advice = "restore it from git, or write it again with --write-baseline"
    try:
        root = file.json
    except Unreadable as error:
        raise ConfigError(
            f"{where(error.place)}: the baseline is damaged ({error.message}); {advice}"
        ) from None
    if (root["version"].number or 0) > VERSION:
        raise ConfigError(f"{file.path} was written by a later brenner-lint; upgrade to read it")
    for violation in built_in("baseline").violations(root):
        place = where(violation.span)
        raise ConfigError(f"{place}: the baseline is damaged ({violation.message}); {advice}")
    return Counter(
        KnownProblem(entry["path"], entry["rule"], entry["fingerprint"])
        for entry in root.value["problems"]
    )


def dump(entries: Iterable[KnownProblem]) -> bytes:
    """Sorted, an entry to a line and no totals, so that git merges two branches' changes."""
    lines = ",\n".join(f"    {json.dumps(entry._asdict())}" for entry in sorted(entries))
    body = f"[\n{lines}\n  ]" if lines else "[]"
    return f'{{\n  "version": {VERSION},\n  "problems": {body}\n}}\n'.encode()

"""Problems that are not news: those in a baseline, and those that a merge inherits."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint import writer
from brenner_lint.checked import Checked, Found
from brenner_lint.engine.checker import Checker
from brenner_lint.engine.configuration import Configs
from brenner_lint.engine.project import Project
from brenner_lint.errors import ConfigError
from brenner_lint.repo.snapshot import View, named_file
from brenner_lint.schema.validation import built_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable, where
from brenner_lint.trees.base import MemoryBlob

if TYPE_CHECKING:
    from brenner_lint.report import Diagnostic

VERSION = 1


class KnownProblem(NamedTuple):
    path: str
    rule: str
    fingerprint: str

    @classmethod
    def of(cls, diagnostic: "Diagnostic") -> "KnownProblem":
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


def entries_of(results: Iterable[Checked | None]) -> Counter[KnownProblem]:
    return Counter(
        KnownProblem.of(reported.diagnostic)
        for result in results
        if result
        for reported in result.found
    )


def read_baselines(view: View, names: Iterable[str]) -> Counter[KnownProblem]:
    entries: Counter[KnownProblem] = Counter()
    for name in sorted(names):
        if (file := named_file(view, name)) is None:
            raise ConfigError(f"the baseline {name} does not exist; write it with --write-baseline")
        entries |= read(file)
    return entries


def configured_baselines(configs: Configs, selected: Iterable[str]) -> set[str]:
    return {name for path in selected if (name := configs.for_path(path).baseline)}


def inherited(
    checker: Checker, sides: Iterable[View], results: Mapping[str, Checked]
) -> Counter[KnownProblem]:
    """The problems that the sides of a merge already had, in the files that have any now."""
    faulty = [path for path, result in results.items() if result.found]
    entries: Counter[KnownProblem] = Counter()
    for view in sides:
        entries |= entries_of(map(checker.of(view).check, faulty))
    return entries


def news(every: Iterable[Found], known: Counter[KnownProblem]) -> list[Found]:
    """Each entry excuses one problem, so a second of the same kind is still shown."""
    seen: Counter[KnownProblem] = Counter()
    shown = []
    for reported in every:
        seen[entry := KnownProblem.of(reported.diagnostic)] += 1
        if seen[entry] > known[entry]:
            shown.append(reported)
    return shown


def mended(
    entries: Counter[KnownProblem],
    results: Mapping[str, Checked],
    checker: Checker,
    covers: Callable[[str], bool],
) -> Counter[KnownProblem]:
    """The entries whose problem this run would have found, were it still there."""
    return Counter(
        entry
        for entry in (entries - entries_of(results.values())).elements()
        if covers(entry.path)
        and (entry.path not in results or results[entry.path].was_read)
        and checker.severities(entry.path).is_enabled(entry.rule)
    )


def write_baseline(
    location: str, results: Mapping[str, Checked], project: Project, covers: Callable[[str], bool]
) -> Counter[KnownProblem]:
    """Entries for what this run did not look at are kept."""
    with project.workspace.writer() as locked:
        before = writer.read(location)
        try:
            old = read(File(location, MemoryBlob(before or b"")))
        except ConfigError:
            old = Counter()
        kept = old - mended(old, results, project.checker, covers)
        entries = kept | entries_of(results.values())
        locked.write([writer.Write(location, before, dump(entries.elements()))])
    return entries

"""Sets aside problems that are not news: those in a baseline, and those that a merge inherits."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from brenner_lint.engine import baseline
from brenner_lint.engine.baseline import Entry
from brenner_lint.engine.checker import Checked, Checker, Found
from brenner_lint.engine.configuration import Configs
from brenner_lint.errors import ConfigError
from brenner_lint.repo.snapshot import View, named_file

_READING_RULES = (
    "file/encoding",
    "file/syntax",
    "file/merge-conflict",
    "file/limit",
    "file/lfs-pointer",
)


def entries_of(results: Iterable[Checked | None]) -> Counter[Entry]:
    return Counter(Entry.of(it.diagnostic) for result in results if result for it in result.found)


def read_baselines(view: View, names: Iterable[str]) -> Counter[Entry]:
    entries: Counter[Entry] = Counter()
    for name in sorted(names):
        if (file := named_file(view, name)) is None:
            raise ConfigError(f"the baseline {name} does not exist; write it with --write-baseline")
        entries |= baseline.read(file)
    return entries


def configured_baselines(configs: Configs, selected: Iterable[str]) -> set[str]:
    return {name for path in selected if (name := configs.for_path(path).baseline)}


def inherited(
    checker: Checker, sides: Iterable[View], results: Mapping[str, Checked]
) -> Counter[Entry]:
    """The problems that the sides of a merge already had, in the files that have any now."""
    faulty = [path for path, result in results.items() if result.found]
    entries: Counter[Entry] = Counter()
    for view in sides:
        earlier = Checker(view, checker.configs, checker.request._replace(cache=False))
        entries |= entries_of(map(earlier.check, faulty))
    return entries


def news(found: Iterable[Found], known: Counter[Entry]) -> list[Found]:
    """Each entry excuses one problem, so a second of the same kind is still shown."""
    seen: Counter[Entry] = Counter()
    shown = []
    for it in found:
        seen[entry := Entry.of(it.diagnostic)] += 1
        if seen[entry] > known[entry]:
            shown.append(it)
    return shown


def looked_for(
    checker: Checker, covers: Callable[[str], bool], now: Counter[Entry]
) -> Callable[[Entry], bool]:
    """Whether this run would have found an entry's problem, were it still there."""
    unread = {entry.path for entry in now if entry.rule in _READING_RULES}
    return lambda entry: (
        covers(entry.path)
        and entry.path not in unread
        and checker.severities(entry.path).is_enabled(entry.rule)
    )

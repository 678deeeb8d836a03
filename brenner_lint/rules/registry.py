"""Declaring rules, and finding them by name."""

import importlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from brenner_lint.formats.registry import FORMATS
from brenner_lint.phrases import did_you_mean, quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.tally import Tally

READING_FAMILY = "file"  # its rules judge how reading a file went, whatever the format
FAMILIES = (READING_FAMILY, *sorted({name for format in FORMATS for name in format.families}))

Check = TypeVar("Check", bound=Callable[[Any, Any], Iterator[Problem]])
Count = TypeVar("Count", bound=Callable[[Any, Any], Tally])


class Rule(NamedTuple):
    name: str
    severity: Severity
    advice: str  # the help under a problem that brings none of its own
    check: Callable[[Any, Any], Iterator[Problem]]
    reads: Any  # the document type, or a union of them
    has_fix: bool
    needs_history: bool
    runs_last: bool  # after the suppressions, which it judges

    @property
    def family(self) -> str:
        return self.name.partition("/")[0]

    @property
    def documentation(self) -> str:
        import inspect

        return inspect.cleandoc(self.check.__doc__ or "")

    @property
    def summary(self) -> str:
        return " ".join(self.documentation.partition("\n\n")[0].split())


class Counting(NamedTuple):
    """Counts something for the summary."""

    tally: Callable[[Any, Any], Tally]
    reads: Any


_RULES: dict[str, list[Rule]] = {family: [] for family in FAMILIES}
COUNTERS: dict[str, Counting] = {}


def _document_type(function: Callable[..., object]) -> Any:
    return next(iter(function.__annotations__.values()))


def rule(
    name: str,
    severity: Severity,
    advice: str,
    *,
    fix: bool = False,
    history: bool = False,
    last: bool = False,
) -> Callable[[Check], Check]:
    """Declare a rule. It runs on each document of its first parameter's type.

    Its docstring is its documentation, and the tests run the example in it.
    """

    def declare(check: Check) -> Check:
        declared = Rule(name, severity, advice, check, _document_type(check), fix, history, last)
        _RULES[declared.family].append(declared)
        return check

    return declare


def counter(family: str) -> Callable[[Count], Count]:
    def declare(count: Count) -> Count:
        COUNTERS[family] = Counting(count, _document_type(count))
        return count

    return declare


def rules_of(family: str) -> list[Rule]:
    importlib.import_module(f"brenner_lint.rules.{family}")
    return _RULES[family]


def all_rules() -> list[Rule]:
    by_family = (sorted(rules_of(family), key=lambda rule: rule.name) for family in FAMILIES)
    return [rule for rules in by_family for rule in rules]


def named(name: str) -> list[Rule]:
    """The rule with this name, or the rules of this family."""
    family = name.partition("/")[0]
    rules = rules_of(family) if family in FAMILIES else []
    return [rule for rule in rules if name in (family, rule.name)]


def unknown(name: str) -> str | None:
    """What to say if a name is neither a rule nor a family."""
    if name in FAMILIES or named(name):
        return None
    names: Iterable[str] = [*FAMILIES, *(rule.name for rule in all_rules())]
    hint = did_you_mean(name, names, 0.55) or "; `brenner-lint rule` lists them"
    return f"unknown rule {quoted(name)}{hint}"

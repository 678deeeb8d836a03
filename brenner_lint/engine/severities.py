"""Which rules run on a file, and how much each one matters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from brenner_lint.problem import Severity
from brenner_lint.rules import registry
from brenner_lint.rules.registry import Rule


class RuleChoice(NamedTuple):
    config: str | None = None  # one configuration for every file
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    only: tuple[str, ...] = ()  # formats
    documents: tuple[str, ...] = ()  # paths to check as documents, whatever they hold


class Severities:
    """`layers` are the `rules` setting, then each override that fits the file."""

    def __init__(self, layers: Sequence[Mapping[str, str]], choice: RuleChoice) -> None:
        self._layers = layers
        self._select = choice.select
        self._ignore = choice.ignore
        self._by_family: dict[str, dict[str, tuple[Rule, Severity]]] = {}
        self._by_kind: dict[tuple[str, type], list[tuple[Rule, Severity]]] = {}

    def _is_selected(self, rule: Rule) -> bool:
        """A rule's own name counts for more than its family's."""
        for name in (rule.name, rule.family):
            if name in self._ignore or name in self._select:
                return name not in self._ignore
        return not self._select or rule.family == registry.READING_FAMILY

    def _of(self, rule: Rule) -> Severity:
        severity = rule.severity
        if severity is Severity.OFF and rule.name in self._select:
            severity = Severity.WARNING
        for layer in self._layers:
            # Softening a family must not switch on those of its rules that are off by default.
            if rule.family in layer and {rule.severity, severity} != {Severity.OFF}:
                severity = Severity(layer[rule.family])
            severity = Severity(layer.get(rule.name, severity))
        return severity if self._is_selected(rule) else Severity.OFF

    def enabled_in(self, family: str) -> dict[str, tuple[Rule, Severity]]:
        if family not in self._by_family:
            self._by_family[family] = {
                rule.name: (rule, severity)
                for rule in registry.rules_of(family)
                if (severity := self._of(rule)) is not Severity.OFF
            }
        return self._by_family[family]

    def reading(self, family: str, kind: type) -> list[tuple[Rule, Severity]]:
        """The enabled rules of a family that run on one type of document."""
        if (family, kind) not in self._by_kind:
            enabled = self.enabled_in(family).values()
            self._by_kind[family, kind] = [
                (rule, severity) for rule, severity in enabled if issubclass(kind, rule.reads)
            ]
        return self._by_kind[family, kind]

    def is_enabled(self, name: str) -> bool:
        family = name.partition("/")[0]
        return family in registry.FAMILIES and name in self.enabled_in(family)

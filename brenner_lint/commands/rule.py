"""`brenner-lint rule`."""

import click

from brenner_lint.commands import terminal
from brenner_lint.errors import UsageError
from brenner_lint.output import rule_docs
from brenner_lint.rules import registry


def _complete(_: click.Context, __: click.Parameter, start: str) -> list[str]:
    return [rule.name for rule in registry.all_rules() if rule.name.startswith(start)]


@click.command()
@click.argument("name", required=False, shell_complete=_complete)
def rule(name: str | None) -> None:
    """Explain a rule, or list all rules or those of a family."""
    if name and (complaint := registry.unknown(name)):
        raise UsageError(complaint)
    rules = registry.named(name) if name else registry.all_rules()
    terminal.write(rule_docs.entry(rules[0]) if name == rules[0].name else rule_docs.listing(rules))

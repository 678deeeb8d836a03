"""The rules' documentation, for `brenner-lint rule` and docs/rules.md."""

from itertools import groupby

from brenner_lint.rules.registry import Rule, all_rules

_INTRODUCTION = """\
# Rules

<!-- Generated from the rules' docstrings by `make docs`. -->

`brenner-lint rule NAME` prints any entry below. Each example is a change to
[`fixtures/valid`](../fixtures/valid) that makes the rule fire, and the tests run it. A `#` line
names the file. In a table, `+column = value` sets the first row and `-column` drops a column.
"""


def traits(rule: Rule) -> str:
    traits = ["off by default" if rule.severity == "off" else str(rule.severity)]
    if rule.has_fix:
        traits.append("has a fix")
    if rule.needs_history:
        traits.append("compares with the base commit")
    return ", ".join(traits)


def entry(rule: Rule) -> str:
    advice = rule.advice if "`" in rule.advice else rule.advice.replace("*", "\\*")
    return (
        f"### {rule.name}\n\n*{traits(rule).capitalize()}.*\n\n{rule.documentation}\n\n{advice}\n"
    )


def listing(rules: list[Rule]) -> str:
    width = max(len(rule.name) for rule in rules)
    return "".join(f"{rule.name:{width}}  {rule.severity:7}  {rule.summary}\n" for rule in rules)


def manual() -> str:
    parts = [_INTRODUCTION]
    for family, rules in groupby(all_rules(), lambda rule: rule.family):
        parts += [f"## {family}\n", *map(entry, rules)]
    return "\n".join(parts)

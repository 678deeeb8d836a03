"""What scripts and hook configurations can rely on. Run this to print it for a release."""

import dataclasses
import json
import subprocess
import sys
from pathlib import Path

import click
from ruamel.yaml import YAML

import brenner_lint
from brenner_lint.commands.cli import cli
from brenner_lint.rules.registry import all_rules
from brenner_lint.schema.validation import built_in


def command_line(command, prefix):
    yield prefix
    for parameter in command.params:
        for flag in (*parameter.opts, *parameter.secondary_opts):
            if isinstance(parameter, click.Option):
                yield f"{prefix} {flag}"
                yield from (
                    f"{prefix} {flag} {word}" for word in getattr(parameter.type, "choices", ())
                )
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from command_line(command.get_command(None, name), f"{prefix} {name}")


def keys(value, prefix):
    """An object whose keys are data, such as ids, is not looked into."""
    for inner in value if isinstance(value, list) else ():
        yield from keys(inner, prefix)
    for key, inner in value.items() if isinstance(value, dict) else ():
        if key.islower():
            yield f"{prefix}.{key}"
            yield from keys(inner, f"{prefix}.{key}")


def printed(folder, *arguments):
    command = [sys.executable, "-P", "-m", "brenner_lint", *arguments]
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)


def interface(checkout):
    valid, broken = checkout / "fixtures/valid", checkout / "fixtures/broken"
    yaml = YAML(typ="safe")
    public = [getattr(brenner_lint, name) for name in brenner_lint.__all__]
    found = [
        *command_line(cli, "command"),
        *(f"rule {rule.name}" for rule in all_rules()),
        *(f"setting {name}" for name in built_in("config").contents["properties"]),
        *(f"hook {hook['id']}" for hook in yaml.load(checkout / ".pre-commit-hooks.yaml")),
        *(f"action input {name}" for name in yaml.load(checkout / "action.yml")["inputs"]),
        *keys(printed(broken, "check", "--no-cache", "--output-format=json"), "json check"),
        *keys(printed(valid, "audit", "--format=json"), "json audit"),
        *(f"python {name}" for name in brenner_lint.__all__),
        *(
            f"python {kind.__name__}.{field.name}"
            for kind in filter(dataclasses.is_dataclass, public)
            for field in dataclasses.fields(kind)
            if not field.name.startswith("_")
        ),
    ]
    return sorted(set(found))


if __name__ == "__main__":
    print("\n".join(interface(Path.cwd())))

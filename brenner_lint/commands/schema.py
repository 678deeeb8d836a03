"""`brenner-lint schema`."""

import os

import click

from brenner_lint import resources
from brenner_lint.commands import terminal
from brenner_lint.errors import UsageError
from brenner_lint.phrases import did_you_mean, quoted
from brenner_lint.schema.validation import built_in

_ALIASES = {"pack": "evidence-pack", "manifest": "run-manifest"}


def _names() -> dict[str, str]:
    """Each schema's short name, with its path under `jsonschema/`."""
    return {
        name.removesuffix(".json"): folder + name.removesuffix(".json")
        for folder in ("", "tables/")
        for name in sorted(os.listdir(resources.location("jsonschema", folder)))
        if name.endswith(".json")
    }


@click.command()
@click.argument("name", required=False)
def schema(name: str | None) -> None:
    """Print a built-in JSON Schema, or list them. A table's is a start for one of your own."""
    names = _names()
    if name is None:
        width = max(map(len, names))
        for title, is_table in (("Files", False), ("Molecule tables", True)):
            terminal.say(f"{title}:", err=True)  # so that a script still reads one schema to a line
            for short, path in names.items():
                if path.startswith("tables/") == is_table:
                    terminal.say(f"{short:{width}}  {built_in(path).contents['description']}")
        return
    short = _ALIASES.get(name, name.removeprefix("tables/").removesuffix(".json"))
    if short not in names:
        hint = did_you_mean(short, names, 0.5) or "; `brenner-lint schema` lists them"
        raise UsageError(f"unknown schema {quoted(name)}{hint}")
    terminal.write(resources.read("jsonschema", f"{names[short]}.json"))

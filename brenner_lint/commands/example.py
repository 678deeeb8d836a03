"""`brenner-lint example`."""

from pathlib import Path

import click

from brenner_lint.commands import terminal

# Each with its file here, and the path at which it is recognised.
EXAMPLES = {
    "artifact": ("artifact.txt", "artifacts/starter/artifact.md"),
    "finding": ("finding.txt", "findings.md"),
    "case": ("case.txt", "cases/UHOVQNZJYSORNB-UHFFFAOYSA-N.json"),
    "config": ("config.txt", ".brenner-lint.yaml"),
}


@click.command()
@click.argument("name", type=click.Choice([*EXAMPLES, "configuration"]))
def example(name: str) -> None:
    """Print a small valid file to start from."""
    file, usual_path = EXAMPLES.get(name, EXAMPLES["config"])
    terminal.write((Path(__file__).parents[1] / "examples" / file).read_text("utf-8"))
    terminal.say(f"Save it as, for example, {usual_path}.", err=True)

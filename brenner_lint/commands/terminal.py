"""Writing to the terminal."""

import os

from brenner_lint.output.plain import safe


def colour() -> bool | None:
    """None leaves it to click, which colours only a terminal."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return True if os.environ.get("FORCE_COLOR") else None


def write(text: str, *, err: bool = False) -> None:
    """Text that is already safe, with its own line ends."""
    import click  # a hook that has nothing to say never loads it

    click.echo(text, nl=False, err=err, color=colour())


def say(line: str, *, err: bool = False) -> None:
    write(safe(line) + "\n", err=err)


def complain(message: str) -> None:
    import click

    for line in message.split("\n"):
        write(f"{click.style('error', 'red', bold=True)}: {safe(line)}\n", err=True)

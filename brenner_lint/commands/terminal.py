"""Writing to the terminal."""

import os
import re
import sys
from typing import TextIO

from brenner_lint.output.plain import safe, style


def _has_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return bool(os.environ.get("FORCE_COLOR")) or stream.isatty()


def write(text: str, *, err: bool = False) -> None:
    """Text that is already safe, with its own line ends."""
    stream = sys.stderr if err else sys.stdout
    if sys.platform == "win32":  # click knows how to colour its consoles
        import click

        click.echo(text, nl=False, err=err, color=_has_colour(stream))
    else:
        stream.write(text if _has_colour(stream) else re.sub(r"\x1b\[[0-9]+m", "", text))
        stream.flush()


def say(line: str, *, err: bool = False) -> None:
    write(safe(line) + "\n", err=err)


def complain(message: str) -> None:
    for line in message.split("\n"):
        write(f"{style('error', 'red', bold=True)}: {safe(line)}\n", err=True)

"""`brenner-lint sources`."""

import click

from brenner_lint.authoring import copies
from brenner_lint.commands.terminal import say
from brenner_lint.engine.workspace import current
from brenner_lint.phrases import count


@click.group()
def sources() -> None:
    """Manage the local copies that quotations are checked against."""


@sources.command()
@click.argument("identifier", metavar="ID")
@click.argument("file", type=click.Path(dir_okay=False))
@click.option("--force", is_flag=True, help="Replace a different copy of the same source.")
def add(identifier: str, file: str, force: bool) -> None:
    """File FILE as the copy of the source ID, and keep it out of git."""
    path, warning = copies.add_copy(current(), identifier, file, replace=force)
    say(path)
    if warning:
        say(f"warning: {warning}", err=True)


@sources.command("list")
def list_sources() -> None:
    """Show each cited source and its copy, those without one first."""
    cited = copies.cited_sources(current())
    for source, quotations, paths, unreadable in cited:
        state = "unreadable" if unreadable else "held" if paths else "missing"
        details = [count(quotations, "quotation"), *paths, *filter(None, [unreadable])]
        say(f"{state:10}  {source}  ({'; '.join(details)})")
    lacking = sum(not it.copies or bool(it.unreadable) for it in cited)
    say(f"{count(len(cited), 'source')} cited, {lacking:,} without a usable copy.")

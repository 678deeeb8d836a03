"""`brenner-lint sources`."""

import sys
from contextlib import closing

import click

from brenner_lint.commands import terminal
from brenner_lint.commands.terminal import say
from brenner_lint.engine.workspace import current
from brenner_lint.output.plain import as_json
from brenner_lint.output.progress import ProgressBar
from brenner_lint.phrases import count


@click.group()
def sources() -> None:
    """Look sources up, and manage the copies that quotations are checked against."""


@sources.command()
@click.argument("identifier", metavar="ID")
@click.argument("file", type=click.Path(dir_okay=False))
@click.option(
    "--force", is_flag=True, help="Replace another copy, or overrule the file's front matter."
)
def add(identifier: str, file: str, force: bool) -> None:
    """File FILE as the copy of the source ID, and keep it out of git."""
    from brenner_lint.authoring import copies

    path, warning = copies.add_copy(current(), identifier, file, replace=force)
    say(path)
    if warning:
        say(f"warning: {warning}", err=True)


@sources.command("list")
def list_sources() -> None:
    """Show each cited source and its copy, those without one first."""
    from brenner_lint.authoring import copies

    cited = copies.cited_sources(current())
    for source, quotations, paths, unreadable in cited:
        state = "unreadable" if unreadable else "held" if paths else "missing"
        details = [count(quotations, "quotation"), *paths, *filter(None, [unreadable])]
        say(f"{state:10}  {source}  ({'; '.join(details)})")
    lacking = sum(not listing.copies or bool(listing.unreadable) for listing in cited)
    say(f"{count(len(cited), 'source')} cited, {lacking:,} without a usable copy.")


@sources.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "--refresh", is_flag=True, help="Ask again about everything, to learn of retractions."
)
@click.option("--no-copies", is_flag=True, help="Only look up, and download no text.")
@click.option("--check", is_flag=True, help="Ask again, write no lock, and fail if it differs.")
def fetch(paths: tuple[str, ...], refresh: bool, no_copies: bool, check: bool) -> None:
    """Look up each cited identifier, write sources.lock, and file the open copies.

    This is the only command that uses the network.
    """
    from brenner_lint.authoring import fetching

    options = fetching.Options(refresh, not no_copies, check)
    with closing(ProgressBar(sys.stderr, "Fetching")) as progress:
        outcome = fetching.fetch(current(), paths, options, progress)
    for note in outcome.notes:
        say(f"note: {note}")
    for label, names in (
        ("no open copy", outcome.without_copy),
        ("not found", outcome.not_found),
        ("retracted", outcome.retracted),
        ("unreachable", [f"{name}: {why}" for name, why in outcome.unreachable.items()]),
        ("lock differs", [f"{name}: {how}" for name, how in outcome.differing.items()]),
    ):
        for name in names:
            say(f"{label:12}  {name}")
    say(
        f"Sources: {len(outcome.found):,} found, {len(outcome.not_found):,} not found, "
        f"{len(outcome.retracted):,} retracted, {len(outcome.unreachable):,} unreachable, "
        f"{outcome.already_locked:,} already locked."
    )
    if not no_copies:
        say(f"Copies filed: {outcome.whole_copies:,} whole, {outcome.partial_copies:,} partial.")
    if outcome.differing:
        say("Run `brenner-lint sources fetch --refresh`, and commit sources.lock.")
    if outcome.unreachable or outcome.differing:
        sys.exit(1)


@sources.command("search")
@click.argument("query")
@click.option("--source", metavar="ID", help="Search only the copies of this source.")
@click.option("--limit", type=click.IntRange(1, 1000), default=10, show_default=True)
@click.option("--json", "is_json", is_flag=True, help="Print the passages as a JSON list.")
def search_sources(query: str, source: str | None, limit: int, is_json: bool) -> None:
    """Find the passages of the copies that best match any of these words. Each can be quoted."""
    from brenner_lint.engine.project import Project
    from brenner_lint.search.query import search

    workspace = current()
    repo = (project := Project(workspace)).repo_here()
    if source:
        from brenner_lint.authoring.describing import name_with_copy

        source = name_with_copy(source, project)
    hits = search(workspace, repo, query, source, limit)
    if is_json:
        terminal.write(as_json([hit._asdict() for hit in hits]))
        return
    for hit in hits:
        place = f", page {hit.page}" if hit.page else f":{hit.line}" if hit.line else ""
        say(f"{hit.source}  ({hit.path}{place})")
        say(f"    {hit.text}")
    if not hits:
        say("No passage matches." if repo.has_copies else "There are no copies to search.")

"""`brenner-lint sources`."""

import shlex
import sys
from contextlib import closing
from typing import TYPE_CHECKING

import click

from brenner_lint.commands import terminal
from brenner_lint.commands.terminal import say
from brenner_lint.engine.workspace import current
from brenner_lint.output.plain import as_json
from brenner_lint.output.progress import Countdown
from brenner_lint.phrases import count, shortened
from brenner_lint.sources.identifiers import canonical

if TYPE_CHECKING:
    from brenner_lint.authoring.fetching import FetchOutcome, Options


@click.group()
def sources() -> None:
    """Look references up, and get copies of the works that they name."""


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


# A file that is named is read as a document anyway.
_as_document = click.option(
    "--as", type=click.Choice(["document"]), expose_value=False, help="Accepted, and not needed."
)


@sources.command("list")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--json", "is_json", is_flag=True, help="Print the sources as a JSON list.")
@_as_document
def list_sources(paths: tuple[str, ...], is_json: bool) -> None:
    """Show each cited source, those with most quotations and no copy first."""
    from brenner_lint.authoring.listing import listings

    cited = listings(paths, notes := list[str]())
    for note in notes:
        say(f"note: {note}", err=is_json)
    if is_json:
        terminal.write(as_json(list(map(vars, cited))))
        return
    for one in cited:
        state = "unreadable" if one.unreadable else "held" if one.copy else "missing"
        details = [count(one.quotations, "quotation"), *one.copies, one.unreadable]
        about = "; ".join(filter(None, [*details, one.lookup.replace("-", " ")]))
        is_identifier = canonical(one.name) in one.identifiers
        names = [one.name, *([] if is_identifier else one.identifiers[:1] or [shortened(one.text)])]
        say(f"{state:10}  {'  '.join(names)}  ({about})")
    lacking = sum(not one.copy for one in cited)
    say(f"{count(len(cited), 'source')} cited, {lacking:,} without a usable copy.")


def _next_step(outcome: "FetchOutcome", is_check: bool) -> str | None:
    if outcome.differing:
        return "Run `brenner-lint sources fetch --refresh`, and commit sources.lock."
    if outcome.was_stopped or outcome.unreachable:
        return "What was learnt is kept. Run this again, and it goes on from there."
    if outcome.outside_git and not is_check:
        return "Run `brenner-lint check` on the same files from here, to see what needs a look."
    if outcome.lines and not is_check:
        return "Commit sources.lock, and run `brenner-lint check` to see what needs a look."
    return None


def _show(outcome: "FetchOutcome", options: "Options") -> None:
    for note in dict.fromkeys(outcome.notes):
        say(f"note: {note}")
    not_found = outcome.labels(lambda line: not line.is_found)
    for label, names in (
        ("no open copy", outcome.without_copy),
        ("not found", not_found),
        ("retracted", outcome.retracted),
        ("unreachable", [f"{name}: {why}" for name, why in outcome.unreachable.items()]),
        ("lock differs", [f"{name}: {how}" for name, how in outcome.differing.items()]),
    ):
        for name in sorted(names):
            say(f"{label:12}  {name}")
    say(
        f"Sources: {len(outcome.lines) - len(not_found):,} found, {len(not_found):,} not found, "
        f"{len(outcome.retracted):,} retracted, {len(outcome.unreachable):,} unreachable, "
        f"{outcome.already_locked:,} already locked."
    )
    if options.copies:
        say(f"Copies filed: {outcome.whole_copies:,} whole, {outcome.partial_copies:,} partial.")
    for place in outcome.outside_git:
        say(place)
    if advice := _next_step(outcome, options.check):
        say(advice)


@sources.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "--refresh", is_flag=True, help="Ask again about everything, to learn of retractions."
)
@click.option("--no-copies", is_flag=True, help="Only look up, and download no text.")
@click.option("--no-search", is_flag=True, help="Send no title, only identifiers.")
@click.option("--check", is_flag=True, help="Ask again, write no lock, and fail if it differs.")
@_as_document
def fetch(
    paths: tuple[str, ...], refresh: bool, no_copies: bool, no_search: bool, check: bool
) -> None:
    """Look up each cited work, write sources.lock, and file the open copies.

    This is the only command that uses the network. A reference without an identifier is searched
    for by its title.
    """
    from brenner_lint.authoring import fetching

    options = fetching.Options(refresh, not no_copies, check, not no_search)
    with closing(Countdown(sys.stderr, "Fetching")) as progress:
        outcome = fetching.fetch(paths, options, progress)
    _show(outcome, options)
    if outcome.was_stopped:
        raise KeyboardInterrupt
    if outcome.unreachable or outcome.differing:
        sys.exit(1)


@sources.command()
def record() -> None:
    """Start quotations.lock, or rewrite it without the lines that nothing uses.

    It has a line for each quotation that was verified against a copy, for those who have none.
    """
    from brenner_lint.authoring import recording

    workspace, notes = current(), list[str]()
    for path, done in recording.record(workspace, notes).items():
        say(
            f"{workspace.shown(path)}: {len(done.used):,} recorded, {done.added:,} added, "
            f"{done.dropped:,} dropped, {done.unchecked:,} unchecked."
        )
        if not done.is_sure:
            notes.append("no line was dropped, since a file or a citation cannot be read")
    for note in dict.fromkeys(notes):
        say(f"note: {note}")


@sources.command()
def mend() -> None:
    """End a merge conflict in sources.lock, quotations.lock or reviews.jsonl, losing no line."""
    from brenner_lint.authoring import stored_lines
    from brenner_lint.engine.project import Project

    workspace = current()
    mended = list(stored_lines.mend(workspace, Project(workspace).repo_here().config))
    names = shlex.join(map(workspace.shown, mended))
    say(f"Kept the lines of both sides. Now run: git add {names}" if mended else "No conflict.")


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

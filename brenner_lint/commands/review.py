"""`brenner-lint review`."""

import contextlib
import sys

import click

from brenner_lint.commands import terminal
from brenner_lint.commands.terminal import say
from brenner_lint.engine.workspace import current
from brenner_lint.errors import UsageError
from brenner_lint.output.plain import as_json
from brenner_lint.phrases import count, shortened
from brenner_lint.reviewing import desk
from brenner_lint.sources.reviews import VERDICTS

_LISTED = 10
_SHOWN_PASSAGES = 2


class _OrSitting(click.Group):
    """Whatever names no command is for the one that reads on a terminal."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_one = args and args[0] in (*self.commands, "-h", "--help")
        return super().parse_args(
            ctx, args if names_one or ctx.resilient_parsing else ["read", *args]
        )


@click.group(cls=_OrSitting)
def review() -> None:
    """Read claims beside their sources, and keep the verdicts. With no command, `read`."""


@review.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--by", metavar="NAME", help="Your name. The default is git's user.name.")
def read(paths: tuple[str, ...], by: str | None) -> None:
    """On a terminal, show one claim after another, and take each verdict by a key."""
    from brenner_lint.reviewing.sitting import Sitting

    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("this needs a terminal; use `review list` and `review add`")
    git, notes = current().git, list[str]()
    if not (by := by or (git and git.ask("config", "user.name", no=1)) or None):
        raise UsageError("give your name with --by, or set git's user.name")
    sitting = Sitting(tasks := desk.waiting(paths, notes), by, terminal.write)
    with contextlib.suppress(KeyboardInterrupt, EOFError, click.Abort):  # each verdict is saved
        sitting.run()
    for note in notes:
        say(f"note: {note}")
    left = len(tasks) - len(sitting.given)
    advice = " Commit reviews.jsonl." if sitting.given else ""
    say(f"{count(len(sitting.given), 'review')} saved, {left:,} left.{advice}")


@review.command("list")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--limit", type=click.IntRange(0), help=f"The default is {_LISTED}, or all as JSON.")
@click.option("--json", "is_json", is_flag=True, help="Print a JSON list, with every passage.")
@click.option("--as", type=click.Choice(["document"]), expose_value=False, hidden=True)
def list_claims(paths: tuple[str, ...], limit: int | None, is_json: bool) -> None:
    """Show the claims that have a source at hand and no review, the most doubtful first."""
    tasks = desk.waiting(paths, notes := list[str]())
    for note in notes:
        say(f"note: {note}", err=is_json)
    if is_json:
        terminal.write(as_json([task.as_json() for task in tasks[:limit]]))
        return
    for task in (shown := tasks[: _LISTED if limit is None else limit]):
        say(f"{task.pair.id}  {task.place}  {task.pair.source.name}")
        say(f"  {task.pair.text}")
        for passage in task.passages[:_SHOWN_PASSAGES]:
            page = f"(page {passage.page}) " if passage.page else ""
            say(f"    > {page}{shortened(passage.text, 600)}")
    say(f"{count(len(tasks), 'claim')} to review, {len(shown):,} shown. --json has every passage.")


@review.command()
@click.argument("id")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--verdict", type=click.Choice(VERDICTS), required=True)
@click.option("--by", metavar="NAME", required=True)
@click.option("--model", is_flag=True, help="The reader is a model.")
@click.option("--passage", metavar="WORDS", default="", help="The source's words that show it.")
@click.option("--note", metavar="TEXT", default="")
def add(
    id: str, paths: tuple[str, ...], verdict: str, by: str, model: bool, passage: str, note: str
) -> None:
    """Record a verdict on the claim ID. PATH is for a file that is a document only when named."""
    task = desk.task_with(id, current(), paths)
    saved = task.review(verdict, by, is_model=model, passage=passage, note=note)
    say(f"{task.place}: {saved}")

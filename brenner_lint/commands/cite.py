"""`brenner-lint cite`."""

import click

from brenner_lint.authoring import citing
from brenner_lint.authoring.threads import find_thread
from brenner_lint.commands.terminal import say


@click.command()
@click.argument("source")
@click.argument("words")
@click.option("--relevance", metavar="TEXT", help="Why a new source matters here.")
@click.option("--verify", metavar="NOTES", help="Vouch for the record, and say how you checked it.")
@click.option("--thread-id", metavar="ID", help="May be left out where there is one thread.")
def cite(
    source: str, words: str, relevance: str | None, verify: str | None, thread_id: str | None
) -> None:
    """Keep some exact WORDS of a SOURCE, and print the id to cite.

    SOURCE is a DOI, PMID, arXiv id, URL, path, library key or record id.
    """
    id, unchecked = citing.cite(find_thread(thread_id), source, words, relevance, verify)
    say(id)
    if unchecked:
        say(f"note: the words are unchecked: {unchecked}", err=True)

"""`brenner-lint server`."""

import os
import signal

import click

from brenner_lint.errors import UsageError


@click.command()
@click.option("--stdio", is_flag=True, expose_value=False, hidden=True)  # some clients pass it
def server() -> None:
    """Run the language server on standard input and output."""
    try:
        from brenner_lint.lsp.server import create_server
    except ModuleNotFoundError as error:
        raise UsageError(f"the language server needs brenner-lint's lsp extra ({error})") from None
    # The server writes no files, so it has nothing to finish.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    language_server = create_server()
    language_server.start_io()
    # An ordinary exit would wait for the thread that is blocked on standard input.
    os._exit(0 if language_server.was_shut_down else 1)

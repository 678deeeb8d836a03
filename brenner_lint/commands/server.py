"""`brenner-lint server`."""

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
    create_server().start_io()

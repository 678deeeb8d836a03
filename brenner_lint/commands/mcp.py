"""`brenner-lint mcp`."""

import click

from brenner_lint.errors import UsageError


@click.command()
def mcp() -> None:
    """Serve coding agents by the Model Context Protocol. It uses standard input and output."""
    try:
        from brenner_lint.agents.server import create_server
    except ModuleNotFoundError as error:
        raise UsageError(f"this server needs brenner-lint's mcp extra ({error})") from None
    create_server().run()

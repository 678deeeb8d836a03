"""The group of all commands. Each command's module is imported only when it is used."""

import importlib

import click

from brenner_lint import __version__

_COMMANDS = (
    *("check", "init", "cite", "evidence", "sources", "review", "audit", "hook"),
    *("rule", "example", "schema", "server", "mcp"),
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        # conda's SQLite cannot load once pyarrow or rapidfuzz has loaded the system's C++ library.
        import sqlite3  # noqa: F401

        module = importlib.import_module(f"{__package__}.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_bare = not args or (
            args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")
        )
        if is_bare and not ctx.resilient_parsing:
            args = ["check", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="%(prog)s %(version)s")
def cli() -> None:
    """Check that every claim in a research repository cites evidence that says what is quoted.

    With no command, it checks the current folder.
    """

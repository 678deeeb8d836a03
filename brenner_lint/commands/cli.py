"""The group of all commands. Each command's module is imported only when it is used."""

import importlib

import click

from brenner_lint import __version__

_GROUPS = {
    "Check your writing": ("check", "sources", "audit", "review"),
    "Check every commit": ("init", "hook"),
    "Keep research notes": ("cite", "evidence"),
    "Look something up": ("rule", "example", "schema"),
    "Connect an editor or an agent": ("server", "mcp"),
}
_COMMANDS = [name for names in _GROUPS.values() for name in names]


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

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _GROUPS.items():
            commands = {name: command for name in names if (command := self.get_command(ctx, name))}
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{name:8}", one.get_short_help_str(100)) for name, one in commands.items()]
                )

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
    """Check that what you cite exists, and says what you quote.

    \b
    Try these first:
      brenner-lint                            check the current folder
      brenner-lint sources fetch paper.docx   look its references up
      brenner-lint check paper.docx           check a Word file, or a PDF
      brenner-lint hook install               check every commit from now on
    """

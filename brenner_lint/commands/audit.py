"""`brenner-lint audit`."""

import dataclasses

import click

from brenner_lint.audit import text
from brenner_lint.audit.building import build
from brenner_lint.commands import terminal
from brenner_lint.engine.workspace import current
from brenner_lint.output.plain import as_json, safe


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.option("--format", type=click.Choice(["text", "json", "html"]), default="text")
@click.option("--output", type=click.Path(dir_okay=False), help="Write it to this file.")
@click.option("--include-excerpts", is_flag=True, help="Show the sources' own words too.")
@click.option("--as", "kind", type=click.Choice(["document"]), help="Read the paths as documents.")
def audit(
    paths: tuple[str, ...],
    format: str,
    output: str | None,
    include_excerpts: bool,
    kind: str | None,
) -> None:
    """Show what each claim rests on. It reports, and never fails on what it finds."""
    audit = build(paths, with_excerpts=include_excerpts, as_documents=bool(kind))
    if format == "json":
        content = as_json(dataclasses.asdict(audit))
    elif format == "html":
        from brenner_lint.audit.page import page

        content = "\n".join(map(safe, page(audit).split("\n")))
    else:
        content = "".join(safe(line) + "\n" for line in text.lines(audit))
    if output:
        current().writer().overwrite(output, content.encode())
    else:
        terminal.write(content)

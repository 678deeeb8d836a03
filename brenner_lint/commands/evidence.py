"""`brenner-lint evidence`."""

import re
import shlex
from typing import Any

import click

from brenner_lint.authoring import records, renumbering, resolving
from brenner_lint.authoring.describing import describe
from brenner_lint.authoring.threads import ThreadFolder, find_thread, thread_here
from brenner_lint.commands import terminal
from brenner_lint.commands.terminal import say
from brenner_lint.engine.project import Project
from brenner_lint.engine.workspace import current
from brenner_lint.errors import UsageError
from brenner_lint.formats.layout import thread_of
from brenner_lint.formats.registry import PACK
from brenner_lint.formats.threads.pack import LINKS
from brenner_lint.output.plain import as_json
from brenner_lint.phrases import count
from brenner_lint.schema.validation import built_in

_TYPES = built_in("evidence-pack").contents["$defs"]["record"]["properties"]["type"]["enum"]

_thread = click.option(
    "--thread-id",
    metavar="ID",
    help="May be left out in the thread's folder, or where there is one thread.",
)
_record = click.option("--evidence-id", required=True, metavar="EV-NNN", help="The record.")


def _filled(_: click.Context, parameter: click.Parameter, value: str | None) -> str | None:
    if value is not None and not value.strip():
        raise click.BadParameter("it cannot be blank", param=parameter)
    return value


@click.group()
def evidence() -> None:
    """Change the list of sources that your notes may cite.

    Each change is validated, and refreshes evidence.md.
    """


@evidence.command()
@_thread
def init(thread_id: str | None) -> None:
    """Start an empty pack. An existing one is never overwritten."""
    folder = find_thread(thread_id)
    folder.start(records.empty_pack(folder))
    say(folder.workspace.shown(folder.thread.pack))


@evidence.command()
@_thread
@click.option("--type", type=click.Choice(_TYPES), help="May be left out where the title may.")
@click.option(
    "--title", callback=_filled, help="May be left out if the lock, a library or a copy has it."
)
@click.option("--source", required=True, callback=_filled, help="A DOI, URL, path or session id.")
@click.option("--relevance", required=True, callback=_filled, help="Why it matters here.")
@click.option("--author", "authors", multiple=True, help="Once for each author.")
@click.option("--date", help="When it was published or made.")
@click.option("--key-finding", "key_findings", multiple=True, help="Once for each.")
@click.option("--supports", multiple=True, metavar="ITEMS", help="Such as H1, or H1,H2.")
@click.option("--refutes", multiple=True, metavar="ITEMS")
@click.option("--informs", multiple=True, metavar="ITEMS")
@click.option("--imported-by", default="operator", show_default=True)
def add(thread_id: str | None, **fields: Any) -> None:
    """Add a record, and print its id."""
    fields |= {key: list(fields[key]) for key in ("authors", "key_findings")}
    fields |= {link: re.findall(r"[^,\s]+", " ".join(fields[link])) for link in LINKS}
    folder = find_thread(thread_id)
    if not fields["title"] or not fields["type"]:
        known = describe(fields["source"], folder.project, folder.repo)
        if not known.work.title:
            raise UsageError(
                "give --title and --type: no lock, library or copy describes this source"
            )
        fields |= {key: fields[key] or value for key, value in known.fields.items()}
        fields["source"] = known.source
    say(records.add_record(folder, fields))


@evidence.command("add-excerpt")
@_thread
@_record
@click.option("--text", required=True, callback=_filled)
@click.option(
    "--verbatim",
    type=click.BOOL,
    is_flag=False,
    flag_value=True,
    default=False,
    metavar="true|false",
    help="Whether these are the source's own words. The default is false.",
)
@click.option("--location", help="Where in the source it stands.")
@click.option("--note", help="What it shows.")
def add_excerpt(thread_id: str | None, evidence_id: str, **fields: Any) -> None:
    """Add an excerpt, and print its id. A verbatim one must be in the local copy, if any."""
    ordered = {key: fields[key] for key in ("text", "verbatim", "location", "note")}
    id, is_in_copy = records.add_excerpt(find_thread(thread_id), evidence_id, ordered)
    say(id)
    if is_in_copy and not fields["verbatim"]:
        advice = 'set "verbatim" to true, or use `brenner-lint cite` next time'
        say(
            f"note: the copy has these very words, but only verbatim ones are checked; {advice}",
            err=True,
        )


@evidence.command("list")
@_thread
@click.option("--json", "is_json", is_flag=True, help="Print the records as a JSON list.")
def list_records(thread_id: str | None, is_json: bool) -> None:
    """List the records."""
    pack = find_thread(thread_id).read()
    if is_json:
        terminal.write(as_json(pack.raw["records"].value))
        return
    for record in pack.records:
        state = "verified" if record.verified else "unverified"
        excerpts = count(len(record.excerpts), "excerpt")
        say(
            f"{record.id}  {record.node['type'].text:14}  {state:10}  {excerpts:11}  {record.title}"
        )
    if not pack.records:
        say("The pack has no records.")


def _threads(thread_id: str | None) -> list[ThreadFolder]:
    workspace = current()
    if thread_id is not None or thread_here(workspace):
        return [find_thread(thread_id)]
    packs = (file for format, file, _ in Project(workspace).claimed_here() if format is PACK)
    threads = {file.path: thread_of(file.path) for file in packs}
    return [
        ThreadFolder(workspace, thread) for path, thread in threads.items() if path == thread.pack
    ]


def _render(folder: ThreadFolder, check: bool) -> bool:
    """Whether evidence.md is current afterwards."""
    shown = folder.workspace.shown(folder.thread.rendering)
    if check:
        is_current = folder.new_rendering(folder.read()) is None
        say(f"{shown} is {'current' if is_current else 'missing or out of date'}")
        return is_current
    with folder.editing() as pack:
        if (content := folder.new_rendering(pack)) is not None:
            folder.write({folder.thread.rendering: content})
    say(f"{shown} is current" if content is None else f"Wrote {shown}")
    return True


@evidence.command()
@_thread
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if it is out of date.")
def render(thread_id: str | None, check: bool) -> int:
    """Write evidence.md. With no thread, do so for every pack under the current folder."""
    status, folders = 0, _threads(thread_id)
    for folder in folders:
        try:
            status = max(status, int(not _render(folder, check)))
        except UsageError as error:
            terminal.complain(str(error))
            status = max(status, error.status)
    if not folders:
        say("There is no evidence pack under this folder.")
    return status


@evidence.command()
@_thread
@_record
@click.option("--notes", help="How you checked it.")
def verify(thread_id: str | None, evidence_id: str, notes: str | None) -> None:
    """Vouch for a record. Its verbatim excerpts must be in the local copy, if any."""
    records.verify(find_thread(thread_id), evidence_id, notes)
    say(evidence_id)


@evidence.command()
@click.argument("id")
@_thread
@click.option("--reason", required=True, callback=_filled)
def retire(id: str, thread_id: str | None, reason: str) -> None:
    """Remove a record or an excerpt. Its id is listed as retired and never used again."""
    records.retire(find_thread(thread_id), id, reason)
    say(id)


@evidence.command()
@click.argument("old")
@click.argument("new")
@_thread
def renumber(old: str, new: str, thread_id: str | None) -> None:
    """Mend an id that two branches both took: the later record and its citations get NEW."""
    folder = find_thread(thread_id)
    for path in renumbering.renumber(folder, old, new):
        say(f"Updated the citations in {folder.workspace.shown(path)}", err=True)
    say(new)


@evidence.command()
def resolve() -> None:
    """Merge each conflicted pack, record by record, during a merge, rebase or cherry-pick."""
    workspace = current()
    if not (resolved := resolving.resolve(workspace)):
        say("No evidence pack is in conflict, so nothing was changed.")
        return
    for thread in resolved:
        for old, new in thread.renamed:
            say(f"{thread.id}: {old} is now {new}")
        for path in thread.still_in_conflict:
            say(f"{workspace.shown(path)} cites the right ids, but still has a conflict to mend.")
    if any(thread.renamed for thread in resolved) and resolved[0].may_have_more_commits:
        say("If a later commit of this branch cites an old id, change it there too.")
    ready = [workspace.shown(path) for thread in resolved for path in thread.ready]
    say(f"Now run: git add -- {shlex.join(ready)}")

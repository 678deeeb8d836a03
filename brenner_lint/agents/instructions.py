"""The section of `AGENTS.md` that teaches an agent to cite."""

import os
from pathlib import Path

from brenner_lint import paths, writer
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.syntax.text import Edit, Unreadable, decode

NAME = "AGENTS.md"
_START, _END = "<!-- start of brenner-lint's section -->", "<!-- end of brenner-lint's section -->"


def _instructions(*, has_notes: bool) -> str:
    """A line that starts "notes:" or "manuscripts:" is for only that kind of repository."""
    own, other = ("notes", "manuscripts") if has_notes else ("manuscripts", "notes")
    lines = Path(__file__).with_suffix(".md").read_text("utf-8").splitlines(keepends=True)
    return "".join(
        line.removeprefix(f"{own}:") for line in lines if not line.startswith(f"{other}:")
    )


def write_section(workspace: Workspace, *, has_notes: bool) -> bool:
    """Adds it, or refreshes it between its two comments. False if it was current."""
    section = f"{_START}\n{_instructions(has_notes=has_notes)}{_END}"
    location = os.path.realpath(workspace.location(NAME))  # often a link to another agent's file
    inside = paths.relative(location, workspace.root)
    if paths.escapes(inside) or paths.suffix(inside) != ".md":
        location = workspace.location(NAME)
    with workspace.writer() as locked:
        before = writer.read(location)
        try:
            text = decode(NAME, before or b"")
        except Unreadable as error:
            raise UsageError(str(error)) from None
        start, end, length = text.value.find(_START), text.value.find(_END), len(text.value)
        if 0 <= start < end:
            edit = Edit(start, end + len(_END), section)
        elif start == end:
            gap = "\n" * (2 - text.value[-2:].count("\n")) if length else ""
            edit = Edit(length, length, f"{gap}{section}\n")
        else:
            raise UsageError(
                f"{NAME} has lost one of the two comments round our section; remove the other"
            )
        after = text.edited([edit])
        if after != before:
            locked.write([writer.Write(location, before, after)])
    return after != before

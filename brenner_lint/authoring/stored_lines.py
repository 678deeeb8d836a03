"""Rewrites the files that lie beside the lock. No line is lost that was not meant to go."""

from collections.abc import Callable, Iterable, Iterator

from brenner_lint import paths, writer
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.formats import layout
from brenner_lint.formats.lock import stored_lines
from brenner_lint.schema.json_lines import StoredLines, in_order
from brenner_lint.settings import Config
from brenner_lint.sources import reviews
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Text
from brenner_lint.trees.base import MemoryBlob


def _existing(workspace: Workspace, config: Config, name: str) -> Iterator[str]:
    places = layout.lock_paths(config.folder, name)
    return (path for path in places if writer.read(workspace.location(path)) is not None)


def path_of(workspace: Workspace, config: Config, name: str) -> str:
    """Where it is, or else beside the lock."""
    lock = next(_existing(workspace, config, layout.LOCK), layout.lock_paths(config.folder)[0])
    return next(_existing(workspace, config, name), paths.child(paths.parent(lock), name))


def rewrite(
    workspace: Workspace, path: str, change: Callable[[StoredLines], Iterable[str]]
) -> StoredLines:
    """`change` gives the lines to keep and to add. The result is what was there before."""
    location = workspace.location(path)
    with workspace.writer() as locked:
        file = File(path, MemoryBlob((before := writer.read(location)) or b""))
        if before and paths.name(path) == layout.REVIEWS and not reviews.is_ours(file):
            raise UsageError(f"{path} holds something else, so it was left alone")
        if (stored := stored_lines(file)).refusal:
            raise UsageError(str(stored.refusal))
        text = file.decoded if before else Text(path, "")
        if (after := text.replaced(in_order(change(stored)))) != before:
            locked.write([writer.Write(location, before, after)])
    return stored


def mend(workspace: Workspace, config: Config) -> Iterator[str]:
    """Ends each merge conflict by keeping the lines of both sides, and names the file."""
    for path in (path for name in layout.STORED for path in _existing(workspace, config, name)):
        file = File(path, MemoryBlob(writer.read(workspace.location(path)) or b""))
        if any(fault.cause is Cause.MERGE_CONFLICT for fault in stored_lines(file).faults):
            rewrite(workspace, path, lambda stored: stored.lines)
            yield path

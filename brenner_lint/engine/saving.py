"""Writes fixes. Changes that rest on one another are written together or not at all."""

from brenner_lint.checked import Results
from brenner_lint.engine.fixer import Change, Fixed
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.writer import ChangedMeanwhile, Write


def _groups(changes: list[Change]) -> list[list[Change]]:
    group_of = {change.path: [change] for change in changes}
    for change in changes:
        for path in (*change.inputs, *change.owners):
            own, other = group_of[change.path], group_of.get(path)
            if other is not None and other is not own:
                own += other
                group_of |= {member.path: own for member in other}
    return list({id(group): group for group in group_of.values()}.values())


def _write_of(change: Change, on_disk: bytes | None, workspace: Workspace) -> Write:
    content = change.after
    if on_disk != change.before:  # git changed the line ends on the way into the index
        content = content.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
    return Write(workspace.location(change.path), on_disk, content, durable=not change.is_generated)


def save(fixed: Fixed, unfixed: Results, workspace: Workspace) -> Fixed:
    """What was written. The problems of the rest stand as they were found."""
    results, written, on_disk = dict(fixed.results), [], fixed.on_disk
    with workspace.writer() as writer:
        for group in _groups(fixed.changes):
            writes = [_write_of(change, on_disk[change.path], workspace) for change in group]
            inputs = (path for change in group for path in change.inputs)
            try:
                writer.write(writes, {workspace.location(path): on_disk[path] for path in inputs})
                written += group
            except UsageError as error:
                owners = sorted({owner for change in group for owner in change.owners})
                results |= {owner: unfixed[owner] for owner in owners}
                first = results[owners[0]]
                if isinstance(error, ChangedMeanwhile):
                    results[owners[0]] = first._replace(notes=[*first.notes, f"{error}; run again"])
                else:
                    results[owners[0]] = first._replace(faults=[str(error)])
    return Fixed(results, sorted(written), on_disk)

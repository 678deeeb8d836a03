"""Gives a record a new id after two branches both took its old one, citations included."""

from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.authoring.mentions import citing_files, may_be_a_name, mentions_in
from brenner_lint.authoring.records import with_next_id, with_retired
from brenner_lint.authoring.threads import Refused, ThreadFolder
from brenner_lint.errors import UsageError
from brenner_lint.formats.threads.pack import (
    RENUMBERED,
    Pack,
    Record,
    record_id,
    record_number,
    why_unresolved,
)
from brenner_lint.phrases import one_line
from brenner_lint.settings import Config
from brenner_lint.syntax import json_edits
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Edit, Span, Text, Unreadable, where
from brenner_lint.trees import history
from brenner_lint.trees.git import Git
from brenner_lint.trees.objects import CommitTree

_MERGES_SEARCHED = 20


class _Side(NamedTuple):
    """A branch, and which of the records it meant by the shared id."""

    tree: CommitTree
    record: Record

    def has_line(self, path: str, line: str) -> bool:
        blob = self.tree.blob(path)
        lines = File(path, blob).preview.split("\n") if blob else []
        return line in (one_line(old).rstrip(",") for old in lines)


def _pack_in(tree: CommitTree, path: str) -> Pack | None:
    try:
        return Pack(File(path, blob), Config()) if (blob := tree.blob(path)) else None
    except Unreadable:
        return None


def _joins(git: Git) -> Iterator[list[str]]:
    """The commits that are being joined now, and then the parents of recent merges."""
    if head := history.resolve(git, "HEAD"):
        names = ("MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD")
        yield [head, *filter(None, (history.resolve(git, name) for name in names))]
        for merge in git.run("rev-list", "--merges", f"-{_MERGES_SEARCHED}", head).split():
            yield [parent for parent in history.parents(git, merge) if history.resolve(git, parent)]


def _sides(git: Git | None, pack: Pack, twins: list[Record]) -> list[_Side]:
    for commits in _joins(git) if git else ():
        sides = []
        for tree in (CommitTree(git, commit) for commit in commits if git):
            earlier = _pack_in(tree, pack.path)
            own = (
                [record for record in earlier.records if record.id == twins[0].id]
                if earlier
                else []
            )
            same = [twin for twin in twins if len(own) == 1 and not twin.is_other_than(own[0])]
            sides += [_Side(tree, same[0])] if len(same) == 1 else []
        if len({id(side.record) for side in sides}) == len(twins):
            return sides
    return []


def _meant(id: str, span: Span, twins: list[Record], sides: list[_Side]) -> Record | None:
    """The branch that wrote the line decides. Failing that, an anchor that only one record has."""
    line = one_line(span.text.line_at(span.start).value).rstrip(",")
    writers = [side.record for side in sides if side.has_line(span.text.path, line)]
    holders = [twin for twin in twins if id in (excerpt.id for excerpt in twin.excerpts)]
    return next((records[0] for records in (twins, writers, holders) if len(records) == 1), None)


def _mentions(folder: ThreadFolder, record: str) -> Iterator[tuple[str, Span]]:
    for file in citing_files(folder):
        try:
            yield from (
                mention for mention in mentions_in(file) if mention[0].partition("#")[0] == record
            )
        except Unreadable as error:
            raise Refused(f"{error}\nmend that first; nothing was written") from None


def _citation_edits(
    folder: ThreadFolder, pack: Pack, twins: list[Record], new: str
) -> dict[str, bytes]:
    sides = _sides(folder.workspace.git, pack, twins) if len(twins) > 1 else []
    edits: dict[Text, list[Edit]] = {}
    unclear = []
    for id, span in _mentions(folder, twins[0].name):
        if may_be_a_name(span):
            unclear.append(f"{where(span)}: cannot tell whether this {span.value} is a citation")
        elif (meant := _meant(id, span, twins, sides)) is None:
            unclear.append(f"{where(span)}: cannot tell which {twins[0].id} this means")
        elif meant is twins[-1]:
            edits.setdefault(span.text, []).append(
                Edit(span.start, span.start + len(twins[0].name), new)
            )
    if unclear:
        advice = f'give "{twins[-1].title}" the id {new} by hand, there and in the pack'
        raise Refused("\n".join([*unclear, f"nothing was written; {advice}"]))
    return {text.path: text.edited(own) for text, own in edits.items()}


def _is_committed(folder: ThreadFolder, record: Record) -> bool:
    git = folder.workspace.git
    head = git and history.resolve(git, "HEAD")
    earlier = _pack_in(CommitTree(git, head), folder.thread.pack) if git and head else None
    return bool(earlier and earlier.has(record.name))


def renumber(folder: ThreadFolder, old: str, new: str) -> list[str]:
    """The later of the records that share `old` gets `new`. Gives the other files that changed."""
    if not (number := record_number(new)) or new != record_id(number):
        raise UsageError(f"{new} is not an id such as EV-005")
    with folder.editing() as pack:
        twins = [record for record in pack.records if record.id == old]
        if not twins:
            raise UsageError(why_unresolved(old, pack))
        if pack.has(new) or new in pack.retired:
            raise Refused(
                f"{new} is taken; the next free id is {record_id(pack.highest_number + 1)}"
            )
        contents = _citation_edits(folder, pack, twins, new)
        pack = folder.edited(pack, json_edits.replace(twins[-1].node["id"], new))
        if len(twins) == 1 and _is_committed(folder, twins[0]):
            pack = with_retired(folder, pack, old, f"{RENUMBERED} {new}")
        folder.save(with_next_id(folder, pack), contents)
    return list(contents)

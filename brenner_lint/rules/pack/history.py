"""What may change in a pack between commits."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from brenner_lint.formats.threads.pack import RENUMBERED, Pack, Record, record_id
from brenner_lint.phrases import one_line, quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import duplicates
from brenner_lint.rules.registry import rule
from brenner_lint.sources.identifiers import canonical


def free_number(pack: Pack, repo: Repo) -> int:
    """The lowest value that `next_id` may have."""
    promised = (base.root["next_id"].number or 0 for base in repo.bases(pack))
    return int(max([pack.highest_number + 1, *promised]))


def is_clash(id: str, bases: Sequence[Pack]) -> bool:
    """Whether the parents of a merge each gave this id to a different record."""
    records = [base.by_id[id] for base in bases if id in base.by_id]
    return any(records[0].is_other_than(other) for other in records[1:])


def clash_advice(id: str, pack: Pack, repo: Repo) -> str:
    free = record_id(free_number(pack, repo))
    return (
        f"both merged branches added {id}; keep both records and renumber one with "
        f"`brenner-lint evidence renumber {id} {free}`"
    )


class _Succession:
    """What each record of a base has become. It keeps its id, unless two branches took that."""

    def __init__(self, base: Pack, pack: Pack, repo: Repo) -> None:
        self._base = base
        self._pack = pack
        self._repo = repo
        self._shared = {again.id for _, again in duplicates(base.records, lambda old: old.id)}
        self._with_id: dict[str, list[Record]] = {}
        for record in pack.records:
            self._with_id.setdefault(record.name, []).append(record)

    @cached_property
    def _renumbered(self) -> dict[str, Record]:
        """By title and by source, the records that may have had another id before."""
        free = (
            record
            for record in reversed(self._pack.records)
            if record.id and (record.id not in self._base.by_id or self._repo.merged)
        )
        return {mark: record for record in free for mark in record.marks}

    def of(self, old: Record) -> Record | None:
        twins = self._with_id.get(old.name, [])
        same = next((record for record in twins if not old.is_other_than(record)), None)
        if same or not twins:
            return same
        if old.id in self._shared or self._repo.merged:
            return next(filter(None, map(self._renumbered.get, old.marks)), twins[0])
        return twins[0]


def _successions(pack: Pack, repo: Repo) -> list[tuple[Record, Record | None]]:
    pairs: list[tuple[Record, Record | None]] = []
    for base in repo.bases(pack):
        succession = _Succession(base, pack, repo)
        pairs += [(old, succession.of(old)) for old in base.records if old.id]
    return pairs


def _was_another_record(id: str, base: Pack, pack: Pack, repo: Repo) -> bool:
    """Whether a merged branch meant another record by the first part of an excerpt's id."""
    old, new = base.record_of(id), pack.record_of(id)
    return "#" in id and bool(old and new and old.is_other_than(new)) and repo.merged


@rule(
    "pack/id-removed",
    Severity.ERROR,
    "Restore it, then run `brenner-lint evidence retire ID --reason TEXT` if it must go.",
    history=True,
)
def id_removed(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """A record or excerpt is gone, and the pack's `retired` object does not list it.

    Someone may have cited it elsewhere, and they should find out what became of it.

    ```diff
    # evidence.json
    -"anchor": "E2"
    +"anchor": "E3"
    ```
    """
    for old, new in repo.once(_successions, pack):
        if new is None:
            gone, place = [old.name], pack.root["records"]
        elif old.is_other_than(new):
            continue
        else:
            gone = [f"{new.id}#{excerpt.anchor}" for excerpt in old.excerpts if excerpt.anchor]
            place = new.node["id"]
        for id in gone:
            if pack.lacks(id) and id not in pack.retired:
                message = f'{id} was removed; restore it, or list it under "retired" with a reason'
                yield Problem(place.head._replace(subject=id), message)
    for base in repo.bases(pack):
        forgotten = [id for id in base.retired if id not in pack.retired and pack.lacks(id)]
        for id in forgotten if not pack.root["retired"].invalid else ():
            is_record_retired = id.partition("#")[0] in pack.retired
            if not is_record_retired and not _was_another_record(id, base, pack, repo):
                message = f'{id} is no longer listed under "retired"; put it back'
                yield Problem(pack.root["retired"].head._replace(subject=id), message)


@rule(
    "pack/id-reassigned",
    Severity.ERROR,
    "Restore the old record, and give the new source an id of its own.",
    history=True,
)
def id_reassigned(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """A record's title and source both changed, or a retired id is used again.

    Every existing citation would now point at something else. Renumbering an id that two merged
    branches both took is fine.

    ```diff
    # evidence.json
    -"title": "Jar log, first week"
    +"title": "Oven temperatures"
    -"source": "file://sources/jar-log.txt"
    +"source": "https://example.org/oven"
    ```
    """
    for old, new in repo.once(_successions, pack):
        if new and old.is_other_than(new):
            message = f"{old.id} meant {quoted(old.title or '')} and now means another source"
            if is_clash(old.name, repo.sides(pack)):
                message = clash_advice(old.name, pack, repo)
            yield Problem(new.node["id"].span, message)
    # An id that was given up ahead of a merge is free for the other branch's record.
    earlier = (
        (id, why)
        for base in repo.bases(pack)
        for id, why in base.retired.items()
        if not _was_another_record(id, base, pack, repo)
    )
    retired = {id for id, why in earlier if not (why.startswith(RENUMBERED) and repo.merged)}
    for id in sorted({*pack.retired, *retired}):
        if pack.has(id):
            node = pack.excerpts[id].node["anchor"] if "#" in id else pack.by_id[id].node["id"]
            yield Problem(
                node.span, f"{id} was retired, so it cannot be used again", "Use a new id."
            )


@rule(
    "pack/verified-edited",
    Severity.WARNING,
    'Check it again and say so in verification_notes, or set "verified" to false.',
    history=True,
)
def verified_edited(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """The source or an excerpt of a vouched-for record changed, and its notes did not.

    What was vouched for is no longer what the pack says.

    ```diff
    # evidence.json
    -skipped the early rise
    +had a smaller early rise
    ```
    """
    for old, new in repo.once(_successions, pack):
        if not (new and old.verified and new.verified) or old.is_other_than(new):
            continue
        if old.node["verification_notes"].text != new.node["verification_notes"].text:
            continue
        stays = f"changed, but {new.id} is still vouched for with the same notes"
        if old.source and new.source and canonical(old.source) != canonical(new.source):
            yield Problem(new.node["source"].span, f"the source {stays}")
        texts = {excerpt.anchor: excerpt.text for excerpt in old.excerpts if excerpt.anchor}
        for excerpt in new.excerpts:
            before = texts.get(excerpt.anchor or "")
            if before and excerpt.text and one_line(before) != one_line(excerpt.text):
                if repo.merged and any(other.text == before for other in new.excerpts):
                    continue  # two branches took the anchor, and this one moved
                yield Problem(excerpt.node["text"].span, f"the text of {excerpt.id} {stays}")

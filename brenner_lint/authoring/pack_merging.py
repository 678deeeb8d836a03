"""Merges two versions of a pack with the one that they both came from, as plain values."""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from brenner_lint.authoring.threads import Refused
from brenner_lint.formats.threads.pack import LINKS, record_id, record_number
from brenner_lint.syntax.timestamps import parse

Value = dict[str, Any]
Renames = dict[str, str]

_ABSENT: Any = object()
_ID = re.compile(r"(?<![\w-])EV-[0-9]+(?:#E[0-9]+)?(?!\w)")
_MAY_CITE = (*LINKS, "relevance", "key_findings", "verification_notes")


class Merged(NamedTuple):
    pack: Value
    # What the ids of each version have become.
    of_base: Renames
    of_ours: Renames
    of_theirs: Renames


def renamed(id: str, renames: Renames) -> str:
    record, mark, anchor = id.partition("#")
    return renames.get(id) or renames.get(record, record) + mark + anchor


def _with_ids(value: Any, renames: Renames) -> Any:
    if isinstance(value, list):
        return [_with_ids(item, renames) for item in value]
    return _ID.sub(lambda id: renamed(id[0], renames), value) if isinstance(value, str) else value


def _applied(pack: Value, renames: Renames) -> Value:
    pack = deepcopy(pack)
    for record in pack["records"]:
        for excerpt in record.get("excerpts") or ():
            new = renamed(f"{record['id']}#{excerpt['anchor']}", renames)
            excerpt["anchor"] = new.partition("#")[2]
        record.update(
            {key: _with_ids(record[key], renames) for key in ("id", *_MAY_CITE) if key in record}
        )
    if pack.get("retired"):
        pack["retired"] = {renamed(id, renames): why for id, why in pack["retired"].items()}
    return pack


def _live(pack: Value) -> dict[str, Value]:
    """Its records and excerpts, by id."""
    by_id = {}
    for record in pack["records"]:
        by_id[record["id"]] = record
        by_id |= {
            f"{record['id']}#{excerpt['anchor']}": excerpt
            for excerpt in record.get("excerpts") or ()
        }
    return by_id


def _taken(pack: Value) -> set[str]:
    return {*_live(pack), *(pack.get("retired") or ())}


def _is_same(one: Value, other: Value) -> bool:
    """A record is the same while it keeps its title or its source."""
    keys = ("text",) if "anchor" in one else ("title", "source")
    return any(one[key] == other[key] for key in keys)


def _moved_earlier(base: Value, ours: Value) -> Renames:
    """In a rebase, the ids that were given up when an earlier commit was resolved."""
    old, now, renames = _live(base), _live(ours), Renames()
    for id, item in old.items():  # a record comes before its excerpts
        here = renamed(id, renames)
        is_kept = _is_same(item, now[here]) if here in now else here not in _taken(ours)
        if not is_kept:
            siblings = (
                other for other in now if other.rpartition("#")[0] == here.rpartition("#")[0]
            )
            same = [other for other in siblings if _is_same(item, now[other])]
            # One that was always there is a duplicate, not this one under a new id.
            was_there = {
                renamed(other, renames)
                for other in old
                if other != id and _is_like(old[other], item)
            }
            if len(moved := set(same) - was_there) == 1:
                renames[id] = moved.pop()
    return renames


def _is_like(one: Value, other: Value) -> bool:
    return ("anchor" in one) == ("anchor" in other) and _is_same(one, other)


def _free_ids(record: str | None, packs: tuple[Value, ...]) -> Iterator[str]:
    """For records, or for the excerpts of one."""
    taken = {id for pack in packs for id in _taken(pack)}
    if record:
        number = max(int(id.partition("#E")[2]) for id in taken if id.startswith(f"{record}#E"))
    else:
        number = max(record_number(id) or 0 for id in taken)
        number = max(number, *(int(pack.get("next_id") or 0) - 1 for pack in packs))
    while True:
        number += 1
        yield f"{record}#E{number}" if record else record_id(number)


def _collisions(base: Value, ours: Value, theirs: Value) -> tuple[Renames, Renames]:
    """New ids for our side and for theirs."""
    own, other = _live(ours), _live(theirs)
    of_ours, of_theirs = Renames(), Renames()
    free: dict[str | None, Iterator[str]] = {}
    for id in sorted((_taken(ours) & _taken(theirs)) - _taken(base), key=lambda id: (len(id), id)):
        record = id.partition("#")[0] if "#" in id else None
        if own.get(id) == other.get(id) or record in of_ours or record in of_theirs:
            continue
        new = next(free.setdefault(record, _free_ids(record, (base, ours, theirs))))
        # An id that the incoming side has retired may never be used again, so then ours moves.
        (of_theirs if id in other else of_ours)[id] = new
    return of_ours, of_theirs


def _pick(base: Any, ours: Any, theirs: Any, name: str) -> Any:
    if theirs in (base, ours):
        return ours
    if ours == base:
        return theirs
    if _ABSENT in (ours, theirs):
        raise Refused(f"one side removed {name} and the other changed it")
    raise Refused(f"the two sides changed {name} differently")


def _merged(name: str, *versions: Any) -> Any:
    base, ours, theirs = versions
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return _pick(base, ours, theirs, name)
    base = base if isinstance(base, dict) else {}
    values = {
        key: _merged(
            f"{name} {key}".strip(),
            *(version.get(key, _ABSENT) for version in (base, ours, theirs)),
        )
        for key in {**ours, **theirs}
    }
    return {key: value for key, value in values.items() if value is not _ABSENT}


def _keyed(pack: Value) -> Value:
    """With records and excerpts by id, so that they merge like any other member."""
    records = {
        record["id"]: record
        | {"excerpts": {excerpt["anchor"]: excerpt for excerpt in record.get("excerpts") or ()}}
        for record in pack["records"]
    }
    return pack | {"records": records}


def _seconds(timestamp: str) -> float:
    return moment.timestamp() if (moment := parse(timestamp)) else 0


def _in_order(items: Value) -> list[Value]:
    return [items[id] for id in sorted(items, key=lambda id: (len(id), id))]


def merge(base: Value, ours: Value, theirs: Value) -> Merged:
    """Raises `Refused`, naming the field, where both sides changed it differently."""
    followed = _moved_earlier(base, ours)
    if followed:  # what theirs adds must first make way for what has moved
        added = sorted(_taken(theirs) - _taken(base))
        for id in (one for one in added if renamed(one, followed) in followed.values()):
            here = renamed(id, followed)
            record = here.partition("#")[0] if "#" in id else None
            spare = _free_ids(record, (base, ours, theirs))
            followed[id] = next(new for new in spare if new not in followed.values())
    first_ids = _taken(theirs)
    base, theirs = _applied(base, followed), _applied(theirs, followed)
    of_ours, incoming = _collisions(base, ours, theirs)
    ours, theirs = _applied(ours, of_ours), _applied(theirs, incoming)

    settled: Value = {}
    for key, choose in (("updated_at", max), ("created_at", min)):
        if stamps := [pack[key] for pack in (ours, theirs) if pack.get(key)]:
            settled[key] = choose(stamps, key=_seconds)
    if ours.get("created_at") == theirs.get("created_at") or "created_at" in base:
        settled.pop("created_at", None)  # only two packs that were started apart need a choice
    highest = max((record_number(id) or 0 for id in _taken(ours) | _taken(theirs)), default=0)
    settled["next_id"] = max(highest + 1, *(pack.get("next_id") or 0 for pack in (ours, theirs)))
    if reasons := {**(theirs.get("retired") or {}), **(ours.get("retired") or {})}:
        settled["retired"] = reasons
    pack = _merged("", *(_keyed(version) | settled for version in (base, ours, theirs)))
    pack["records"] = [
        record | {"excerpts": _in_order(record["excerpts"])}
        for record in _in_order(pack["records"])
    ]
    final = {id: renamed(renamed(id, followed), incoming) for id in sorted(first_ids)}
    return Merged(pack, followed, of_ours, {old: new for old, new in final.items() if old != new})

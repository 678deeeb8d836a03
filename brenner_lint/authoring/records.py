"""Adding, verifying and retiring a pack's records and excerpts."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from brenner_lint.authoring.threads import Refused, ThreadFolder, now
from brenner_lint.citations.index import CitationIndex
from brenner_lint.errors import UsageError
from brenner_lint.formats.document import SourcedQuotation
from brenner_lint.formats.threads.pack import Pack, Record, record_id, why_unresolved
from brenner_lint.rules.quote.comparing import Comparison, Result, compare
from brenner_lint.rules.quote.wording import not_held
from brenner_lint.sources.identifiers import canonical
from brenner_lint.syntax import json_edits


def empty_pack(folder: ThreadFolder) -> Pack:
    stamp = now()
    pack = {"version": "0.1", "thread_id": folder.thread.id, "created_at": stamp}
    content = json.dumps(
        pack | {"updated_at": stamp, "next_id": 1, "records": []}, indent=2, ensure_ascii=False
    )
    return folder.parse(f"{content}\n".encode())


def access_method(source: str, folder: ThreadFolder) -> str:
    if canonical(source).startswith("doi:") or re.search(r"(?i)\A(?:doi:|\S*doi\.org/)", source):
        return "doi"
    if re.match(r"(?i)(?:https?|ftp)://|www\.", source):
        return "url"
    if source.startswith("session:"):
        return "session"
    is_path = re.match(r"file:|[\w./-]+/[\w.-]+\.\w{1,8}\Z", source)
    return "file" if is_path or os.path.exists(folder.workspace.location(source)) else "manual"


def _given(fields: Mapping[str, Any], always: Iterable[str] = ()) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value not in (None, []) or key in always}


def _record(pack: Pack, id: str) -> Record:
    records = [record for record in pack.records if record.id == id]
    if not records:
        raise UsageError(
            why_unresolved(id, pack) if "#" not in id else f"{id} is not a record's id"
        )
    if len(records) > 1:
        raise Refused(f"two records are {id}; mend that with `brenner-lint evidence renumber`")
    return records[0]


def with_next_id(folder: ThreadFolder, pack: Pack) -> Pack:
    if (pack.root["next_id"].number or 0) > pack.highest_number:
        return pack
    return folder.edited(pack, json_edits.put(pack.raw, "next_id", pack.highest_number + 1))


def with_record(folder: ThreadFolder, pack: Pack, fields: Mapping[str, Any]) -> tuple[Pack, str]:
    """`fields` holds what the author gives, under the pack's keys. Gives the new id too."""
    order = ("type", "title", "authors", "date", "source", "access_method", "imported_at")
    rest = ("imported_by", "relevance", "key_findings", "supports", "refutes", "informs")
    id = record_id(max(int(pack.root["next_id"].number or 0), pack.highest_number + 1))
    known = {
        "key_findings": [],
        **fields,
        "access_method": access_method(fields["source"], folder),
        "imported_at": now(),
    }
    given = _given({key: known.get(key) for key in (*order, *rest)}, ["key_findings"])
    if both := set(given.get("supports", ())) & set(given.get("refutes", ())):
        raise UsageError(f"a record cannot both support and refute {min(both)}; use --informs")
    record = {"id": id, **given, "verified": False, "excerpts": []}
    pack = folder.edited(pack, json_edits.insert(pack.raw["records"], record))
    return with_next_id(folder, pack), id


def add_record(folder: ThreadFolder, fields: Mapping[str, Any]) -> str:
    with folder.editing() as pack:
        pack, id = with_record(folder, pack, fields)
        folder.save(pack)
    return id


def compared(folder: ThreadFolder, pack: Pack, record: Record, words: str) -> Comparison:
    """Some words against a record's copy."""
    index = CitationIndex(pack, folder.repo)
    quotation = SourcedQuotation(words, record.source or "", record.node, record.node["source"])
    comparison = compare(index.quoted_in(quotation), index)
    assert comparison  # only prose may be quoting a title
    return comparison


def refusal_of(comparison: Comparison, more: Iterable[str] = ()) -> Refused:
    problem = not_held(comparison, "misquoted: ")
    return Refused("\n".join([problem.message, *problem.details, *more, "nothing was written"]))


def with_excerpt(
    folder: ThreadFolder, pack: Pack, id: str, fields: Mapping[str, Any]
) -> tuple[Pack, str]:
    node = _record(pack, id).node
    taken = (used for used in [*pack.excerpts, *pack.retired] if used.startswith(f"{id}#E"))
    anchor = f"E{max((int(used.partition('#E')[2]) for used in taken), default=0) + 1}"
    excerpt = {"anchor": anchor, **_given(fields)}
    if node["excerpts"].missing:
        edit = json_edits.insert(node, [excerpt], "excerpts")
    else:
        edit = json_edits.insert(node["excerpts"], excerpt)
    return folder.edited(pack, edit), f"{id}#{anchor}"


def add_excerpt(folder: ThreadFolder, id: str, fields: Mapping[str, Any]) -> tuple[str, bool]:
    """Gives its id, and whether the copy holds its words."""
    with folder.editing() as pack:
        comparison = compared(folder, pack, _record(pack, id), fields["text"])
        if fields["verbatim"] and comparison.result is Result.MISMATCH:
            raise refusal_of(comparison)
        pack, excerpt = with_excerpt(folder, pack, id, fields)
        folder.save(pack)
    return excerpt, comparison.result is Result.VERIFIED


def with_verified(folder: ThreadFolder, pack: Pack, id: str, notes: str | None) -> Pack:
    record = _record(pack, id)
    for quotation in record.quotations():
        comparison = compared(folder, pack, record, quotation.text)
        if comparison.result is Result.MISMATCH:
            raise refusal_of(comparison)
    pack = folder.edited(pack, json_edits.put(record.node, "verified", True))
    if notes is None:
        return pack
    node = _record(pack, id).node
    after = list(node.value).index("verified") + 1
    return folder.edited(pack, json_edits.put(node, "verification_notes", notes, after))


def verify(folder: ThreadFolder, id: str, notes: str | None) -> None:
    with folder.editing() as pack:
        folder.save(with_verified(folder, pack, id, notes))


def with_retired(folder: ThreadFolder, pack: Pack, id: str, reason: str) -> Pack:
    if pack.raw["retired"].missing:
        return folder.edited(pack, json_edits.insert(pack.raw, {id: reason}, "retired"))
    return folder.edited(pack, json_edits.put(pack.raw["retired"], id, reason))


def retire(folder: ThreadFolder, id: str, reason: str) -> None:
    with folder.editing() as pack:
        record = _record(pack, id.partition("#")[0])
        if not pack.has(id):
            raise UsageError(why_unresolved(id, pack))
        pack = folder.edited(pack, json_edits.remove(pack.excerpts.get(id, record).node))
        folder.save(with_retired(folder, pack, id, reason))

"""Adding, verifying and retiring a pack's records and excerpts."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from brenner_lint.authoring.threads import Refused, ThreadFolder, now
from brenner_lint.citations.said import Said
from brenner_lint.engine.project import Project
from brenner_lint.errors import UsageError
from brenner_lint.formats.document import SourcedQuotation
from brenner_lint.formats.pack import Pack, Record, record_id, why_unresolved
from brenner_lint.rules.quote.comparing import Result, compare
from brenner_lint.rules.quote.wording import not_held
from brenner_lint.sources.identifiers import canonical
from brenner_lint.syntax import json_edits


def start_pack(folder: ThreadFolder) -> None:
    stamp = now()
    pack = {"version": "0.1", "thread_id": folder.thread.id, "created_at": stamp}
    content = json.dumps(
        pack | {"updated_at": stamp, "next_id": 1, "records": []}, indent=2, ensure_ascii=False
    )
    folder.start(folder.parse(f"{content}\n".encode()))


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


def add_record(folder: ThreadFolder, fields: Mapping[str, Any]) -> str:
    """`fields` holds what the author gives, under the pack's keys."""
    order = ("type", "title", "authors", "date", "source", "access_method", "imported_at")
    rest = ("imported_by", "relevance", "key_findings", "supports", "refutes", "informs")
    with folder.editing() as pack:
        id = record_id(max(int(pack.root["next_id"].number or 0), pack.highest_number + 1))
        known = {
            **fields,
            "access_method": access_method(fields["source"], folder),
            "imported_at": now(),
        }
        given = _given({key: known[key] for key in (*order, *rest)}, ["key_findings"])
        if both := set(fields["supports"]) & set(fields["refutes"]):
            raise UsageError(f"a record cannot both support and refute {min(both)}; use --informs")
        record = {"id": id, **given, "verified": False, "excerpts": []}
        pack = folder.edited(pack, json_edits.insert(pack.raw["records"], record))
        folder.save(with_next_id(folder, pack))
    return id


def _refuse_misquotes(
    folder: ThreadFolder, pack: Pack, quotations: Iterable[SourcedQuotation]
) -> None:
    said = Said(pack, Project(folder.workspace).repo(pack.path))
    for quotation in quotations:
        comparison = compare(said.quoted_in(quotation), said)
        if comparison and comparison.result is Result.MISMATCH:
            problem = not_held(comparison, "misquoted: ")
            raise Refused("\n".join([problem.message, *problem.details, "nothing was written"]))


def add_excerpt(folder: ThreadFolder, id: str, fields: Mapping[str, Any]) -> str:
    with folder.editing() as pack:
        record = _record(pack, id)
        taken = (it for it in [*pack.excerpts, *pack.retired] if it.startswith(f"{id}#E"))
        anchor = f"E{max((int(it.partition('#E')[2]) for it in taken), default=0) + 1}"
        excerpt = {"anchor": anchor, **_given(fields)}
        if record.node["excerpts"].missing:
            pack = folder.edited(pack, json_edits.insert(record.node, [excerpt], "excerpts"))
        else:
            pack = folder.edited(pack, json_edits.insert(record.node["excerpts"], excerpt))
        _refuse_misquotes(folder, pack, _record(pack, id).quotations()[-1:] * fields["verbatim"])
        folder.save(pack)
    return f"{id}#{anchor}"


def verify(folder: ThreadFolder, id: str, notes: str | None) -> None:
    with folder.editing() as pack:
        _refuse_misquotes(folder, pack, _record(pack, id).quotations())
        pack = folder.edited(pack, json_edits.put(_record(pack, id).node, "verified", True))
        if notes is not None:
            node = _record(pack, id).node
            after = list(node.value).index("verified") + 1
            pack = folder.edited(pack, json_edits.put(node, "verification_notes", notes, after))
        folder.save(pack)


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

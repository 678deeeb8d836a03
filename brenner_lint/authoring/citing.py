"""`cite`: from a source and its words to a checked citation."""

import re
from typing import NamedTuple

from brenner_lint.authoring import records
from brenner_lint.authoring.describing import describe
from brenner_lint.authoring.threads import Refused, ThreadFolder
from brenner_lint.errors import UsageError
from brenner_lint.formats.threads.pack import Pack, Record, why_unresolved
from brenner_lint.matching.nearest import nearest
from brenner_lint.phrases import one_line, quoted
from brenner_lint.rules.quote.comparing import NO_COPY, Comparison, Result
from brenner_lint.search.query import search
from brenner_lint.sources.identifiers import canonical, is_registered
from brenner_lint.syntax.text import Place

_NEAREST = 3


class CitedExcerpt(NamedTuple):
    id: str
    unchecked: str | None  # why, and what to do about it


def _existing(source: str, pack: Pack, folder: ThreadFolder) -> Record | None:
    if re.fullmatch(r"EV-[0-9]+", source):
        if source not in pack.by_id:
            raise UsageError(why_unresolved(source, pack))
        return pack.by_id[source]
    names = [canonical(source), *sorted(folder.repo.names_of(source))]
    return next(filter(None, map(pack.by_source.get, names)), None)


def _with_source(
    source: str, relevance: str, pack: Pack, folder: ThreadFolder
) -> tuple[Pack, Record]:
    if record := _existing(source, pack, folder):
        return pack, record
    description = describe(source, folder.project, folder.repo)
    if record := _existing(description.source, pack, folder):
        return pack, record
    lines = folder.repo.locked(description.source)
    if lines and not lines[0].is_found:
        raise Refused(f"{lines[0].id} does not exist, says its registry; nothing was written")
    fields = description.fields | {"relevance": relevance, "imported_by": "operator"}
    pack, id = records.with_record(folder, pack, fields)
    return pack, pack.by_id[id]


def _location(comparison: Comparison) -> str | None:
    """Such as "page 3", where the copy has pages, sections or times."""
    if comparison.result is not Result.VERIFIED or not (passage := comparison.passage):
        return None
    window = nearest(comparison.quotation.text, passage.words)
    place = passage.locate(*window)[1] if window else None
    part = place.subject if isinstance(place, Place) else ""
    return re.sub(r"^page ", "p. ", part) if part not in ("", "the text") else None


def _why_unchecked(comparison: Comparison, source: str) -> str | None:
    if comparison.result is Result.VERIFIED:
        return None
    if comparison.reason != NO_COPY:
        return comparison.reason
    can_fetch = is_registered(source) or source.startswith("http")
    fetch = "`brenner-lint sources fetch`, or " if can_fetch else ""
    return f"{NO_COPY}; get one with {fetch}`brenner-lint sources add SOURCE FILE`"


def cite(
    folder: ThreadFolder, source: str, words: str, relevance: str | None, verify: str | None
) -> CitedExcerpt:
    """The same call again gives the same id, and changes nothing."""
    source, words = source.strip(), one_line(words)
    if not source or not re.search(r"\w", words):
        raise UsageError("give a source, and some of its words")
    with folder.editing_or_starting() as before:
        relevance = relevance or f"Says {quoted(words, 120)}"
        pack, record = _with_source(source, relevance, before or records.empty_pack(folder), folder)
        comparison = records.compared(folder, pack, record, words)
        if comparison.result is Result.MISMATCH:
            near = search(folder.workspace, folder.repo, words, record.source, _NEAREST)
            raise records.refusal_of(comparison, (f"near: {hit.text}" for hit in near))
        same = (
            excerpt.id
            for excerpt in record.excerpts
            if excerpt.verbatim and one_line(excerpt.text or "") == words
        )
        if (id := next(same, None)) is None:
            fields = {"text": words, "verbatim": True, "location": _location(comparison)}
            pack, id = records.with_excerpt(folder, pack, record.name, fields)
        if verify is not None:
            pack = records.with_verified(folder, pack, record.name, verify)
        if before is None or pack.raw.value != before.raw.value:
            folder.save(pack)
    return CitedExcerpt(id, _why_unchecked(comparison, record.source or ""))

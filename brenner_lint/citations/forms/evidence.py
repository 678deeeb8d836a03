"""`EV-001` and `EV-001#E1`: a record or an excerpt of the thread's pack."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.citations.model import Citation, CitationContext, Completion, Form
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.formats.threads.artifact import Artifact
from brenner_lint.formats.threads.pack import Excerpt, Pack, Record, record_id, why_unresolved
from brenner_lint.prose.model import Stretch
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.threads import evidence_for
from brenner_lint.sources.source import BROKEN, Missing, Resolution, Resolved, Source, vouching

# `EV-001#E1` or a near miss such as `ev 1#1`, at the start of a word. The match starts at the
# "V", the rarest letter, so that the search can skip ahead, and looks back for the "E".
_ID = re.compile(
    r"""[Vv](?<=[Ee].)(?<![^\W_]..)[-‐‑‒–—−_\ ]?(?P<number>[0-9]{1,9})
        (?:\#(?:[Ee]?(?P<anchor>[0-9]{1,9})|[^\W_]+))?(?![^\W_])""",
    re.VERBOSE,
)


class Mention(NamedTuple):
    start: int
    end: int
    id: str  # mended, as far as it can be
    is_exact: bool


def mentions(text: str) -> Iterator[Mention]:
    """Everything that is, or nearly is, a record's or an excerpt's id."""
    for match in _ID.finditer(text):
        id = record_id(int(match["number"]))
        if match["anchor"]:
            id += f"#E{int(match['anchor'])}"
        start, end = match.start() - 1, match.end()
        yield Mention(start, end, id, text[start:end] == id)


def record_source(record: Record) -> Source:
    return Source(
        record.name,
        [record.source] if record.source else [],
        record.work,
        record.passages_like,
        record=record.id,
        is_verified=record.verified,
        defined_at=record.node["id"],
        heading=f"{record.id}: {record.title} ({vouching(record.verified)})",
        about=f"{record.node.text_at('relevance') or ''}\n\n{record.source or ''}",
    )


def _excerpt_source(excerpt: Excerpt, record: Record) -> Source:
    kind = "verbatim" if excerpt.verbatim else "paraphrased"
    return Source(
        excerpt.id or "",
        [record.source] if record.source else [],
        record.work,
        lambda _: excerpt.passages,
        is_part=True,
        record=record.id,
        is_verified=record.verified,
        defined_at=excerpt.node["anchor"],
        heading=f"{excerpt.id}: {record.title} ({kind}, {vouching(record.verified)})",
        about=excerpt.text or "",
    )


def _source(pack: Pack, id: str) -> Source:
    record = pack.by_id[id.partition("#")[0]]
    return _excerpt_source(pack.excerpts[id], record) if "#" in id else record_source(record)


class EvidenceForm(Form):
    is_of_thread = True

    def find(self, document: ProseDocument, repo: Repo) -> Iterator[Citation]:
        if not repo.once(evidence_for, document).is_thread:
            return
        prose = document.prose
        for mention in mentions(prose.with_code):
            start, end, id, is_exact = mention
            if is_exact or self._is_meant(mention, document, repo):
                yield Citation(start, end, self, id, Stretch(prose, start, end), "", is_exact)

    @staticmethod
    def _is_meant(near_miss: Mention, document: ProseDocument, repo: Repo) -> bool:
        """`EV-71` in prose is a virus."""
        prose, pack = document.prose, repo.once(evidence_for, document).pack
        at = prose.source_after(near_miss.start)
        in_anchors = isinstance(document, Artifact) and at in document.in_anchors
        if in_anchors or "#" in prose.text[near_miss.start : near_miss.end]:
            return True
        before = prose.text[max(near_miss.start - 200, 0) : near_miss.start]
        is_link_text = at > prose.source_before(near_miss.start)
        in_brackets = is_link_text or re.search(r"[(\[](?:[^()\[\]\n]|\n(?!\n))*\Z", before)
        return bool(in_brackets and pack and pack.has(near_miss.id))

    def resolve(self, citation: Citation, context: CitationContext) -> Resolution:
        evidence = context.repo.once(evidence_for, context.document)
        if evidence.pack and evidence.pack.has(citation.key):
            return Resolved([_source(evidence.pack, citation.key)])
        if evidence.lacks(citation.key):
            return Missing(why_unresolved(citation.key, evidence.pack))
        return BROKEN

    def complete(self, before: str, context: CitationContext) -> Iterator[Completion]:
        typed = re.search(r"\b(EV-[0-9]*)(#E?[0-9]*)?\Z", before)
        if not typed or not (pack := context.repo.once(evidence_for, context.document).pack):
            return
        excerpts = [id for id in pack.excerpts if id.startswith(f"{typed[1]}#")]
        for id in sorted(excerpts if typed[2] else pack.by_id, key=lambda id: (len(id), id)):
            yield Completion(len(typed[0]), id, _source(pack, id))


EVIDENCE = EvidenceForm()

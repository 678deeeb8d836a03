"""What one document says. The rules, the audit and the editor all ask here."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain

from brenner_lint.citations.attribution.inline import MaskedBlock
from brenner_lint.citations.attribution.quotation_marks import MARKS
from brenner_lint.citations.forms.evidence import EVIDENCE, mentions, record_source
from brenner_lint.citations.forms.identifier import IDENTIFIER
from brenner_lint.citations.forms.registry import FORMS
from brenner_lint.citations.model import Citation, Claim, Form, Quotation
from brenner_lint.formats.document import Document, QuotesSources, SourcedQuotation
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.matching.signs import MASKS
from brenner_lint.prose.model import Block, BlockKind, Lines, MarkKind, Prose, Stretch
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.threads import evidence_for
from brenner_lint.sources.identifiers import canonical
from brenner_lint.sources.source import Missing, Resolution, Resolved, Source, Unknown
from brenner_lint.syntax.text import Ranges, Text, blanked

_NO_PROSE = Prose("", Lines(Text("", "")))
_SINGLE = re.compile(r"['‘](?<!\w.)")
_OF_SENTENCES = (BlockKind.TEXT, BlockKind.HEADING)


def _start(quotation: Quotation) -> int:
    return quotation.at.start if isinstance(quotation.at, Stretch) else 0


def _in_order(citation: Citation) -> tuple[int, int]:
    return citation.start, -citation.end


class _Marked:
    """The citations that their markup shows to be such."""

    def __init__(self, document: ProseDocument, repo: Repo) -> None:
        self.document = document
        self.repo = repo
        found = (citation for form in FORMS for citation in form.find(document, repo))
        self.citations = sorted(
            (one for one in found if document.is_prose_at(one.start)), key=_in_order
        )

    def between(self, start: int, end: int) -> list[Citation]:
        first, last = (
            bisect_left(self.citations, at, key=lambda one: one.start) for at in (start, end)
        )
        return self.citations[first:last]

    def resolve(self, citation: Citation) -> Resolution:
        return citation.form.resolve(citation, self)


class CitationIndex:
    """Get it with `repo.once(CitationIndex, document)`. Each part is worked out on first need."""

    def __init__(self, document: Document, repo: Repo) -> None:
        self.document = document
        self.repo = repo
        self.prose = document.prose if isinstance(document, ProseDocument) else _NO_PROSE
        self._resolutions: dict[object, Resolution] = {}
        self._masked_blocks: dict[Block, MaskedBlock] = {}

    # Citations

    @cached_property
    def _in_prose(self) -> list[Citation]:
        if not isinstance(document := self.document, ProseDocument):
            return []
        marked = _Marked(document, self.repo)
        typed = [citation for form in FORMS for citation in form.find_beside(document, marked)]
        return sorted(marked.citations + typed, key=_in_order) if typed else marked.citations

    @cached_property
    def _starts(self) -> list[int]:
        return [citation.start for citation in self._in_prose]

    def between(self, start: int, end: int) -> list[Citation]:
        """The citations that start in a stretch of the prose."""
        return self._in_prose[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    @cached_property
    def citations(self) -> list[Citation]:
        """Those of its prose, and those of its fields that name evidence."""
        in_fields = (
            citation for quotation in self._quoted_in_fields for citation in quotation.citations
        )
        return self._in_prose + [citation for citation in in_fields if citation.form.is_of_thread]

    @cached_property
    def _by_form(self) -> dict[Form, list[Citation]]:
        by_form: dict[Form, list[Citation]] = {}
        for citation in self.citations:
            by_form.setdefault(citation.form, []).append(citation)
        return by_form

    def of_form(self, form: Form) -> list[Citation]:
        return self._by_form.get(form, [])

    def _as_record(self, source: Source) -> Source:
        """In a thread, a work that the pack has is that record, however it is cited."""
        pack = self.repo.once(evidence_for, self.document).pack
        if pack is None or source.record or source.is_part:
            return source
        others = (
            name for written in source.identifiers for name in sorted(self.repo.names_of(written))
        )
        records = map(pack.by_source.get, chain(map(canonical, source.identifiers), others))
        record = next(filter(None, records), None)
        return record_source(record) if record else source

    def resolve(self, citation: Citation) -> Resolution:
        form = citation.form
        key = (form, citation.key or citation.start, citation.locator, citation.is_field)
        if resolution := self._resolutions.get(key):
            return resolution
        resolution = form.resolve(citation, self)
        if isinstance(resolution, Resolved) and not (citation.is_field or form.is_of_thread):
            resolution = Resolved([self._as_record(source) for source in resolution.sources])
        elif isinstance(resolution, Missing) and self.document.may_be_misread:
            resolution = Unknown("no entry of the reference list was found for it")
        self._resolutions[key] = resolution
        return resolution

    def sources_of(self, citation: Citation) -> Sequence[Source]:
        resolution = self.resolve(citation)
        return resolution.sources if isinstance(resolution, Resolved) else ()

    def followed(self, citations: Sequence[Citation]) -> list[Citation]:
        """With each footnote replaced by what it cites. One that is not defined stays."""
        direct: list[Citation] = []
        for citation in citations:
            inner = citation.form.cited_in(citation, self)
            direct += [citation] if inner is None else inner
        return direct

    # Quotations

    def _source_field(self, quotation: SourcedQuotation) -> Citation:
        source, node = quotation.source, quotation.source_node
        is_id = source.startswith("EV") and any(
            mention.id == source for mention in mentions(source)
        )
        is_evidence = is_id and self.repo.once(evidence_for, self.document).is_thread
        return Citation(0, 0, EVIDENCE if is_evidence else IDENTIFIER, source, node, is_field=True)

    def quoted_in(self, field: SourcedQuotation) -> Quotation:
        return Quotation([field.text], field.node, [self._source_field(field)])

    @cached_property
    def _quoted_in_fields(self) -> list[Quotation]:
        fields = self.document.quotations if isinstance(self.document, QuotesSources) else ()
        return [self.quoted_in(field) for field in fields]

    def _masked(self, block: Block) -> MaskedBlock:
        if block not in self._masked_blocks:
            self._masked_blocks[block] = MaskedBlock(self.prose, block, self.between)
        return self._masked_blocks[block]

    @cached_property
    def sentence_blocks(self) -> list[Block]:
        """The blocks that hold sentences directly."""
        return [
            block
            for block in self.prose.blocks
            if block.kind in _OF_SENTENCES or (block.kind is BlockKind.NOTE and not block.label)
        ]

    @cached_property
    def citing_blocks(self) -> list[Block]:
        """Those of `sentence_blocks` that hold a citation."""
        starts = [*self._starts, len(self.prose.text)]
        return [
            block
            for block in (self.sentence_blocks if self._starts else ())
            if starts[bisect_left(self._starts, block.start)] < block.end
        ]

    def is_own_prose(self, offset: int) -> bool:
        document = self.document
        assert isinstance(document, ProseDocument)
        return document.is_prose_at(offset) and offset not in document.references.ranges

    def _inline_quotations(self) -> Iterator[Quotation]:
        text = self.prose.text
        has_singles = "'" in text or "‘" in text
        for block in self.citing_blocks:
            start, end = block.start, block.end
            if MARKS.search(text, start, end) or (has_singles and _SINGLE.search(text, start, end)):
                yield from self._masked(block).quotations()

    def _block_quotations(self) -> Iterator[Quotation]:
        blocks = self.prose.blocks
        for index, block in enumerate(blocks):
            if block.kind is BlockKind.QUOTE:
                from brenner_lint.citations.attribution.block_quotes import (
                    block_quotation,
                    neighbours_of,
                )

                neighbours = neighbours_of(self.prose, index, self._masked)
                if quotation := block_quotation(self._masked(block), neighbours):
                    yield quotation

    def _names_a_source(self, quotation: Quotation) -> bool:
        """A footnote that cites nothing is only a remark."""
        return any(citation.form.names_a_source for citation in self.followed(quotation.citations))

    @cached_property
    def _quoted_in_prose(self) -> list[Quotation]:
        """Words are counted once: as a block, unless marks in it have a citation of their own."""
        inline = list(filter(self._names_a_source, self._inline_quotations()))
        firm = {
            citation.start
            for quotation in inline
            if quotation.is_firm
            for citation in quotation.citations
        }
        blocks = [
            quotation
            for quotation in filter(self._names_a_source, self._block_quotations())
            if firm.isdisjoint(citation.start for citation in quotation.citations)
        ]
        in_blocks = Ranges(
            quotation.at.offsets for quotation in blocks if isinstance(quotation.at, Stretch)
        )
        every = [
            *blocks,
            *(quotation for quotation in inline if _start(quotation) not in in_blocks),
        ]
        return sorted(
            (quotation for quotation in every if self.is_own_prose(_start(quotation))), key=_start
        )

    @property
    def quotations(self) -> list[Quotation]:
        """Every quotation that is attributed to a source."""
        return self._quoted_in_prose + self._quoted_in_fields

    # Claims

    def sentence_at(self, offset: int) -> Stretch:
        blocks = self.sentence_blocks
        index = bisect_right(blocks, offset, key=lambda block: block.start)
        holding = (blocks[at] for at in range(index - 1, -1, -1) if blocks[at].end > offset)
        if (block := next(holding, None)) is None:
            return Stretch(self.prose, offset, offset)
        masked = self._masked(block)
        return masked.stretch(*masked.sentence_at(offset - block.start))

    @cached_property
    def _in_notes(self) -> Ranges:
        return Ranges(block.offsets for block in self.prose.blocks if block.kind is BlockKind.NOTE)

    def claim(self, start: int, end: int) -> Claim:
        """A stretch of the prose. A footnote counts where it is referred to, not where it lies."""
        is_note = start in self._in_notes
        cited = self.between(start, end)
        own = [
            citation
            for citation in cited
            if is_note or citation.form.is_indirect or citation.start not in self._in_notes
        ]
        quotations = self._quoted_in_prose
        first, last = (bisect_left(quotations, offset, key=_start) for offset in (start, end))
        return Claim(Stretch(self.prose, start, end), self.followed(own), quotations[first:last])

    @cached_property
    def in_links(self) -> Ranges:
        return Ranges(mark.offsets for mark in self.prose.marked(MarkKind.LINK))

    @cached_property
    def in_quotations(self) -> Ranges:
        return Ranges(
            quotation.at.offsets
            for quotation in self._quoted_in_prose
            if isinstance(quotation.at, Stretch)
        )

    def without_citations(self, block: Block) -> str:
        """Its words, with spaces for citations, page numbers and code."""
        masks = re.finditer(f"[{MASKS}]+", self._masked(block).text)
        return blanked(self.prose.words[block.start : block.end], (mask.span() for mask in masks))

    def claims_in(self, block: Block) -> Iterator[Claim]:
        """Each sentence of a block that cites."""
        if self.between(block.start, block.end):
            for start, end in self._masked(block).sentences():
                words = self.prose.text[block.start + start : block.start + end]
                claim = self.claim(block.start + end - len(words.lstrip()), block.start + end)
                if claim.citations and self.is_own_prose(claim.words.end - 1):
                    yield claim

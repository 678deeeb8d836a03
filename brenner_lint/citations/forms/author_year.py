"""`(Mill, 2024)` and `Mill et al. (2024)`: a reference of the list, the library or the pack."""

import re
from collections.abc import Iterator

from brenner_lint.citations.model import Citation, CitationContext, Form
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.prose.model import Block, BlockKind
from brenner_lint.prose.reference_words import UNDATED, YEAR
from brenner_lint.sources.source import Missing, Resolution, Resolved, Unknown

# The end of a year that closes a citation, or that another follows. Most prose has none.
_SIGN = rf"(?:{YEAR}[a-z]?|{UNDATED})(?:\s?[])]|[;,:]|(?<=[.,l] ....))"


def _dated_blocks(document: ProseDocument) -> Iterator[Block]:
    prose = document.prose
    if not any(sign in prose.words for sign in ("(", "[", "et al")):
        return
    sign = re.compile(_SIGN)
    for block in prose.blocks if sign.search(prose.words) else ():
        holds_sentences = block.kind in (BlockKind.TEXT, BlockKind.HEADING)
        if holds_sentences and sign.search(prose.words, *block.offsets):
            is_listed = (block.start + block.end) // 2 in document.references.ranges
            yield from [block] if document.is_prose_at(block.start) and not is_listed else []


class AuthorYearForm(Form):
    """Its key is the byline as it is written, and its locator the year."""

    may_be_quoted = True

    def find_beside(self, document: ProseDocument, others: CitationContext) -> Iterator[Citation]:
        if blocks := list(_dated_blocks(document)):
            from brenner_lint.citations.bylines.choosing import citations_in

            yield from citations_in(blocks, self, document, others)

    def resolve(self, citation: Citation, context: CitationContext) -> Resolution:
        from brenner_lint.citations.bylines.references import References

        references = context.repo.once(References, context.document)
        fitting = references.fitting(citation.key, citation.locator)
        sources = [candidate.source(context) for candidate in fitting]
        if len({str(source.work()) for source in sources}) > 1:
            return Unknown("several references have its first author and its year")
        if sources:
            return Resolved(sources[:1])
        if references.are_incomplete:
            return Unknown("its library is not at hand")
        return Missing(references.why_none(citation.key, citation.locator))


AUTHOR_YEAR = AuthorYearForm()

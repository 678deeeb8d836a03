"""`(Mill, 2024)` and `Mill et al. (2024)`: a reference of the list, the library or the pack."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from brenner_lint.citations.model import Citation, CitationContext, Form
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.prose.model import Block, BlockKind
from brenner_lint.prose.reference_words import UNDATED
from brenner_lint.sources.source import Missing, Resolution, Resolved, Unknown
from brenner_lint.syntax.searching import near

# A year that closes a citation, that another follows, or that follows "et al." or a comma. Most
# prose has none. It starts with a set of digits, which `re` skips ahead to.
_YEAR_SIGN = r"[12][05-9][0-9][0-9](?<![\w§#-]....)(?:[a-z]?(?:\s?[])]|[;,:])|(?<=[.,l] ....))"
_MOST_COMPARED = 5
_UNDATED_SIGNS = ("n.d.", "n press", "orthcoming")


def _dated_blocks(document: ProseDocument) -> Iterator[Block]:
    words = document.prose.words
    signs = [year.start() for year in re.finditer(_YEAR_SIGN, words)]
    signs += (undated.start() for undated in near(UNDATED, words, _UNDATED_SIGNS, len("I")))
    signs.sort()
    for block in document.prose.blocks if signs else ():
        is_dated = bisect_left(signs, block.start) < bisect_left(signs, block.end)
        if is_dated and block.kind in (BlockKind.TEXT, BlockKind.HEADING):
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
        sources = [candidate.source(context) for candidate in fitting[:_MOST_COMPARED]]
        if len({str(source.work()) for source in sources}) > 1:
            return Unknown("several references have its first author and its year")
        if sources:
            return Resolved(sources[:1])
        if references.are_incomplete:
            return Unknown("its library is not at hand")
        return Missing(references.why_none(citation.key, citation.locator))


AUTHOR_YEAR = AuthorYearForm()

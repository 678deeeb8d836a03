"""`[3]`, `[1, 3]` and `[2-4]`, raised or in round brackets too: entries of the reference list."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from brenner_lint.citations.brackets import Brackets, numbers_in
from brenner_lint.citations.entry_sources import entry_source
from brenner_lint.citations.model import Citation, CitationContext, Form
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.phrases import listed
from brenner_lint.prose.model import MarkKind
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.source import Missing, Resolution, Resolved
from brenner_lint.syntax.text import Ranges


def _entries_cited(citations: list[Citation], document: ProseDocument) -> int:
    cited = {number for citation in citations for number in numbers_in(citation.key)}
    return len(cited & document.references.by_number.keys())


def is_in_square_brackets(citation: Citation, text: str) -> bool:
    return text[citation.end : citation.end + 1] == "]"


class NumberForm(Form):
    is_of_reports = True
    may_be_quoted = True

    def _in_square_brackets(self, document: ProseDocument) -> Iterator[Citation]:
        text = document.prose.text
        brackets = Brackets(document).citing if "[" in text else []
        for (numbers, inside, _), following in zip_longest(brackets, brackets[1:]):
            key = inside.text
            if following and re.fullmatch(
                r"\] ?[-–] ?\[", text[inside.end : following.inside.start]
            ):
                between = range(numbers[-1] + 1, following.numbers[0])  # as in "[2]–[5]"
                key += f",{between[0]}-{between[-1]}" if between else ""
            yield Citation(inside.start, inside.end, self, key, inside)

    def _in_another_style(self, document: ProseDocument) -> list[Citation]:
        from brenner_lint.citations.number_styles import plausible, raised_numbers, round_numbers

        references = document.references
        styles = [
            [
                self.cite(document, *group)
                for group in plausible(style(document.prose), references.by_number)
                if group.start not in references.ranges
            ]
            for style in (raised_numbers, round_numbers)
        ]
        return max(styles, key=lambda citations: _entries_cited(citations, document))

    def find(self, document: ProseDocument, repo: Repo) -> Iterator[Citation]:
        """A document cites in one style: that which reaches most of its entries."""
        if not (entries := document.references.by_number):
            return
        citations = list(self._in_square_brackets(document))
        reached = _entries_cited(citations, document)
        if reached < len(entries):
            others = self._in_another_style(document)
            if _entries_cited(others, document) >= max(reached + 1, len(entries) / 2):
                citations = others
        in_fields = Ranges(mark.offsets for mark in document.prose.marked(MarkKind.KEY))
        yield from (citation for citation in citations if citation.end - 1 not in in_fields)

    def resolve(self, citation: Citation, context: CitationContext) -> Resolution:
        document = context.document
        assert isinstance(document, ProseDocument)
        entries, numbers = document.references.by_number, numbers_in(citation.key)
        if absent := [f"[{number}]" for number in numbers if number not in entries]:
            message = f"the reference list has no entry {listed(absent, 'or', 4)}"
            return Missing(message, not is_in_square_brackets(citation, document.prose.text))
        return Resolved([entry_source(entries[number], context) for number in numbers])


NUMBER = NumberForm()

"""`§2` and `§1-3`: sections of the transcript."""

import re
from collections.abc import Iterator

from brenner_lint.citations.model import Citation, CitationContext, Form
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.phrases import listed
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.threads import evidence_for
from brenner_lint.sources.source import Missing, Resolution, Resolved, Unknown

_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,9})*"
_SECTION = re.compile(rf"§§?[ \xa0]?({_NUMBER})(?:(?:[-–—]| ?[-–—] ?§ ?)({_NUMBER}))?")
_WIDEST_RANGE = 1000


def _numbers(citation: Citation) -> list[str]:
    """Of a vast range, only the ends."""
    first, last = citation.key, citation.locator
    if first.isdecimal() and last.isdecimal() and 0 <= int(last) - int(first) <= _WIDEST_RANGE:
        return [str(number) for number in range(int(first), int(last) + 1)]
    return [first, last] if last else [first]


class SectionForm(Form):
    is_of_thread = True
    may_be_prose = True
    may_be_quoted = True

    def find(self, document: ProseDocument, repo: Repo) -> Iterator[Citation]:
        if repo.once(evidence_for, document).is_thread:
            for match in _SECTION.finditer(document.prose.with_code):
                citation = self.cite(document, *match.span(), match[1])
                yield citation._replace(locator=match[2]) if match[2] else citation

    def resolve(self, citation: Citation, context: CitationContext) -> Resolution:
        if (transcript := context.repo.transcript) is None:
            return Unknown("no transcript")
        sections = {number: transcript.section(number) for number in _numbers(citation)}
        if absent := [f"§{number}" for number, section in sections.items() if not section]:
            last = next(reversed(transcript.sections), None)
            extent = f"its last is §{last}" if last else "it has no numbered headings"
            return Missing(f"{transcript.path} has no {listed(absent, 'or', 3)}; {extent}")
        return Resolved([section.source for section in sections.values() if section])


SECTION = SectionForm()

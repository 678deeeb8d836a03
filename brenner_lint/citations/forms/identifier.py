"""A DOI, PMID, PMCID, arXiv id or link, which names its source itself."""

import re
from collections.abc import Iterator

from brenner_lint.citations.model import Citation, CitationContext, Form
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.prose.model import MarkKind
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.identifiers import DOI_PREFIX, trimmed
from brenner_lint.sources.source import Resolution, Resolved, Source, Unknown
from brenner_lint.syntax.searching import near
from brenner_lint.syntax.text import Ranges

_SIGNS = ("10.", "PM", "pmid", "pmc", "iv:", "IV:", "ed:")
_IDENTIFIER = rf"""(?x) (?<![\w/])
    (?: (?i:doi:\s?)? {DOI_PREFIX}/(?:[^\s"”<>|\]]|<(?=[0-9]))++
      | (?i:pmid:?\s?|pubmed:)[0-9]{{1,9}}\b
      | (?i:pmc(?:id)?:\s?)?PMC[0-9]{{3,9}}\b
      | (?i:arxiv:\s?)(?:[0-9]{{4}}\.[0-9]{{4,5}}|[a-z-]+(?:\.[A-Z]{{2}})?/[0-9]{{7}})
        (?:v[0-9]+)? )"""
_KEY_START = re.compile(r"@\{?(?:\w+:)?\Z")
_ZOTERO = "zotero://"  # names a work too, though only Zotero can follow it
_SCHEMES = ("http://", "https://", "doi:", _ZOTERO)


def is_misread(identifier: str, context: CitationContext) -> bool:
    """In a PDF, one that does not exist is more likely our slip than the author's."""
    if not context.document.may_be_misread:
        return False
    return any(not line.is_found for line in context.repo.locked(identifier)[:1])


class IdentifierForm(Form):
    may_be_quoted = True

    def _written_out(self, document: ProseDocument) -> Iterator[tuple[int, str]]:
        prose = document.prose
        for match in near(_IDENTIFIER, prose.words, _SIGNS, len("doi: ")):
            yield match.start(), trimmed(match[0])
        if prose.addresses:
            unread = Ranges(
                mark.offsets
                for mark in prose.marks
                if mark.kind in (MarkKind.CODE, MarkKind.TARGET)
            )
            for match in prose.addresses:
                if match[0].startswith(("http", "www")) and match.start() not in unread:
                    yield match.start(), trimmed(match[0])

    def find(self, document: ProseDocument, repo: Repo) -> Iterator[Citation]:
        marks = document.prose.marked(MarkKind.LINK)
        links = [mark for mark in marks if mark.value.lower().startswith(_SCHEMES)]
        for link in links:
            yield self.cite(document, link.start, link.end, link.value)
        in_links = Ranges(link.offsets for link in links)
        for start, written in self._written_out(document):
            # After an "@" it is a key, which its library may define.
            is_key = _KEY_START.search(document.prose.text, max(start - 12, 0), start)
            if start not in in_links and not is_key:
                yield self.cite(document, start, start + len(written), written)

    def resolve(self, citation: Citation, context: CitationContext) -> Resolution:
        if citation.key.startswith(_ZOTERO):  # it stands beside the work's real citation, if any
            return Resolved([])
        if is_misread(citation.key, context):
            return Unknown("its identifier may have been misread")
        return Resolved([Source(citation.key, [citation.key])])


IDENTIFIER = IdentifierForm()

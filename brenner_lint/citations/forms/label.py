"""PaperQA's `(smith2020title pages 3-4)`, which its reference list repeats before each entry."""

import re
from collections.abc import Iterator

from brenner_lint.citations.entry_sources import entry_source
from brenner_lint.citations.model import Citation, CitationContext, Form
from brenner_lint.formats.document import Document
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.phrases import did_you_mean, quoted
from brenner_lint.prose.references import LABEL_PATTERN, ListEntry
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.source import Missing, Resolution, Resolved

_WITH_YEAR = r"[^\W\d].*(?:[0-9]{4}|Unknownyear)[^\W\d]"


def _entries(document: Document, repo: Repo) -> dict[str, ListEntry]:
    """One work may have an entry for each of its passages. The first stands for them all."""
    entries = document.references.entries if isinstance(document, ProseDocument) else []
    return {entry.name: entry for entry in reversed(entries) if entry.name}


class LabelForm(Form):
    is_of_reports = True

    def find(self, document: ProseDocument, repo: Repo) -> Iterator[Citation]:
        words = document.prose.words
        if "pages" not in words and " chunk " not in words and " media " not in words:
            return
        entries = repo.once(_entries, document)
        for match in re.finditer(
            rf"(?:(?<=[(,;])|(?<=[,;] )|(?<= and )){LABEL_PATTERN}(?=\s*[,;)]| and )", words
        ):
            is_label = match["name"] in entries or re.compile(_WITH_YEAR).match(match["name"])
            if is_label and match.start() not in document.references.ranges:
                yield self.cite(document, *match.span(), match["name"])

    def resolve(self, citation: Citation, context: CitationContext) -> Resolution:
        entries = context.repo.once(_entries, context.document)
        if entry := entries.get(citation.key):
            return Resolved([entry_source(entry, context)])
        hint = did_you_mean(citation.key, entries)
        return Missing(f"the reference list has no entry {quoted(citation.key, 200)}{hint}")


LABEL = LabelForm()

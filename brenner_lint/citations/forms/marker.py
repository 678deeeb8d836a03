"""`[inference]` and `[external: …]`: labels that stand in for a citation in an artifact."""

import re
from collections.abc import Container, Iterator

from brenner_lint.citations.model import Citation, CitationContext, Form
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.formats.threads.artifact import Artifact
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.source import Resolution, Resolved

EXTERNAL = "external:"
_LABEL = re.compile(r"\[[ \t]*([^\[\]:\\\n]{1,60})(:[^\[\]]{0,1000})?\]")
_BARE = re.compile(r"(?i)(?<!\[)\binference\b")


def _labels(text: str, markers: Container[str]) -> Iterator[tuple[re.Match[str], str]]:
    for match in _LABEL.finditer(text):
        label = match[1].strip().lower()
        if label in markers:
            yield match, label
        elif label == "external" and match[2]:
            yield match, EXTERNAL


def has_marker(text: str, markers: Container[str]) -> bool:
    return any(_labels(text, markers))


class MarkerForm(Form):
    is_of_thread = True
    names_a_source = False
    may_be_quoted = True

    def find(self, document: ProseDocument, repo: Repo) -> Iterator[Citation]:
        prose, markers = document.prose, repo.config.markers
        for match, label in _labels(prose.with_code, markers):
            yield self.cite(document, *match.span(), label)
        if isinstance(document, Artifact) and "inference" in markers:
            for field in document.labelled("anchors"):
                start, end = prose.offset_of(field.start), prose.offset_of(field.end)
                if word := _BARE.search(prose.with_code, start, end):
                    yield self.cite(document, *word.span(), "inference")

    def resolve(self, citation: Citation, context: CitationContext) -> Resolution:
        return Resolved([])


MARKER = MarkerForm()

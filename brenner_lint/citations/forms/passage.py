"""A concept's `passage_id`: a row of the `passages.*` file beside it."""

from brenner_lint.citations.model import Citation, CitationContext, Form
from brenner_lint.formats import layout
from brenner_lint.formats.concepts import Passages
from brenner_lint.formats.document import Document
from brenner_lint.matching.searchable import Searchable
from brenner_lint.phrases import quoted
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.source import Missing, Passage, Resolution, Resolved, Source, Unknown


def _rows_beside(document: Document, repo: Repo) -> dict[str, str | None]:
    """Empty if there is no such file, or one cannot be read."""
    siblings = filter(repo.exists, layout.passages_beside(document.path))
    files = [repo.load(Passages, path, noting="so excerpts were not checked") for path in siblings]
    if None in files:
        return {}
    return {key: text for file in files if file for key, text in file.by_id.items()}


class PassageForm(Form):
    """The citation's locator holds the passage itself, where the concept carries it."""

    def resolve(self, citation: Citation, context: CitationContext) -> Resolution:
        text: str | None = citation.locator
        if not text and citation.key:
            rows = context.repo.once(_rows_beside, context.document)
            if rows and citation.key not in rows:
                return Missing(f"the passages file has no passage {quoted(citation.key)}")
            text = rows.get(citation.key)
        if not text:
            return Unknown("no passage at hand")
        passages = [Passage.at("its passage", Searchable(text), citation.at)]
        return Resolved(
            [Source(citation.key, passages=lambda _: passages, is_part=True, about=text)]
        )


PASSAGE = PassageForm()

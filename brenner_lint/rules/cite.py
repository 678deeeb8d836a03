"""Citations that lead nowhere."""

from collections.abc import Iterator

from brenner_lint.citations.footnote import FOOTNOTE
from brenner_lint.citations.said import Said
from brenner_lint.formats.document import ProseDocument
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule
from brenner_lint.sources.source import Missing


@rule("cite/unknown-footnote", Severity.ERROR, "Write the note, or correct its label.")
def unknown_footnote(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A footnote such as `[^a]` has no definition.

    ```diff
    # artifact.md
    +Rye rises sooner.[^rye]
    ```
    """
    said = repo.once(Said, document)
    for citation in said.of_form(FOOTNOTE):
        if isinstance(resolution := said.resolve(citation), Missing):
            yield Problem(said.prose.span(citation.start - 1, citation.end + 1), resolution.message)

"""What readers said of whether a source supports a claim."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from brenner_lint.citations.index import CitationIndex
from brenner_lint.formats.layout import REVIEWS
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.phrases import quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule
from brenner_lint.sources.reviews import ADVERSE, Review, Reviews, that_stands

if TYPE_CHECKING:
    from brenner_lint.rules.review.pairs import Pair


def with_reviews(document: ProseDocument, repo: Repo) -> list[tuple["Pair", list[Review]]]:
    """Each pair of a claim and a source, with the latest review of each reader."""
    from brenner_lint.rules.review.pairs import pairs_in

    reviews = repo.stored(REVIEWS, Reviews)
    return [
        (pair, reviews.of(pair.id) if reviews else []) for pair in repo.once(pairs_in, document)
    ]


def reviewed(document: ProseDocument, repo: Repo) -> list[tuple["Pair", list[Review]]]:
    """Those that have any. Without the file, no sentence is looked at."""
    every = repo.once(with_reviews, document) if repo.stored(REVIEWS, Reviews) else []
    return [(pair, reviews) for pair, reviews in every if reviews]


@rule(
    "review/adverse", Severity.WARNING, "Reword the claim to what the source says, or cite another."
)
def adverse(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A reader found the claim overstated, contradicted or not in its source.

    A person's verdict outranks a model's. Among equals an adverse one stands. It needs no copy.

    ```diff
    # reviews.jsonl
    +{"id": "19a96bfbef542304", "by": "a-model", "model": true, "verdict": "not-found"}
    # paper.qmd
    +
    +Rye is quick (doi:10.5555/crumb.2025.031).
    ```
    """
    for pair, reviews in reviewed(document, repo):
        if (review := that_stands(reviews)) and review.verdict in ADVERSE:
            yield Problem(pair.claim.words.span, f"the review against {pair.source.name}: {review}")


@rule("review/bad-passage", Severity.ERROR, "Review the claim again, with the source's own words.")
def bad_passage(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """The passage that a review rests on is not in the copy.

    ```diff
    # reviews.jsonl
    +{"id": "19a96bfbef542304", "by": "a-model", "verdict": "supported", "passage": "rye won"}
    # paper.qmd
    +
    +Rye is quick (doi:10.5555/crumb.2025.031).
    ```
    """
    for pair, reviews in reviewed(document, repo):
        from brenner_lint.rules.review.pairs import has_passage

        for review in (review for review in reviews if review.passage):
            if (
                has_passage(pair.source, review.passage, repo.once(CitationIndex, document))
                is False
            ):
                lacking = f"{pair.source.name} lacks the passage {quoted(review.passage, 200)}"
                yield Problem(pair.claim.words.span, f"{lacking}, which {review.byline} gave")


@rule("review/missing", Severity.OFF, "Read the source: `brenner-lint review`.")
def missing(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A cited sentence has no review. As an error, it lets a lab merge only what someone has read.

    ```diff
    # .brenner-lint.yaml
    +rules: {review/missing: error}
    ```
    """
    for _, together in groupby(
        repo.once(with_reviews, document), lambda one: one[0].claim.words.start
    ):
        pairs, reviews = zip(*together, strict=True)
        if not any(reviews):
            yield Problem(pairs[0].claim.words.span, "nobody has reviewed this claim")

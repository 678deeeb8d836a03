"""`reviews.jsonl`: what readers said of whether a source supports a claim."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from brenner_lint.phrases import one_line, shortened
from brenner_lint.schema.json_lines import StoredLines, as_line
from brenner_lint.syntax.file import File

SUPPORTED, UNCLEAR = "supported", "unclear"
ADVERSE = ("overstated", "contradicted", "not-found")
VERDICTS = (SUPPORTED, *ADVERSE, UNCLEAR)
WITH_PASSAGE = VERDICTS[:3]

_BY_WEIGHT = (UNCLEAR, SUPPORTED, "not-found", "overstated", "contradicted")


class Review(NamedTuple):
    """Its fields are the keys of its line."""

    id: str
    by: str
    verdict: str
    model: bool = False
    at: str = ""
    source: str = ""
    claim: str = ""  # for those who read the file; only the id ties it to a sentence
    passage: str = ""
    note: str = ""

    @classmethod
    def of(cls, fields: dict[str, Any]) -> "Review":
        return cls(**{key: fields[key] for key in cls._fields if key in fields})

    @property
    def line(self) -> str:
        return as_line({key: value for key, value in self._asdict().items() if value != ""})

    @property
    def reviewer(self) -> tuple[str, bool]:
        return self.by, self.model

    @property
    def weight(self) -> tuple[bool, int]:
        """A person's outranks a model's, and among equals an adverse one stands."""
        return not self.model, _BY_WEIGHT.index(self.verdict)

    @property
    def byline(self) -> str:
        return f"{shortened(one_line(self.by), 80)} ({'a model' if self.model else 'a person'})"

    def __str__(self) -> str:
        note = f": {shortened(one_line(self.note), 500)}" if self.note else ""
        return f"{self.verdict.replace('-', ' ')}, says {self.byline}{note}"


def that_stands(reviews: Iterable[Review]) -> Review | None:
    return max(reviews, key=lambda review: (review.weight, review.at), default=None)


def is_ours(file: File) -> bool:
    return '"verdict"' in file.preview or '{"version"' in file.preview[:1000]


def read_lines(file: File) -> StoredLines:
    return StoredLines(file, "reviews", "reviews.jsonl")


class Reviews:
    def __init__(self, file: File) -> None:
        self.stored = read_lines(file)
        self._latest: dict[str, dict[tuple[str, bool], Review]] = {}
        # A merge may leave two lines of one reviewer.
        every = map(Review.of, self.stored.objects.values())
        for review in sorted(every, key=lambda review: (review.at, review.weight)):
            self._latest.setdefault(review.id, {})[review.reviewer] = review

    def of(self, id: str) -> list[Review]:
        """The latest of each reviewer."""
        return list(self._latest.get(id, {}).values())

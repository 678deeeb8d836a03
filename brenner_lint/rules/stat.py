"""Statistics that contradict themselves."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint.citations.attribution import quotation_marks
from brenner_lint.citations.index import CitationIndex
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.problem import Problem, Severity
from brenner_lint.prose.model import BlockKind, Prose
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule
from brenner_lint.syntax.text import Ranges, Span, blanked

if TYPE_CHECKING:
    from brenner_lint.stats.model import Estimate, Test
    from brenner_lint.stats.spelling import Respelt

# Not compiled, since most files report no statistics.
_SIGN = r"CI|onfidence [Iil]|=[^=]{1,80}?\b_?[pP](?:\b|_)"
_CORRECTION = (
    r"(?i)bonferr?on|\bholm\b|tukey|[sš]id[aá]k|scheff|\bdunn|hochberg|false.discovery|\bFDR\b"
    r"|\bFWER?\b|family.?wise|greenhouse.geisser|huynh|sphericity|yates|multiplicity|permutation"
    r"|multiple.(?:compar|test|hypoth)|(?:adjusted|corrected)\W+p\b"
)
_OTHER_NULL = r"(?i)non.?inferior|equivalen"


class _Paragraph(NamedTuple):
    prose: Prose
    start: int
    respelt: "Respelt"
    tests: list["Test"]
    estimates: list["Estimate"]

    def span(self, start: int, end: int) -> Span:
        first, last = self.respelt.original(start, end)
        return self.prose.span(self.start + first, self.start + last)


def _paragraphs(document: ProseDocument, repo: Repo) -> list[_Paragraph]:
    """Those of the author's own that may report a statistic, without their quotations."""
    prose = document.prose
    if not any(sign in prose.text for sign in ("CI", "onfidence ", "=")) or not re.search(
        _SIGN, prose.text
    ):
        return []
    from brenner_lint.stats.reading import estimates_in, tests_in
    from brenner_lint.stats.spelling import respelt

    index, paragraphs = repo.once(CitationIndex, document), []
    quoted = Ranges(block.offsets for block in prose.blocks if block.kind is BlockKind.QUOTE)
    for start, end, kind, *_ in prose.blocks:
        text = prose.with_math[start:end]
        if kind is not BlockKind.TEXT or start in quoted or not re.search(_SIGN, text):
            continue
        if index.is_own_prose((start + end) // 2):
            plain = respelt(blanked(text, quotation_marks.pairs(text)))
            found = list(tests_in(plain.text)), list(estimates_in(plain.text))
            paragraphs.append(_Paragraph(prose, start, plain, *found))
    return paragraphs


@rule("stat/interval", Severity.ERROR, "Copy the estimate and its bounds from the analysis again.")
def interval(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """An estimate lies outside its own confidence interval, or a ratio's bounds are reversed.

    The estimate must be labelled as a ratio of odds, hazards or risks, or as a mean, a difference
    or a coefficient. It is silent where only the signs are at odds, and on an interval that follows
    a p, a standard error or an effect size.

    ```diff
    # paper.qmd
    +
    +Mould was commoner (OR 2.9, 95% CI 1.2 to 2.3).
    ```
    """
    for paragraph in repo.once(_paragraphs, document):
        from brenner_lint.stats.judging import interval_fault

        for estimate in paragraph.estimates:
            if fault := interval_fault(estimate):
                yield Problem(paragraph.span(estimate.start, estimate.end), fault)


@rule(
    "stat/p-value",
    Severity.WARNING,
    "Copy the statistic, its df and its p from the analysis again.",
)
def p_value(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A p is out by a factor of 2.5 or more from the one that its t, F, χ² or r gives.

    A one-tailed p is fine, and two values under 0.0001 agree. A p that is too large is fine if the
    file names a correction for multiple tests or for sphericity.

    ```diff
    # paper.qmd
    +
    +Rye rose sooner, t(210) = 1.41, p = .017.
    ```
    """
    if paragraphs := [one for one in repo.once(_paragraphs, document) if one.tests]:
        from brenner_lint.stats.judging import p_fault

        is_corrected = bool(re.search(_CORRECTION, document.prose.words))
        for paragraph, test in ((one, test) for one in paragraphs for test in one.tests):
            if fault := p_fault(test, is_corrected=is_corrected):
                yield Problem(paragraph.span(test.start, test.p.end), fault)


@rule("stat/p-interval", Severity.WARNING, "Check that the interval and the p are of one analysis.")
def p_interval(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A ratio's 95% interval and its p plainly disagree.

    The interval excludes 1 and implies p < 0.025, and p is over 0.1. Or it includes 1 and implies
    p > 0.1, and p is at most 0.05. A paragraph on non-inferiority or equivalence is left alone.

    ```diff
    # paper.qmd
    +
    +Mould was commoner (OR 2.5, 95% CI 1.6 to 3.9; p = 0.42).
    ```
    """
    for paragraph in repo.once(_paragraphs, document):
        from brenner_lint.stats.judging import p_interval_fault

        for estimate in (
            () if re.search(_OTHER_NULL, paragraph.respelt.text) else paragraph.estimates
        ):
            if estimate.p and (fault := p_interval_fault(estimate)):
                yield Problem(paragraph.span(estimate.start, estimate.p.end), fault)

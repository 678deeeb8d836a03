"""Whether the source says what is quoted."""

from collections.abc import Iterator

from brenner_lint.formats.artifact import Artifact
from brenner_lint.formats.document import QuotesSources, SourcedQuotation
from brenner_lint.matching.verdict import Verdict
from brenner_lint.phrases import quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.quote.comparing import Comparison, Result, comparisons
from brenner_lint.rules.registry import counter, rule
from brenner_lint.tally import Tally

Quoting = Artifact | QuotesSources


def _with(result: Result, document: Quoting, repo: Repo) -> list[Comparison]:
    return [found for found in repo.once(comparisons, document) if found.result is result]


def _beside_source(
    comparison: Comparison, lead: str, text: str, passage: tuple[int, int]
) -> Problem:
    """A problem that shows the source's words beside the quotation's."""
    from brenner_lint.matching.nearest import difference

    original = comparison.original
    assert original is not None
    name, place = original.locate(original.source, *passage)
    both = difference(text, original.source.text[passage[0] : passage[1]])
    return Problem(
        comparison.quotation.span,
        f'{lead}{name} says "{both.original}"',
        related=[("source", place)],
        details=[f"quoted: {both.marked_quotation}", f"source: {both.marked_original}"],
    )


def not_held(comparison: Comparison, lead: str) -> Problem:
    span, found = comparison.quotation.span, comparison.match
    name = comparison.original.name if comparison.original else ""
    if comparison.note:
        message = f"these words are in {comparison.note}, not in what is cited"
        return Problem(span, message, f"Cite {comparison.note}.")
    if found.out_of_order:
        return Problem(span, f"{name} has these fragments, but in another order")
    if comparison.nearest:
        return _beside_source(comparison, lead, found.absent, comparison.nearest)
    if comparison.result is Result.NO_EXCERPT:
        return Problem(span, lead.removesuffix("; "))
    opening = comparison.original.source.unwrapped.strip() if comparison.original else ""
    says = f", which says {quoted(opening, 200)}" if len(opening) <= 200 else ""
    return Problem(
        span, f"nothing like {quoted(' '.join(found.absent.split()))} is in {name}{says}"
    )


@counter("quote")
def count_quotations(document: Quoting, repo: Repo) -> Tally:
    tally = Tally()
    if isinstance(document, QuotesSources) and (keys := document.sought):
        tally.quoting_objects[keys] = len(document.quotations)
    for comparison in repo.once(comparisons, document):
        if comparison.result is Result.VERIFIED:
            tally.quotes_verified += 1
        elif comparison.result is Result.MISMATCH:
            tally.quotes_failed += 1
        else:
            reason = "no excerpt" if comparison.result is Result.NO_EXCERPT else comparison.note
            tally.quotes_unchecked[reason] += 1
    return tally


@rule("quote/mismatch", Severity.ERROR, "Copy the source's words, or paraphrase without quoting.")
def mismatch(document: Quoting, repo: Repo) -> Iterator[Problem]:
    """The source does not hold the quoted words.

    Any changed word, digit, sign or unit counts, and so do fragments in another order.
    docs/quotations.md says exactly what may differ.

    ```diff
    # artifact.md
    -fell below 4.5"
    +fell below 5.4"
    ```
    """
    for comparison in _with(Result.MISMATCH, document, repo):
        yield not_held(comparison, "misquoted: ")


@rule("quote/inexact", Severity.WARNING, "Copy the source's spelling and punctuation.")
def inexact(document: Quoting, repo: Repo) -> Iterator[Problem]:
    """The words are there, but differ in case, accents, punctuation or how a symbol is spelt.

    The quotation still counts as verified.

    ```diff
    # artifact.md
    -when the pH fell
    +when the ph fell
    ```
    """
    for comparison in _with(Result.VERIFIED, document, repo):
        if (found := comparison.match).verdict is Verdict.INEXACT:
            passage = found.start, found.end
            yield _beside_source(comparison, "inexact: ", comparison.quotation.text, passage)


@rule("quote/altered-meaning", Severity.WARNING, "Quote the sentence with its own negation.")
def altered_meaning(document: Quoting, repo: Repo) -> Iterator[Problem]:
    """An ellipsis within a sentence drops a negation, or brackets add one.

    The negations are not, no, never, cannot, n't, without and "failed to".

    ```diff
    # artifact.md
    -fell below 4.5"
    +fell below 4.5 and did … resume"
    ```
    """
    for comparison in _with(Result.VERIFIED, document, repo):
        found = comparison.match
        if found.dropped or found.added:
            how = "the ellipsis drops" if found.dropped else "the brackets add"
            lead = f"{how} {quoted(found.dropped or found.added)}: "
            yield _beside_source(
                comparison, lead, comparison.quotation.text, (found.start, found.end)
            )


@rule(
    "quote/not-verbatim", Severity.WARNING, "Drop the quotation marks, or quote a verbatim excerpt."
)
def not_verbatim(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """The quoted excerpt is a paraphrase, so these are not the source's words.

    ```diff
    # artifact.md
    +Some "skipped the early rise" (EV-001#E2).
    ```
    """
    for comparison in _with(Result.VERIFIED, artifact, repo):
        if comparison.original and comparison.original.is_paraphrase:
            message = f"{comparison.original.name} is a paraphrase, not the source's words"
            yield Problem(comparison.quotation.span, message)


@rule("quote/no-excerpt", Severity.WARNING, "Add the passage as an excerpt, and cite that.")
def no_excerpt(artifact: Artifact, repo: Repo) -> Iterator[Problem]:
    """A whole record is cited, and neither its title nor an excerpt holds the quoted words.

    ```diff
    # artifact.md
    +They call it "a false dawn in the jar" (EV-001).
    ```
    """
    for comparison in _with(Result.NO_EXCERPT, artifact, repo):
        yield not_held(comparison, "no excerpt of the cited record holds these words; ")


@rule("quote/unchecked", Severity.OFF, "File a copy with `brenner-lint sources add ID FILE`.")
def unchecked(document: Quoting, repo: Repo) -> Iterator[Problem]:
    """A quotation could not be checked, most often because there is no local copy of its source.

    The summary counts these either way. Make it an error in CI, where the copies must be supplied.

    ```diff
    # .brenner-lint.yaml
    +rules: {quote/unchecked: error}
    # kb/flour.yaml
    -doi:10.5555/crumb.2025.031
    +doi:10.5555/crumb.2019.002
    ```
    """
    for quotation, _, _, _, _, reason in _with(Result.UNCHECKED, document, repo):
        source = quotation.source if isinstance(quotation, SourcedQuotation) else "the transcript"
        yield Problem(quotation.span, f"this quotation of {source} was not checked: {reason}")

"""Whether the source says what is quoted."""

from collections import Counter
from collections.abc import Iterator

from brenner_lint.formats.document import QuotesSources
from brenner_lint.formats.layout import QUOTATION_LOCK
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.matching.negation import denies
from brenner_lint.matching.verdict import Verdict
from brenner_lint.phrases import one_line, quoted
from brenner_lint.problem import Fix, Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.quote.comparing import Comparison, Result, comparisons
from brenner_lint.rules.quote.wording import beside_source, not_held
from brenner_lint.rules.registry import counter, rule
from brenner_lint.schema.json_lines import in_order
from brenner_lint.sources.recorded import QuotationLock
from brenner_lint.tally import Tally

Quoting = ProseDocument | QuotesSources


def _with(result: Result, document: Quoting, repo: Repo) -> list[Comparison]:
    return [
        comparison for comparison in repo.once(comparisons, document) if comparison.result is result
    ]


@counter("quote")
def count_quotations(document: Quoting, repo: Repo) -> Tally:
    tally, unchecked = Tally(), Counter[str]()
    if isinstance(document, QuotesSources) and (keys := document.sought):
        tally.quoting_objects = {keys: len(document.quotations)}
    for comparison in repo.once(comparisons, document):
        if comparison.result is Result.VERIFIED:
            tally.quotes_verified += 1
        elif comparison.result is Result.RECORDED:
            tally.quotes_recorded += 1
        elif comparison.result is Result.MISMATCH:
            tally.quotes_failed += 1
        else:
            unchecked[comparison.reason] += 1
    tally.quotes_unchecked = dict(unchecked)
    return tally


@rule(
    "quote/mismatch",
    Severity.ERROR,
    "Copy the source's words exactly, and check that the claim still follows from them.",
)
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
        if (match := comparison.match).verdict is Verdict.INEXACT:
            passage = match.start, match.end
            yield beside_source(comparison, "inexact: ", comparison.quotation.text, passage)


@rule("quote/altered-meaning", Severity.WARNING, "Quote the sentence with its own negation.")
def altered_meaning(document: Quoting, repo: Repo) -> Iterator[Problem]:
    """An ellipsis drops a negation, brackets add one, or the quotation starts just after one.

    The negations are not, no, never, cannot, n't, without and "failed to". One that stands within
    three words before the quotation counts unless the quoting sentence has a negation of its own.

    ```diff
    # artifact.md
    -fell below 4.5"
    +fell below 4.5 and did … resume"
    ```
    """
    for comparison in _with(Result.VERIFIED, document, repo):
        quotation, match = comparison.quotation, comparison.match
        if match.dropped:
            lead = f"the ellipsis drops {quoted(match.dropped)}: "
        elif match.added:
            lead = f"the brackets add {quoted(match.added)}: "
        elif match.clipped and quotation.sentence and not denies(quotation.sentence()):
            lead = f"the quotation starts just after {quoted(match.clipped)}: "
        else:
            continue
        assert comparison.passage is not None
        start = match.start
        if match.clipped:
            start = max(comparison.passage.words.text.rfind(match.clipped.split()[0], 0, start), 0)
        yield beside_source(comparison, lead, quotation.text, (start, match.end))


@rule(
    "quote/not-verbatim",
    Severity.WARNING,
    "Add the source's own words as an excerpt, and quote that.",
)
def not_verbatim(document: Quoting, repo: Repo) -> Iterator[Problem]:
    """The quoted excerpt is a paraphrase, so these are not the source's words.

    ```diff
    # artifact.md
    +Some "skipped the early rise" (EV-001#E2).
    ```
    """
    for comparison in _with(Result.VERIFIED, document, repo):
        if comparison.passage and comparison.passage.is_paraphrase:
            message = f"{comparison.passage.name} is a paraphrase, not the source's words"
            yield Problem(comparison.quotation.span, message)


@rule("quote/no-excerpt", Severity.WARNING, "Add the passage as an excerpt, and cite that.")
def no_excerpt(document: Quoting, repo: Repo) -> Iterator[Problem]:
    """A whole record is cited, and neither its title nor an excerpt holds the quoted words.

    Where a whole copy of the source is at hand, that decides instead.

    ```diff
    # doi_10.5555_crumb.2025.031.md -> elsewhere/survey.md
    # artifact.md
    +They call it "a false dawn in the jar" (EV-001).
    ```
    """
    for comparison in _with(Result.NO_EXCERPT, document, repo):
        yield not_held(comparison, "no excerpt of the cited record holds these words; ")


@rule("quote/unchecked", Severity.OFF, "File a copy with `brenner-lint sources add ID FILE`.")
def unchecked(document: Quoting, repo: Repo) -> Iterator[Problem]:
    """A quotation could not be checked, most often because there is no local copy of its source.

    The summary counts these either way. It is a warning where `quotations.lock` exists, unless the
    settings say otherwise. Make it an error in CI to merge only what someone's machine verified.

    ```diff
    # .brenner-lint.yaml
    +rules: {quote/unchecked: error}
    # kb/flour.yaml
    -doi:10.5555/crumb.2025.031
    +doi:10.5555/crumb.2019.002
    ```
    """
    for comparison in _with(Result.UNCHECKED, document, repo):
        first = comparison.quotation.citations[0]
        source = first.key if first.is_field else one_line(first.span.value)
        message = f"this quotation of {source} was not checked: {comparison.reason}"
        yield Problem(comparison.quotation.span, message)


@rule("quote/unrecorded", Severity.WARNING, "Add its line, so that others need no copy.", fix=True)
def unrecorded(document: Quoting, repo: Repo) -> Iterator[Problem]:
    """A quotation is verified against a copy here, and `quotations.lock` has no line for it.

    The hook adds the line. Without that file the rule is silent.

    ```diff
    # quotations.lock
    +{"version": 1}
    ```
    """
    verified = [one for one in _with(Result.VERIFIED, document, repo) if one.lines]
    if not verified or not (lock := repo.stored(QUOTATION_LOCK, QuotationLock)):
        return
    if lacking := [one for one in verified if not lock.recorded.issuperset(one.lines)]:
        new = (line.line for one in lacking for line in one.lines if line not in lock.recorded)
        fix = Fix(lock.path, content=in_order([*lock.stored.lines, *new]), only_adds_lines=True)
        for comparison in lacking:
            message = f"this quotation is verified here, but is not in {lock.path}"
            yield Problem(
                comparison.quotation.span, message, fix=None if lock.stored.refusal else fix
            )

"""What to say of a quotation that differs from its source."""

from brenner_lint.phrases import one_line, quoted
from brenner_lint.problem import Problem
from brenner_lint.prose.readers import COPIES
from brenner_lint.rules.quote.comparing import Comparison, Result
from brenner_lint.sources.source import Passage

_SHOWN_WHOLE = 200
_LONGEST_ABSTRACT = 6000
_IF_ABSTRACT = (
    "Copy the source's words exactly. If this copy is only the abstract, file the full text, "
    "or put `partial: true` in its front matter."
)


def beside_source(comparison: Comparison, lead: str, text: str, window: tuple[int, int]) -> Problem:
    """A problem that shows the source's words beside the quotation's."""
    from brenner_lint.matching.nearest import difference

    passage = comparison.passage
    assert passage is not None
    name, place = passage.locate(*window)
    both = difference(text, passage.words.text[window[0] : window[1]])
    return Problem(
        comparison.quotation.span,
        f'{lead}{name} says "{both.original}"',
        related=[("source", place)],
        details=[f"quoted: {both.marked_quotation}", f"source: {both.marked_original}"],
    )


def _may_be_abstract(passage: Passage) -> bool:
    is_copy = passage.name.lower().endswith(tuple(COPIES))
    return is_copy and len(passage.words.text) <= _LONGEST_ABSTRACT


def _may_be_from_full_text(
    comparison: Comparison, passage: Passage, window: tuple[int, int]
) -> bool:
    """Whether marking the copy as partial would leave these words unchecked."""
    from brenner_lint.matching.nearest import is_near_miss

    if not comparison.quotation.sentence or not _may_be_abstract(passage):
        return False
    return not is_near_miss(comparison.match.absent, passage.words.text[window[0] : window[1]])


def not_held(comparison: Comparison, lead: str) -> Problem:
    span, match, passage = comparison.quotation.span, comparison.match, comparison.passage
    assert passage is not None
    if holder := comparison.holder:
        return Problem(
            span, f"these words are in {holder}, not in what is cited", f"Cite {holder}."
        )
    if match.out_of_order:
        return Problem(span, f"{passage.name} has these fragments, but in another order")
    if window := comparison.nearest:
        problem = beside_source(comparison, lead, match.absent, window)
        is_in_doubt = _may_be_from_full_text(comparison, passage, window)
        return problem._replace(help=_IF_ABSTRACT) if is_in_doubt else problem
    if comparison.result is Result.NO_EXCERPT:
        return Problem(span, lead.removesuffix("; "))
    message = f"nothing like {quoted(one_line(match.absent))} is in {passage.name}"
    if len(whole := passage.words.unwrapped.strip()) <= _SHOWN_WHOLE:
        message += f", which says {quoted(whole, _SHOWN_WHOLE)}"
    return Problem(span, message, _IF_ABSTRACT if _may_be_abstract(passage) else "")

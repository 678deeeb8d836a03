"""Numbers that are bound to a value in a results file."""

import operator
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint import paths
from brenner_lint.formats.document import parse
from brenner_lint.formats.manuscripts.bindings import Binding, bindings_in, without_numbers
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule
from brenner_lint.syntax.text import Cause, Unreadable

if TYPE_CHECKING:
    from decimal import Decimal

_RELATIONS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}


class Bound(NamedTuple):
    binding: Binding
    value: "Decimal | None"
    fault: str = ""  # why there is no value

    @property
    def due(self) -> "Decimal":
        """The value, on the scale that the sentence uses."""
        assert self.value is not None
        is_fraction = abs(self.value) < 1 or self.binding.quantity.shows(100 * self.value)
        return 100 * self.value if self.binding.is_percentage and is_fraction else self.value

    @property
    def is_stale(self) -> bool:
        if self.value is None:
            return False
        _, quantity, *_, relation, may_be_equal = self.binding
        holds = relation != "=" and _RELATIONS[relation](self.due, quantity.value)
        return not holds and not (may_be_equal and quantity.shows(self.due))

    @property
    def can_be_rewritten(self) -> bool:
        """Only its author knows what an inequality should become."""
        return self.is_stale and self.binding.relation == "="

    @property
    def rewritten(self) -> str:
        """The value, written as the number is."""
        from brenner_lint.quantities.writing import written_like

        return written_like(self.due, self.binding.at.text, self.binding.quantity)


def _look_up(binding: Binding, repo: Repo) -> Bound:
    from brenner_lint.formats.manuscripts.results import NoValue, Results

    if paths.escapes(binding.path):
        return Bound(binding, None, f"{binding.path} lies outside the repository")
    if (file := repo.lasting_file(binding.path)) is None:
        own = repo.other_spelling(binding.path)
        reason = f"is spelt {own} in the repository" if own else "is missing, or git ignores it"
        return Bound(binding, None, f"{binding.path} {reason}")
    try:
        return Bound(binding, parse(Results, file, repo.config).value_at(binding.fragment))
    except NoValue as error:
        return Bound(binding, None, f"{binding.path} {error}")
    except Unreadable as error:
        if error.cause is Cause.NO_READER:
            repo.notes.append(str(error))
            return Bound(binding, None)
        return Bound(binding, None, str(error))


def bound_numbers(document: ProseDocument, repo: Repo) -> list[Bound]:
    every = bindings_in(document.prose, document.path)
    return [_look_up(binding, repo) for binding in every if document.is_prose_at(binding.at.start)]


@rule("number/stale", Severity.ERROR, "Update the number, and read its sentence again.")
def stale(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A bound number is not its value, rounded to the digits shown, or its inequality is false.

    There is no fix, because the sentence round it may now be wrong too.

    ```diff
    # metrics.json
    +{"auc": 0.8671}
    # paper.qmd
    +
    +The AUC was [0.89](../metrics.json#/auc).
    ```
    """
    for bound in repo.once(bound_numbers, document):
        if bound.is_stale:
            path, shown = bound.binding.path, bound.binding.at.text
            now = bound.rewritten
            if not bound.can_be_rewritten:
                now, shown = f"{bound.due:.4g}", f"{bound.binding.relation} {shown}"
            now = now if repo.config.show_values else "another value"
            yield Problem(bound.binding.at.span, f"{path} has {now}, not {shown}")


@rule(
    "number/bad-link",
    Severity.ERROR,
    "Link to one number, as in a.json#/auc or a.csv#arm=b&column=n.",
)
def bad_link(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A bound number's link leads to no one number.

    The file, key, column or row is missing, several rows match, or the value is no number.

    ```diff
    # metrics.json
    +{"auc": 0.8671}
    # paper.qmd
    +
    +The AUC was [0.87](../metrics.json#/acu).
    ```
    """
    for bound in repo.once(bound_numbers, document):
        if bound.fault:
            yield Problem(bound.binding.at.span, bound.fault)
    for comment in without_numbers(document.prose):
        yield Problem(comment.span, "no number stands straight before this comment")

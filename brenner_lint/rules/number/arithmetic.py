"""A percentage that its own counts contradict."""

import re
from collections.abc import Iterator

from brenner_lint.citations.index import CitationIndex
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule

_PERCENTAGE = r"\(([0-9]{1,3}(?:[.,][0-9]{1,6})?\s?\\?%)[),;]"
_OF = r"\s+(?:out\s+)?of\s+(?:the\s+)?|\s?/\s?"
# Any more, or a word that starts a phrase, and the percentage may be of something else.
_NOUN = r"(?:\s+(?!(?:in|of|with|at|and|or|had|to|for|was|were)\b)[^\W\d_]+){0,2}\s*"
_LOOK_BACK = 120


@rule("number/arithmetic", Severity.WARNING, "Correct the percentage or the counts.")
def arithmetic(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A percentage is not that of the counts before it, as in "45 of 78 (62%)" or "45/78 (62%)".

    It may be out by one in its last digit. A quotation is left as it is.

    ```diff
    # paper.qmd
    +
    +Of these, 45 of 78 jars (62%) rose.
    ```
    """
    prose, index = document.prose, repo.once(CitationIndex, document)
    for match in re.compile(_PERCENTAGE).finditer(prose.words) if "%" in prose.text else ():
        from brenner_lint.quantities.reading import only_quantity, quantities_in

        before = prose.words[max(match.start() - _LOOK_BACK, 0) : match.start()]
        counts, stated = quantities_in(before)[-2:], only_quantity(match[1])
        if len(counts) < 2 or stated is None:
            continue
        part, whole = counts
        is_fraction = (
            re.fullmatch(_OF, before[part.end : whole.start])
            and re.fullmatch(_NOUN, before[whole.end :])
            and not re.search(r"[0-9][-–/]\Z", before[: part.start])
            and not any(number.is_name or number.is_hedged or number.step != 1 for number in counts)
            and 0 <= part.value <= whole.value > 0
        )
        if not is_fraction:
            continue
        true = 100 * part.value / whole.value
        # In a table, "1 206" may be the end of one cell and the start of the next.
        last_group = only_quantity(before[part.start : part.end].split()[-1]) or part
        shares = (true, 100 * last_group.value / whole.value)
        if any(abs(share - stated.value) <= stated.step for share in shares):
            continue
        if index.is_own_prose(match.start()) and match.start() not in index.in_quotations:
            due = true.quantize(stated.step)
            message = f"{part.value} of {whole.value} is {due}%, not {stated.value}%"
            yield Problem(prose.span(*match.span(1)), message)

"""`0.87<!-- results.json#/auc -->`: a comment that links the number before it to a value."""

import re

from brenner_lint.prose.builder import ProseBuilder
from brenner_lint.prose.model import MarkKind

_COMMENT = r"<!--\s*(?P<target>[^\s#]+\.\w+/?#\S*)\s*-->"
_NUMBER = r"""(?x) (?P<number>
      (?: (?:\\?[<>]=?|[≤≥]|&[lg]t;|\\[lg][et]q?) \s? )?
      (?<![\w.,]) [-−]? [0-9.·,]*[0-9] (?: [eE][-−+]?[0-9]+ | \s?[×x]\s?10\S{1,8}? )? )
    (?: \s?(?:\\?%|[^\W\d_]{1,12}) )? [*_$]* [ ]? \Z"""
_REACH = 60


def mark_binding(builder: ProseBuilder, source: str, start: int, end: int, shift: int = 0) -> None:
    """For the comment at these offsets. Without a number, the link is the comment itself."""
    if "#" in source[start:end] and (comment := re.compile(_COMMENT).fullmatch(source, start, end)):
        number = re.compile(_NUMBER).search(source, max(start - _REACH, 0), start)
        first, last = number.span("number") if number else (start, end)
        builder.mark(shift + first, shift + last, MarkKind.LINK, comment["target"])

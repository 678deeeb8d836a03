"""The citing roles of sphinxcontrib-bibtex and MyST, in Markdown or reStructuredText."""

import re

from brenner_lint.prose.builder import ProseBuilder
from brenner_lint.prose.model import MarkKind

# A key may have a {prefix} and a {suffix}. MyST also parts keys by semicolons.
_KEY = re.compile(r"\{(?:[^{}]|\{[^{}]*\})*+\}|([^\s,;{}]+)")


def is_citing(role: str) -> bool:
    return role.partition(":")[0] in ("cite", "footcite")


def cite_role(builder: ProseBuilder, role: str, start: int, content_start: int, end: int) -> None:
    """`end` is just past the backtick that closes it."""
    is_textual = bool(re.search(r":c?(?:ts?|authors?)\Z", role))
    builder.replace(start, content_start, "" if is_textual else "[")
    builder.replace(end - 1, end, "" if is_textual else "]")
    for key in _KEY.finditer(builder.source, content_start, end - 1):
        if key[1]:
            builder.mark(*key.span(), MarkKind.KEY)
        else:
            builder.replace(*key.span())

"""LaTeX's accents and symbols as text. pylatexenc is slow, so it is given only small pieces."""

import logging
import re
from functools import cache, lru_cache
from typing import Any

from brenner_lint.phrases import one_line


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").addHandler(logging.NullHandler())
    return LatexNodes2Text()


@lru_cache(maxsize=4096)
def symbol(command: str) -> str:
    """Of one command, such as `\\"{o}` or `\\alpha`. Empty if it stands for no text."""
    try:
        text: str = _converter().latex_to_text(command)
    except (IndexError, KeyError, ValueError, TypeError, AttributeError):  # it lacks an argument
        return ""
    return text


def plain_text(field: str) -> str:
    if "\\" in field or "$" in field:
        field = symbol(re.sub(r"(?<!\\)%", r"\\%", field)) or field  # it would start a comment
    return one_line(re.sub(r"[{}]", "", field).replace("~", " "))

"""HTML's named and numbered characters."""

import re
from html import unescape


def with_short_references(source: str) -> str:
    """Python refuses a number of thousands of digits. Like 0, it stands for no character."""
    return re.sub(r"&#[0-9]{100,}", "&#0", source)


def unescaped(text: str) -> str:
    return unescape(with_short_references(text))

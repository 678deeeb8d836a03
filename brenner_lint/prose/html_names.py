"""HTML's tags and named characters, for the readers that need no parser of it."""

import re
from html import unescape

INLINE_TAGS = {
    *("a", "abbr", "b", "bdi", "cite", "code", "del", "dfn", "em", "font", "i", "ins", "kbd"),
    *("mark", "q", "s", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "var", "wbr"),
    *("rb", "rp", "rt", "ruby", "strike"),
}


def with_short_references(source: str) -> str:
    """Python refuses a number of thousands of digits. Like 0, it stands for no character."""
    return re.sub(r"&#[0-9]{100,}", "&#0", source)


def unescaped(text: str) -> str:
    return unescape(with_short_references(text))

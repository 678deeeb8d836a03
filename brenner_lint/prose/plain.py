"""Plain text."""

import re
from collections.abc import Iterator

from brenner_lint import limits
from brenner_lint.prose.model import Lines, Prose
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Text, blanked, decode
from brenner_lint.syntax.yaml import front_matter


def text_of(file: File) -> Text:
    return decode(file.path, file.content(limits.SOURCE_TEXT_BYTES))


def as_typed(text: Text) -> Prose:
    """The title in front matter is part of the source, and people quote it. The rest is not."""
    head = front_matter(text.value)
    about_the_copy = re.finditer(r"(?m)^(?!title:|[ \t]).+", head[0]) if head else ()
    return Prose(blanked(text.value, (line.span() for line in about_the_copy)), Lines(text))


def readings(text: Text) -> Iterator[Prose]:
    yield (prose := as_typed(text))
    from brenner_lint.prose.interruptions import without_interruptions  # most runs never get here

    yield from without_interruptions(prose)


def views(file: File) -> Iterator[Prose]:
    yield from readings(text_of(file))

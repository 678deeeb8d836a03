"""What interrupts a sentence in a transcript or a typed book, and is no part of it."""

import re
from collections.abc import Iterator

from brenner_lint.prose.model import Prose
from brenner_lint.syntax.text import blanked

_TIME = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?:[.,][0-9]{1,3})?"
_NAME = r"[^\W\d_a-z][\w.'’-]{0,30}+(?:[ ][\w.'’()/-]{1,30}+){0,4}"
# A name and a colon, or a name and a time on a line of their own, as Teams and Zoom write them.
_SPEAKER = re.compile(
    rf"""^[ ]*+(?:[\[(]?{_TIME}[\])]?[ \t]++)? [*\[]*+
         (?P<name>{_NAME}) [*\]]*+
         (?: (?:[ ][\[(]{_TIME}[\])])? :\**+(?=\s) | [ \t]++[\[(]?{_TIME}[\])]?[ \t]*+$ )""",
    re.MULTILINE | re.VERBOSE,
)
_SOUNDS = r"laugh(?:s|ter|ing)|chuckles|applause|music|coughs?|sighs?|pause|clears[ ]throat"
_MARKER = re.compile(
    rf"""[\[{{<](?i:p|pg|page)\.?[ ]?[0-9ivxlc]{{1,5}}[\]}}>] | \{{[0-9]{{1,4}}\}}
       | [\[(]{_TIME}(?:[ ](?:-->|-|–)[ ]{_TIME})?[\])]
       | [\[(](?i:{_SOUNDS})[\])]
       | ^[ \t]*+(?: {_TIME} | [-=*#_ ]*+(?i:page)[ ][0-9]{{1,4}}(?:[ ]of[ ][0-9]+)?[-=*#_ ]*+ )$
       | ^[ \t]*+[0-9]{{1,4}}\s{{1,9}}?\f | \f\s{{0,80}}+[0-9]{{1,4}}[ \t]*+$""",
    re.MULTILINE | re.VERBOSE,
)
_EDGE_LINES, _FEWEST_PAGES = 2, 3


def _running_heads(text: str) -> Iterator[tuple[int, int]]:
    """Text that was taken from a PDF has form feeds, with lines beside them that recur."""
    edges: dict[str, list[tuple[int, int]]] = {}
    for page in re.finditer(r"[^\f]+", text) if "\f" in text else ():
        lines = list(re.compile(r"\S.*").finditer(text, *page.span()))
        for line in {*lines[:_EDGE_LINES], *lines[-_EDGE_LINES:]}:
            edges.setdefault(re.sub(r"[\d\s]+", "", line[0]), []).append(line.span())
    return (span for spans in edges.values() if len(spans) >= _FEWEST_PAGES for span in spans)


def _spans(text: str) -> Iterator[tuple[int, int]]:
    """A new speaker's name stays, so that nobody is quoted as saying what another said."""
    speaker = None
    for label in _SPEAKER.finditer(text):
        if label["name"] == speaker:
            yield label.span()
        speaker = label["name"]
    yield from (marker.span() for marker in _MARKER.finditer(text))
    yield from _running_heads(text)


def without_interruptions(prose: Prose) -> Iterator[Prose]:
    """Another reading, if it has page numbers, running heads, times or repeated speakers."""
    if spans := sorted(_spans(prose.text)):
        yield prose.reading(blanked(prose.text, spans))

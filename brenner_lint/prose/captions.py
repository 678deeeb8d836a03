"""A transcript in WebVTT or SRT: the spoken words, each with its time."""

import re
from collections.abc import Iterator
from itertools import pairwise

from brenner_lint.prose.builder import in_parts
from brenner_lint.prose.html import unescaped
from brenner_lint.prose.model import Prose
from brenner_lint.prose.plain import text_of
from brenner_lint.syntax.file import File

_TIMING = re.compile(r"\s*((?:[0-9]+:)?[0-9]+:[0-9]+)(?:[.,][0-9]+)?\s*-->")
_MARKUP = re.compile(r"</?[A-Za-z0-9][^<>]*>|\{\\[^{}]*\}")


def _spoken(lines: list[str]) -> Iterator[tuple[str, str]]:
    time, last_said = None, ""
    for line, following in pairwise([*lines, ""]):
        if timing := _TIMING.match(line):
            time = timing[1]
        elif not line or (line.strip().isdecimal() and _TIMING.match(following)):
            time = None
        elif time and (words := unescaped(_MARKUP.sub("", line)).strip()):
            if words != last_said:  # rolling captions show each line in two cues
                yield f"at {time}", f"{words}\n"
            last_said = words


def views(file: File) -> Iterator[Prose]:
    yield in_parts(file.path, _spoken(text_of(file).value.splitlines()))

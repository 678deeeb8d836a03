"""A transcript in WebVTT or SRT: the spoken words, each with its time."""

import re
from collections.abc import Iterator
from itertools import pairwise

from brenner_lint.matching.signs import GARBLED
from brenner_lint.prose.builder import in_parts
from brenner_lint.prose.html_names import unescaped
from brenner_lint.prose.interruptions import without_interruptions
from brenner_lint.prose.model import Prose
from brenner_lint.prose.plain import text_of
from brenner_lint.syntax.file import File

_TIMING = re.compile(r"\s*((?:[0-9]+:)?[0-9]+:[0-9]+)(?:[.,][0-9]+)?\s*-->")
_MARKUP = re.compile(r"</?[A-Za-z0-9][^<>]*>|\{\\[^{}]*\}")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s([^<>]+)>")
_UNNAMED_SPEAKER = re.compile(r"\A>>+")


def _words(line: str) -> str:
    words = unescaped(_MARKUP.sub("", _VOICE.sub(r"\1: ", line))).strip()
    return _UNNAMED_SPEAKER.sub(GARBLED, words)


def _spoken(lines: list[str]) -> Iterator[tuple[str, str]]:
    time, last_said = None, ""
    for line, following in pairwise([*lines, ""]):
        if timing := _TIMING.match(line):
            time = timing[1]
        elif not line or (line.strip().isdecimal() and _TIMING.match(following)):
            time = None
        elif time and (words := _words(line)):
            if words != last_said:  # rolling captions show each line in two cues
                yield f"at {time}", f"{words}\n"
            last_said = words


def views(file: File) -> Iterator[Prose]:
    yield (prose := in_parts(file.path, _spoken(text_of(file).value.splitlines())))
    yield from without_interruptions(prose)

"""The transcript that `§n` refers to."""

import re
from functools import cached_property

from brenner_lint.formats.document import Document
from brenner_lint.matching.source import Source
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Span


class Transcript(Document):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self._markdown = markdown = file.markdown
        self.sections: dict[str, Span] = {}
        for heading in markdown.headings:
            if found := re.match(r"[*_\[§\s]*0*([0-9]+(?:\.[0-9]+)*)", heading.title):
                section = file.text.span(heading.start, markdown.section_end(heading))
                self.sections.setdefault(found[1], section)

    def number_of(self, cited: str) -> str | None:
        """The section that a number names. 3.2 without a heading of its own is part of 3."""
        cited = re.sub(r"^0+(?=[0-9])", "", cited)
        while cited and cited not in self.sections:
            cited = cited.rpartition(".")[0]
        return cited or None

    @cached_property
    def sources(self) -> dict[str, Source]:
        from brenner_lint.syntax.extraction import markdown_words

        words = markdown_words(self._markdown.text.value)
        return {
            number: Source(words[section.start : section.end])
            for number, section in self.sections.items()
        }

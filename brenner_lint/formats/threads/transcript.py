"""The transcript that `§n` refers to."""

import re
from collections.abc import Iterator
from functools import cached_property

from brenner_lint.formats.document import Document
from brenner_lint.prose.markdown import prose_of
from brenner_lint.prose.model import Lines, Prose
from brenner_lint.settings import Config
from brenner_lint.sources.source import Passage, Source
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Span


class Section:
    def __init__(self, number: str, whole: Span, transcript: "Transcript") -> None:
        self.name = f"§{number}"
        self.whole = whole
        self.span = whole.text.line_at(whole.start)
        self._transcript = transcript

    @cached_property
    def _as_typed(self) -> Passage:
        text, start, end, _ = self.whole
        return Passage.of(self.name, Prose(text.value, Lines(text)), start, end)

    @cached_property
    def _as_shown(self) -> Passage:
        prose = self._transcript.as_shown
        return Passage.of(self.name, prose, *map(prose.offset_of, self.whole.offsets))

    @cached_property
    def source(self) -> Source:
        heading, _, body = self.whole.value.partition("\n")
        return Source(
            self.name,
            passages=self.passages,
            is_part=True,
            defined_at=self,
            heading=heading.lstrip("# "),
            about=body,
        )

    def passages(self, quotation: str) -> Iterator[Passage]:
        yield self._as_typed
        yield self._as_shown


class Transcript(Document):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        markdown = file.markdown
        self.sections: dict[str, Section] = {}
        for heading in markdown.headings:
            if match := re.match(r"[*_\[§\s]*0*([0-9]+(?:\.[0-9]+)*)", heading.title):
                whole = file.text.span(heading.start, markdown.section_end(heading))
                self.sections.setdefault(match[1], Section(match[1], whole, self))

    @cached_property
    def as_shown(self) -> Prose:
        return prose_of(self.file.markdown, Lines(self.file.text), keeps_code=True)

    def section(self, cited: str) -> Section | None:
        """The section that a number names. 3.2 without a heading of its own is part of 3."""
        cited = re.sub(r"^0+(?=[0-9])", "", cited)
        while cited and cited not in self.sections:
            cited = cited.rpartition(".")[0]
        return self.sections.get(cited)

"""A local copy of a source, as text, Markdown, HTML or PDF."""

import re
from functools import cached_property

from brenner_lint import limits
from brenner_lint.matching.source import Source
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Place, Span, Text, Unreadable, decode, decode_anyhow
from brenner_lint.syntax.yaml import front_matter

SUFFIXES = (".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml", ".pdf")

_HEAD_BYTES = 65_536
_REASONS = {
    Cause.ENCODING: "the copy is not UTF-8 text",
    Cause.LIMIT: "the copy is too large to read",
    Cause.LFS_POINTER: "the copy is a Git LFS pointer",
}


def _declared(file: File, key: str) -> list[str]:
    """The values of front-matter keys, read by line: a flaw elsewhere must not hide a copy."""
    try:
        head = front_matter(decode_anyhow(file.head(_HEAD_BYTES)))
    except Unreadable:
        return []
    line = rf"""(?m)^(?:{key}):\s+(?:"([^"\n]*)"|'([^'\n]*)'|(\S.*?))(?:[ \t]+#.*|[ \t]*)$"""
    return ["".join(groups) for groups in re.findall(line, head[1])] if head else []


def declared_sources(file: File) -> list[str]:
    return _declared(file, "source|url|reference_id")


class Copy:
    def __init__(self, file: File) -> None:
        self._file = file
        self._has_lines = file.suffix not in (".pdf", ".html", ".htm", ".xhtml")
        self.path = file.path

    @cached_property
    def digest(self) -> str:
        digest = self._file.digest
        if self._file.suffix == ".pdf":
            self._file.blob.forget()
        return digest

    @cached_property
    def partial(self) -> bool:
        """Whether it is only a part of the source, such as the abstract."""
        return any(value.lower() in ("true", "yes") for value in _declared(self._file, "partial"))

    def _words(self) -> str:
        file = self._file
        if file.suffix == ".pdf":
            from brenner_lint.syntax.extraction import pdf_words

            content = file.content(limits.SOURCE_PDF_BYTES)
            file.blob.forget()
            return pdf_words(content)
        text = decode(file.path, file.content(limits.SOURCE_TEXT_BYTES)).value
        if head := front_matter(text):
            # The title is part of the source, and people quote it. The rest is about the copy.
            kept = re.sub(r"(?m)^(?!title:|[ \t]).*", "", head[0])
            text = kept + text[head.end() :]
        if not self._has_lines:
            from brenner_lint.syntax.extraction import html_words

            return html_words(text)
        if file.suffix in (".md", ".markdown") and ("](" in text or ">" in text):
            from brenner_lint.syntax.extraction import markdown_words

            return markdown_words(text)
        return text

    @cached_property
    def source(self) -> Source | str:
        """Its words, or why they cannot be had."""
        try:
            words = self._words()
        except Unreadable as error:
            return _REASONS.get(error.cause, "the copy cannot be opened")
        except (ValueError, AssertionError) as error:
            return str(error)
        return Source(words) if words.strip() else "the copy has no text"

    def place(self, source: Source, start: int, end: int) -> tuple[str, Span | Place]:
        """Where a passage is, in words and as a place."""
        if self._has_lines:
            text = Text(self.path, source.text)
            return f"{self.path}:{text.position(start)[0]}", text.span(start, end)
        page = source.text.count("\f", 0, start) + 1
        return self.path + f", page {page}" * (self._file.suffix == ".pdf"), Place(self.path)

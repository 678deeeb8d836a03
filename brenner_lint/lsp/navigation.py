"""Hover, go to definition and completion, for every form of citation."""

import contextlib
from collections.abc import Iterator
from functools import cached_property

from lsprotocol import types

from brenner_lint.citations.forms.registry import FORMS
from brenner_lint.citations.index import CitationIndex
from brenner_lint.formats import escaping
from brenner_lint.formats.document import parse
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.lsp.buffers import Buffer
from brenner_lint.phrases import one_line, shortened
from brenner_lint.prose.model import Lines, Prose
from brenner_lint.prose.references import ReferenceLists
from brenner_lint.repo.recognition import formats_of
from brenner_lint.rules.review import reviewed
from brenner_lint.sources.reviews import that_stands
from brenner_lint.sources.source import Source
from brenner_lint.syntax.text import Span, Unreadable

_HOVER_LENGTH = 2000
_MOST_SOURCES = 10
_TYPED = 200


class _AsTyped(ProseDocument):
    """Any other file of a thread, such as a delta, or an artifact that does not parse just now."""

    @cached_property
    def prose(self) -> Prose:
        return Prose(self.file.decoded.value, Lines(self.file.decoded))

    @cached_property
    def references(self) -> ReferenceLists:
        return ReferenceLists(self.prose)


def readings(buffer: Buffer) -> list[CitationIndex]:
    if (file := buffer.repo.file(buffer.path)) is None:
        return []
    kinds = [format.kind for format in formats_of(file, buffer.repo)]
    readings = []
    for kind in [*(kind for kind in kinds if issubclass(kind, ProseDocument)), _AsTyped]:
        with contextlib.suppress(Unreadable):
            readings.append(CitationIndex(parse(kind, file, buffer.repo.config), buffer.repo))
    return readings


def _markdown(source: Source) -> types.MarkupContent:
    title, about = source.summary
    lines = escaping.paragraphs(shortened(about, _HOVER_LENGTH))
    heading = f"**{escaping.inline(title, in_emphasis=True)}**"
    text = "\n".join([heading, "", *(f"> {line}" for line in lines)])
    return types.MarkupContent(types.MarkupKind.Markdown, text)


def _under(buffer: Buffer, position: types.Position) -> tuple[Span | None, list[Source]]:
    offset = buffer.offset(buffer.text_of(buffer.path), position)
    for index in readings(buffer):
        for citation in reversed(index.citations):  # the innermost first
            if citation.span.start <= offset <= citation.span.end:
                sources = [source for source in index.sources_of(citation) if source.defined_at]
                return citation.span, sources[:_MOST_SOURCES]
    return None, []


def _reviews_under(buffer: Buffer, position: types.Position) -> Iterator[tuple[Span, str]]:
    offset = buffer.offset(buffer.text_of(buffer.path), position)
    for index in readings(buffer)[:1]:
        assert isinstance(index.document, ProseDocument)
        for pair, reviews in reviewed(index.document, buffer.repo):
            if (span := pair.claim.words.span).start <= offset <= span.end:
                said = f"{pair.source.name}: {that_stands(reviews)}"
                yield span, f"**Review** against {escaping.inline(said)}"


def hover(buffer: Buffer, position: types.Position) -> types.Hover | None:
    span, sources = _under(buffer, position)
    shown = [(span, _markdown(source).value) for source in sources if span]
    if not (shown := shown + list(_reviews_under(buffer, position))):
        return None
    text = "\n\n".join(text for _, text in shown)
    content = types.MarkupContent(types.MarkupKind.Markdown, text)
    return types.Hover(content, buffer.range(shown[0][0]))


def definition(buffer: Buffer, position: types.Position) -> list[types.Location]:
    spans = (source.defined_at.span for source in _under(buffer, position)[1] if source.defined_at)
    return [types.Location(buffer.uri_of(span.text.path), buffer.range(span)) for span in spans]


def completions(buffer: Buffer, position: types.Position) -> list[types.CompletionItem]:
    text = buffer.text_of(buffer.path)
    offset = buffer.offset(text, position)
    before = text.value[max(offset - _TYPED, 0) : offset]
    return [
        types.CompletionItem(
            label=completion.text,
            kind=types.CompletionItemKind.Reference,
            detail=shortened(
                one_line(
                    completion.source.about
                    if completion.source.is_part
                    else completion.source.summary[0]
                ),
                100,
            ),
            documentation=_markdown(completion.source),
            text_edit=types.TextEdit(
                buffer.range(text.span(offset - completion.typed, offset)), completion.text
            ),
        )
        for index in readings(buffer)[:1]
        for form in FORMS
        for completion in form.complete(before, index)
    ]

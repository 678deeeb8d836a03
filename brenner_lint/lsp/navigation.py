"""Hover, go to definition and completion for `EV-001#E1` and `§3`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lsprotocol import types

from brenner_lint.formats import escaping
from brenner_lint.formats.citations import Citation, Kind, citations_in
from brenner_lint.formats.layout import thread_of
from brenner_lint.formats.pack import Pack
from brenner_lint.lsp.buffers import Buffer
from brenner_lint.phrases import one_line, shortened
from brenner_lint.syntax.text import Span

_HOVER_LENGTH = 2000


class _Target(NamedTuple):
    span: Span
    heading: str
    text: str

    @property
    def markdown(self) -> str:
        lines = escaping.paragraphs(shortened(self.text, _HOVER_LENGTH))
        return "\n".join(
            [
                f"**{escaping.inline(self.heading, in_emphasis=True)}**",
                "",
                *(f"> {it}" for it in lines),
            ]
        )


def _pack(buffer: Buffer) -> Pack | None:
    return buffer.repo.load(Pack, thread_of(buffer.path).pack)


def _in_pack(pack: Pack, id: str) -> _Target | None:
    if not pack.has(id) or (record := pack.record_of(id)) is None:
        return None
    state = "verified" if record.verified else "not verified"
    if excerpt := pack.excerpts.get(id):
        kind = "verbatim" if excerpt.verbatim else "paraphrased"
        heading = f"{id}: {record.title} ({kind}, {state})"
        return _Target(excerpt.node["anchor"].span, heading, excerpt.text or "")
    about = f"{record.node['relevance'].text or ''}\n\n{record.source or ''}"
    return _Target(record.node["id"].span, f"{id}: {record.title} ({state})", about)


def _targets(buffer: Buffer, citation: Citation) -> Iterator[_Target]:
    if citation.kind is Kind.EVIDENCE:
        if (pack := _pack(buffer)) and (target := _in_pack(pack, citation.target)):
            yield target
    elif citation.kind is Kind.SECTION and (transcript := buffer.repo.transcript):
        for number in filter(None, map(transcript.number_of, citation.sections()[:10])):
            section = transcript.sections[number]
            heading, _, body = section.value.partition("\n")
            yield _Target(section.text.line_at(section.start), heading.lstrip("# "), body)


def _under(buffer: Buffer, position: types.Position) -> tuple[Span, list[_Target]]:
    text = buffer.text_of(buffer.path)
    line = text.line_at(offset := buffer.offset(text, position))
    for citation in citations_in(line.value, ()):
        if citation.start <= offset - line.start <= citation.end:
            span = text.span(line.start + citation.start, line.start + citation.end)
            return span, list(_targets(buffer, citation))
    return line, []


def hover(buffer: Buffer, position: types.Position) -> types.Hover | None:
    span, targets = _under(buffer, position)
    content = types.MarkupContent(
        types.MarkupKind.Markdown, "\n\n".join(it.markdown for it in targets)
    )
    return types.Hover(content, buffer.range(span)) if targets else None


def definition(buffer: Buffer, position: types.Position) -> list[types.Location]:
    spans = (target.span for target in _under(buffer, position)[1])
    return [types.Location(buffer.uri_of(span.text.path), buffer.range(span)) for span in spans]


def completions(buffer: Buffer, position: types.Position) -> list[types.CompletionItem]:
    text = buffer.text_of(buffer.path)
    offset = buffer.offset(text, position)
    typed = re.search(r"\b(EV-[0-9]*)(#E?[0-9]*)?\Z", text.value[max(offset - 40, 0) : offset])
    if not typed or (pack := _pack(buffer)) is None:
        return []
    ids = [id for id in pack.excerpts if id.startswith(f"{typed[1]}#")] if typed[2] else pack.by_id
    replaced = buffer.range(text.span(offset - len(typed[0]), offset))
    return [
        types.CompletionItem(
            label=id,
            kind=types.CompletionItemKind.Reference,
            detail=shortened(one_line(target.text if typed[2] else target.heading), 100),
            documentation=types.MarkupContent(types.MarkupKind.Markdown, target.markdown),
            text_edit=types.TextEdit(replaced, id),
        )
        for id in sorted(ids, key=lambda id: (len(id), id))
        if (target := _in_pack(pack, id))
    ]

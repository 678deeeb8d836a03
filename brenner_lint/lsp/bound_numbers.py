"""A bound number's value, on hover and as a quick fix. `--fix` never changes one."""

from lsprotocol import types

from brenner_lint.formats import escaping
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.lsp.buffers import Buffer
from brenner_lint.lsp.navigation import readings
from brenner_lint.rules.number.bound import Bound, bound_numbers


def _with_values(buffer: Buffer) -> list[Bound]:
    documents = (said.document for said in readings(buffer)[:1])
    return [
        bound
        for document in documents
        if isinstance(document, ProseDocument)
        for bound in bound_numbers(document, buffer.repo)
        if bound.value is not None
    ]


def hover(buffer: Buffer, position: types.Position) -> types.Hover | None:
    offset = buffer.offset(buffer.text_of(buffer.path), position)
    for bound in _with_values(buffer):
        span = bound.binding.at._replace(with_markup=True).span
        if span.start <= offset <= span.end:
            text = f"**{bound.value}** in {escaping.inline(bound.binding.path)}"
            content = types.MarkupContent(types.MarkupKind.Markdown, text)
            return types.Hover(content, buffer.range(span))
    return None


def quick_fixes(buffer: Buffer, wanted: types.Range) -> list[types.CodeAction]:
    actions = []
    for bound in _with_values(buffer):
        place = buffer.range(bound.binding.at.span)
        if bound.can_be_rewritten and wanted.start.line <= place.start.line <= wanted.end.line:
            change = types.TextEdit(place, bound.rewritten)
            edit = types.WorkspaceEdit(changes={buffer.uri_of(buffer.path): [change]})
            title = f"Change {bound.binding.at.text} to {bound.rewritten}"
            actions.append(types.CodeAction(title, types.CodeActionKind.QuickFix, edit=edit))
    return actions

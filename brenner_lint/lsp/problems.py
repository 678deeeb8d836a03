"""Diagnostics and quick fixes."""

from lsprotocol import types

from brenner_lint import paths
from brenner_lint.checked import UNCLAIMED, Checked, Found
from brenner_lint.engine import baseline
from brenner_lint.formats import layout
from brenner_lint.lsp.buffers import Buffer
from brenner_lint.problem import Fix
from brenner_lint.report import Diagnostic
from brenner_lint.syntax.text import Edit

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def _owner(path: str) -> str:
    """The problems of evidence.md are found by checking its pack, and show in both files."""
    return layout.thread_of(path).pack if layout.is_rendering(path) else path


def checked(buffer: Buffer) -> Checked:
    project, path = buffer.project, buffer.path
    if project.configs.excludes(path):
        return UNCLAIMED
    if paths.suffix(path) == ".bib":  # finding a document that names it would read them all
        project.checker.libraries.add(path)
    return project.checker.examine(_owner(path), recording=True)


def problems_of(buffer: Buffer, result: Checked) -> list[Found]:
    project, path = buffer.project, buffer.path
    names = baseline.configured_baselines(project.configs, [path] if result.is_claimed else [])
    news = baseline.news(result.found, baseline.read_baselines(project.view, names))
    return [reported for reported in news if path in (_owner(path), reported.diagnostic.path)]


def as_diagnostic(buffer: Buffer, problem: Diagnostic) -> types.Diagnostic:
    def location(path: str, line: int | None, column: int | None) -> types.Location:
        start = buffer.position(buffer.text_of(path), line, column)
        return types.Location(buffer.uri_of(path), types.Range(start, start))

    text = buffer.text_of(buffer.path)
    ends = ((problem.line, problem.column), (problem.end_line, problem.end_column))
    ends = ends if problem.path == buffer.path else ((1, 1), (1, 2))
    return types.Diagnostic(
        range=types.Range(*(buffer.position(text, *end) for end in ends)),
        message="\n".join([problem.message, *problem._details, problem.help]),
        severity=_SEVERITIES[problem.severity],
        code=problem.rule,
        source="brenner-lint",
        related_information=[
            types.DiagnosticRelatedInformation(
                location(related.path, related.line, related.column), related.label
            )
            for related in problem._related
        ],
    )


def _edit(buffer: Buffer, fix: Fix) -> types.WorkspaceEdit:
    text, uri = buffer.text_of(fix.path), buffer.uri_of(fix.path)
    edits = fix.edits if fix.content is None else [Edit(0, len(text.value), fix.content)]
    changes = [
        types.TextEdit(buffer.range(text.span(start, end)), new) for start, end, new in edits
    ]
    if buffer.repo.exists(fix.path):
        return types.WorkspaceEdit(changes={uri: changes})
    document = types.OptionalVersionedTextDocumentIdentifier(uri, None)
    return types.WorkspaceEdit(
        document_changes=[types.CreateFile(uri), types.TextDocumentEdit(document, changes)]
    )


def quick_fixes(buffer: Buffer, wanted: types.Range, can_create: bool) -> list[types.CodeAction]:
    actions = []
    for problem, fix in problems_of(buffer, checked(buffer)):
        diagnostic = as_diagnostic(buffer, problem)
        start, end = diagnostic.range.start, diagnostic.range.end
        if fix and not can_create and not buffer.repo.exists(fix.path):
            continue
        if fix and start.line <= wanted.end.line and wanted.start.line <= end.line:
            title = (
                f"Fix: {problem.message}"
                if fix.content is None
                else f"Write {paths.name(fix.path)}"
            )
            kind, edit = types.CodeActionKind.QuickFix, _edit(buffer, fix)
            actions.append(
                types.CodeAction(title, kind, [diagnostic], is_preferred=True, edit=edit)
            )
    return actions

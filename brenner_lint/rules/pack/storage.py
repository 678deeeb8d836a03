"""The files around a pack: its rendering, and what must not be published."""

from collections.abc import Iterator

from brenner_lint import paths
from brenner_lint.formats.threads.pack import Pack
from brenner_lint.formats.threads.rendering import (
    content_of,
    first_difference,
    is_own_notes,
    render,
)
from brenner_lint.formats.whole_file import Bulk, bulk_kind
from brenner_lint.phrases import quoted
from brenner_lint.problem import Fix, Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule
from brenner_lint.syntax.text import Place, Span, Text, Unreadable

_WEB_ROOTS = ("public", "static", "_site", "www")


def _first_difference(expected: str, actual: Text) -> tuple[Span, str] | None:
    difference = first_difference(expected, actual.value)
    if difference is None:
        return None
    wanted, statement = difference
    line = actual.line_at(
        actual.line_starts[statement.line] if statement else len(actual.value.rstrip())
    )
    if wanted is None:
        return line, "it goes on where the pack ends"
    return line, f"the pack has {quoted(wanted.words.replace(chr(0), ''), 120)} here"


@rule(
    "pack/stale-render",
    Severity.ERROR,
    "Edit evidence.json, never evidence.md, and run `brenner-lint evidence render`.",
    fix=True,
)
def stale_render(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """`evidence.md` is missing, or does not say what the pack says.

    Only content is compared, so a Markdown formatter may tidy the file. The fix writes it again,
    and the hooks apply that fix unasked. A file whose first heading is not `# Evidence Pack:` is
    taken for somebody's notes, and is never replaced.

    ```diff
    # evidence.md
    -below 4.5
    +below 5.4
    ```
    """
    if pack.grave_violations or pack.path != pack.thread.pack:
        return
    expected, path = render(pack), pack.thread.rendering
    fix = Fix(path, content=expected, inputs=[pack.path])
    if (file := repo.file(path)) is None:
        yield Problem(
            pack.raw.head._replace(subject=content_of(pack)), "evidence.md is missing", fix=fix
        )
        return
    try:
        actual = file.decoded
    except Unreadable as error:
        message = f"evidence.md cannot be read ({error.what})"
        yield Problem(error.place, message, "Delete it, and run `brenner-lint evidence render`.")
        return
    if is_own_notes(actual.value):
        message = "evidence.md holds somebody's own notes, so it was not replaced"
        advice = "Rename it, and run `brenner-lint evidence render`."
        yield Problem(actual.line_at(0)._replace(subject=content_of(pack)), message, advice)
    elif difference := _first_difference(expected, actual):
        # With the content as its subject, a baseline entry lapses when the pack next changes.
        span, reason = difference[0]._replace(subject=content_of(pack)), difference[1]
        yield Problem(span, f"evidence.md is out of date: {reason}", fix=fix)


@rule(
    "pack/source-committed",
    Severity.ERROR,
    "List it in .gitignore and run `git rm --cached` on it. Quotations are still checked on disk.",
)
def source_committed(bulk: Bulk, repo: Repo) -> Iterator[Problem]:
    """A paper or dataset lies in a thread's folder or a sources folder, and git does not ignore it.

    That is a PDF, EPUB, Word file, archive, HDF5 or Parquet file, or anything over 5 MB. Full
    texts are seldom yours to publish, and git keeps them forever.

    ```diff
    # artifacts/RS-20260302-starter/survey.pdf
    +%PDF-1.7
    ```
    """
    kind = bulk_kind(bulk.path, bulk.file.blob.size)
    yield Problem(Place(bulk.path), f"{paths.name(bulk.path)} is {kind}; keep it out of git")


@rule("pack/public-path", Severity.ERROR, "Move the thread out of the published folder.")
def public_path(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """A pack lies under a web root, where its excerpts would be published.

    The web roots are `public`, `static`, `_site` and `www`.

    ```diff
    # artifacts -> static/artifacts
    ```
    """
    above_thread = paths.parent(pack.thread.folder).split("/")
    if root := next((name for name in above_thread if name in _WEB_ROOTS), None):
        yield Problem(pack.raw.head, f"this pack lies under the web root {root}/")

"""Where a thread's files mention the ids of its pack, for the commands that change an id."""

import re
from collections.abc import Iterator

from brenner_lint.authoring.threads import ThreadFolder
from brenner_lint.citations.forms.evidence import mentions
from brenner_lint.formats.prose_document import prose_of
from brenner_lint.formats.registry import candidates, may_be_document
from brenner_lint.prose.model import Lines, Prose
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Span, blanked
from brenner_lint.trees.disk import WorkTree

# A fence that holds one of these is checked, and any other is only shown.
_CHECKED_FENCE = re.compile(r'\A\s*[`~]+ ?delta\s|FINDING RR-|"cross_validation"')


def citing_files(folder: ThreadFolder) -> Iterator[File]:
    thread, tree = folder.thread, WorkTree(folder.workspace.root, None)
    for path in [*tree.files(thread.folder), thread.artifacts[1]]:
        formats = candidates(path, folder.repo.config) if path != thread.pack else ()
        may_cite = any({"quote", "delta"}.intersection(format.families) for format in formats)
        if may_cite and (file := folder.file(path)):
            yield file


def mentions_in(file: File) -> Iterator[tuple[str, Span]]:
    """The ids that are spelt right, outside addresses, comments and code that is only shown."""
    text = file.decoded
    parts = [Prose(text.value, Lines(text))]
    if may_be_document(file.path) and text.value:
        in_conflict = File(file.path, file.blob)
        in_conflict.text = text  # with any markers that git has left
        fences = in_conflict.markdown.fences if file.suffix == ".md" else []
        checked = (
            fence for fence in fences if _CHECKED_FENCE.search(text.value[fence.start : fence.end])
        )
        alone = (blanked(text.value[: fence.end], [(0, fence.start)]) for fence in checked)
        parts = [prose_of(in_conflict), *(Prose(part, Lines(text)) for part in alone)]
    for prose in parts:
        for start, end, id, is_exact in mentions(prose.with_code):
            if is_exact:
                yield id, prose.span(start, end)


def may_be_a_name(span: Span) -> bool:
    """As in `scans/EV-001` or `EV-001.pdf`, which may be a file that keeps its name."""
    before = span.text.value[max(span.start - 2, 0) : span.start]
    after = span.text.value[span.end : span.end + 3]
    return bool(re.search(r"[a-z.]/\Z", before) or re.match(r"[.-][a-z]", after))

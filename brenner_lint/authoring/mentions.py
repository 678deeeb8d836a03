"""Where a thread's files mention the ids of its pack, for the commands that change an id."""

import re
from collections.abc import Iterator

from brenner_lint.authoring.threads import ThreadFolder
from brenner_lint.citations.forms.evidence import mentions
from brenner_lint.prose.markdown import prose_of
from brenner_lint.prose.model import Lines, Prose
from brenner_lint.syntax.file import File
from brenner_lint.syntax.markdown import Markdown
from brenner_lint.syntax.text import Span, blanked
from brenner_lint.trees.disk import WorkTree


def citing_files(folder: ThreadFolder) -> Iterator[File]:
    thread, tree = folder.thread, WorkTree(folder.workspace.root, None)
    for path in [*tree.files(thread.folder), thread.artifacts[1]]:
        is_citing = path.endswith(".md") or re.search(r"/deltas/[^/]*\.jsonl?$", path)
        if is_citing and path != thread.rendering and (file := folder.file(path)):
            yield file


def mentions_in(file: File) -> Iterator[tuple[str, Span]]:
    """The ids that are spelt right, outside addresses, comments and fences other than deltas."""
    text = file.decoded
    parts = [Prose(text.value, Lines(text))]
    if file.suffix == ".md":
        markdown = Markdown(text)
        deltas = (fence for fence in markdown.fences if fence.title.split()[:1] == ["delta"])
        in_deltas = (blanked(text.value[: fence.end], [(0, fence.start)]) for fence in deltas)
        parts = [prose_of(markdown, Lines(text)), *(Prose(part, Lines(text)) for part in in_deltas)]
    for prose in parts:
        for start, end, id, is_exact in mentions(prose.with_code):
            if is_exact:
                yield id, prose.span(start, end)


def may_be_a_name(span: Span) -> bool:
    """As in `scans/EV-001` or `EV-001.pdf`, which may be a file that keeps its name."""
    before = span.text.value[max(span.start - 2, 0) : span.start]
    after = span.text.value[span.end : span.end + 3]
    return bool(re.search(r"[a-z.]/\Z", before) or re.match(r"[.-][a-z]", after))

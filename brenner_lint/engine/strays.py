"""Files that cite the keys of a library, but are no documents because nothing names it for them."""

import re
from collections.abc import Iterator, Sequence

from brenner_lint.engine.project import Project
from brenner_lint.phrases import listed
from brenner_lint.prose.model import MarkKind
from brenner_lint.prose.readers import prose_of
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable

_SIGN = re.compile(r"\[-?@|\{cite|\\[a-z]*cite")
_BRACKETED_KEY = re.compile(r"\[-?@([\w:./-]*\w)")
_ENTRY_KEY = re.compile(r"@\w++\s*+[{(]\s*+([^\s,{}]++)")


def _cited_keys(file: File | None) -> set[str]:
    if file is None or not _SIGN.search(file.preview):
        return set()
    try:
        prose = prose_of(file)
    except Unreadable:
        return set()
    in_commands = (prose.text[mark.start : mark.end] for mark in prose.marked(MarkKind.KEY))
    return {*in_commands, *_BRACKETED_KEY.findall(prose.words)}


def notes_on(unclaimed: Sequence[str], libraries: Sequence[str], project: Project) -> Iterator[str]:
    open_file = project.snapshot.file
    cited = {path: keys for path in unclaimed if (keys := _cited_keys(open_file(path)))}
    if not cited:
        return
    files = filter(None, map(open_file, libraries))
    known = {key for file in files for key in _ENTRY_KEY.findall(file.preview)}
    if names := [project.workspace.shown(path) for path, keys in cited.items() if keys & known]:
        cite, were, them = ("cites", "was", "it") if len(names) == 1 else ("cite", "were", "them")
        yield (
            f"{listed(names, most=3)} {cite} a library that nothing names for {them}, and {were} "
            f"not checked; list {them} under `files: {{document: [...]}}`, and set `library`"
        )

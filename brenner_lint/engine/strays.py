"""Files that cite the keys of a library, but are no documents because nothing names it for them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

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
    @cache
    def keys_of(library: str) -> set[str]:
        file = project.snapshot.file(library)
        return set(_ENTRY_KEY.findall(file.preview)) if file else set()

    by_library: dict[str, list[str]] = {}
    for path in unclaimed:
        if cited := _cited_keys(project.snapshot.file(path)):
            likeliest = max(libraries, key=lambda library: len(cited & keys_of(library)))
            if cited & keys_of(likeliest):
                by_library.setdefault(likeliest, []).append(project.workspace.shown(path))
    for library, names in by_library.items():
        verb, them = ("cites", "it") if len(names) == 1 else ("cite", "them")
        yield (
            f"{listed(names, most=3)} {verb} keys of {project.workspace.shown(library)}, "
            f"but nothing names that library for {them}; to check {them}, "
            f"list {them} under `files: {{document: [...]}}` and set `library`"
        )

"""Files that cite the keys of a library, but are no documents because nothing names it for them."""

import re
from collections.abc import Container, Iterator, Sequence

from brenner_lint.engine.project import Project
from brenner_lint.formats.layout import may_be_document
from brenner_lint.phrases import listed
from brenner_lint.prose.model import MarkKind
from brenner_lint.prose.readers import prose_of
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable
from brenner_lint.toolchains.detect import is_about_the_project

# Not compiled, since most runs use none of them.
_SIGN = r"\[-?@|\{cite|\\[a-z]*cite"
_BRACKETED_KEY = r"\[-?@([\w:./-]*\w)"
_ENTRY_KEY = r"@\w++\s*+[{(]\s*+([^\s,{}]++)"  # parsing the library would slow each cached run


def _may_be_stray(path: str, project: Project) -> bool:
    return (
        may_be_document(path)
        and not is_about_the_project(path)
        and not project.configs.for_path(path).is_in_sources(path)
        and project.view.tree.link_target(path) is None
    )


def _cited_keys(file: File | None) -> set[str]:
    if file is None or not re.search(_SIGN, file.preview):
        return set()
    try:
        prose = prose_of(file)
    except Unreadable:
        return set()
    in_commands = (prose.text[mark.start : mark.end] for mark in prose.marked(MarkKind.KEY))
    return {*in_commands, *re.findall(_BRACKETED_KEY, prose.words)}


def notes(selected: Sequence[str], spoken_of: Container[str], project: Project) -> Iterator[str]:
    """A draft, or a paper whose library only a Makefile names, must not pass as checked."""
    libraries = [path for path in selected if path.endswith(".bib")]
    if not libraries or project.checker.rules.only:
        return
    unclaimed = (
        path for path in selected if path not in spoken_of and _may_be_stray(path, project)
    )
    open_file = project.snapshot.file
    cited = {path: keys for path in unclaimed if (keys := _cited_keys(open_file(path)))}
    if not cited:
        return
    files = filter(None, map(open_file, libraries))
    known = {key for file in files for key in re.findall(_ENTRY_KEY, file.preview)}
    if names := [project.workspace.shown(path) for path, keys in cited.items() if keys & known]:
        cite, were, them = ("cites", "was", "it") if len(names) == 1 else ("cite", "were", "them")
        yield (
            f"{listed(names, most=3)} {cite} a library that nothing names for {them}, and {were} "
            f"not checked; list {them} under `files: {{document: [...]}}`, and set `library`"
        )

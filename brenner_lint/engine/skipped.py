"""Says what was not checked, and why."""

import re
from collections.abc import Container, Iterator, Sequence

from brenner_lint import paths
from brenner_lint.checked import Results
from brenner_lint.engine.dependants import Dependants
from brenner_lint.engine.project import Project
from brenner_lint.engine.workspace import FORMAT_FOLDERS
from brenner_lint.formats.layout import ARTIFACTS, is_rendering, table_folder
from brenner_lint.formats.prose_document import prose_of
from brenner_lint.formats.registry import candidates, may_be_document
from brenner_lint.phrases import listed, not_checked
from brenner_lint.prose.model import MarkKind
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable
from brenner_lint.toolchains.model import is_about_the_project
from brenner_lint.trees.base import LINK_TO_FOLDER

_AS_DOCUMENT = "; `check --as document` checks its citations and quotations"
# Not compiled, since most runs use none of them.
_SIGN = r"\[-?@|[{:](?:foot)?cite|\\[a-z]*cite|#cite|\s@\w"
_BRACKETED_KEY = r"\[-?@([\w:./-]*\w)"
_ENTRY_KEY = r"@\w++\s*+[{(]\s*+([^\s,{}]++)"  # parsing the library would slow each cached run


def _hides_research(link: str, project: Project) -> bool:
    """The files in a linked folder are checked, but under names that may give them no format."""

    def meaning(path: str) -> list[bool]:
        name, parent = paths.name(path), paths.name(paths.parent(path))
        return [parent == ARTIFACTS, *(name == folder for folder in FORMAT_FOLDERS)]

    target = project.view.tree.link_target(link) or ""
    return any(meaning(link)) and meaning(link) != meaning(target)


def blind_spots(selected: Sequence[str], results: Results, project: Project) -> Iterator[str]:
    """What might have been ours, and could not be looked at."""
    by_reason: dict[str, list[str]] = {}
    for path in selected:
        if path in results:
            continue
        may_be_ours = bool(candidates(path, project.configs.for_path(path)))
        unseen = project.view.tree.unseen(path) if may_be_ours or not paths.suffix(path) else None
        if unseen is None or not (may_be_ours or unseen.is_folder):
            continue
        if unseen.reason != LINK_TO_FOLDER or _hides_research(path, project):
            by_reason.setdefault(unseen.reason, []).append(project.workspace.shown(path))
    for reason, names in by_reason.items():
        yield not_checked(names, reason)


def _is_input(path: str, project: Project, dependants: Dependants) -> bool:
    """Whether a file is read for the sake of others, though no format claims it."""
    config = project.configs.for_path(path)
    if (
        path == config.path
        or config.is_in_sources(path)
        or is_rendering(path)
        or table_folder(path)
    ):
        return True
    return not project.versions.buffers and dependants.has_readers(path)


def passed_over(
    asked_for: Sequence[str], results: Results, project: Project, dependants: Dependants
) -> Iterator[str]:
    """The files that the user named in vain."""
    tree = project.view.tree
    for path in asked_for:
        shown = project.workspace.shown(path)
        if project.configs.excludes(path):
            yield f"{shown} is excluded by the configuration"
        elif path in results or tree.unseen(path):
            continue
        elif not tree.blob(path):
            reason = "staged" if project.versions.staged else "a file in the repository"
            yield f"{shown} is not {reason}, so it was not checked"
        elif tree.link_target(path) not in results and not _is_input(path, project, dependants):
            note = f"{shown} is in no format that brenner-lint knows, so it was not checked"
            yield note + _AS_DOCUMENT if may_be_document(path) else note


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
    references = (mark.value for mark in prose.marked(MarkKind.REFERENCE))
    return {*in_commands, *references, *re.findall(_BRACKETED_KEY, prose.words)}


def strays(selected: Sequence[str], spoken_of: Container[str], project: Project) -> Iterator[str]:
    """Files that cite a library's keys, but that nothing makes documents: a draft, say."""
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


def _has_citation_fields(file: File | None) -> bool:
    from brenner_lint.prose.word.fields import has_fields

    try:
        return bool(file and file.cached("citation fields", lambda: has_fields(file)))
    except Unreadable:
        return False


def unlisted_word_files(
    selected: Sequence[str], results: Results, project: Project
) -> Iterator[str]:
    """Those with the fields of a reference manager, which show them to be manuscripts."""
    names = [
        project.workspace.shown(path)
        for path in selected
        if path.lower().endswith(".docx") and path not in results
        if not project.configs.for_path(path).is_in_sources(path)
        if _has_citation_fields(project.snapshot.file(path))
    ]
    if names and not project.checker.rules.only:
        has, was, it = ("has", "was", "it") if len(names) == 1 else ("have", "were", "them")
        yield (
            f"{listed(names, most=5)} {has} citation fields, and {was} not checked; name {it} in "
            f"the command, or list {it} under `files: {{document: [...]}}`"
        )

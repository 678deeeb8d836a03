"""Says what was not checked, and why."""

from collections.abc import Iterator, Sequence

from brenner_lint import paths
from brenner_lint.engine.batch import Results
from brenner_lint.engine.dependants import Dependants
from brenner_lint.engine.project import Project
from brenner_lint.engine.workspace import FORMAT_FOLDERS
from brenner_lint.formats.layout import ARTIFACTS, may_be_document
from brenner_lint.formats.registry import candidates
from brenner_lint.phrases import listed
from brenner_lint.trees.base import LINK_TO_FOLDER

_AS_DOCUMENT = "; `check --as document` checks its citations and quotations"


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
        verb = "was not checked:" if len(names) == 1 else "were not checked: for each,"
        yield f"{listed(names, most=5)} {verb} {reason}"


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
        elif tree.link_target(path) not in results and not dependants.is_input(path):
            note = f"{shown} is in no format that brenner-lint knows, so it was not checked"
            yield note + _AS_DOCUMENT if may_be_document(path) else note

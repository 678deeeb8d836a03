"""What to check. Each kind of scope selects its own files."""

import os
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from brenner_lint import paths
from brenner_lint.engine.dependants import Dependants
from brenner_lint.engine.project import Project
from brenner_lint.engine.revisions import NEEDS_GIT
from brenner_lint.errors import UsageError


class Selection(NamedTuple):
    files: set[str]
    whole_folders: Sequence[str] = ()  # in which every file was selected
    asked_for: Sequence[str] = ()  # files that the user named, and must hear about

    def covers(self, path: str) -> bool:
        return path in self.files or any(
            paths.within(path, folder) for folder in self.whole_folders
        )


class _FilesAndFolders(NamedTuple):
    files: list[str]
    folders: list[str]


def _files_and_folders(named: Sequence[str], project: Project) -> _FilesAndFolders:
    """Raises `UsageError` for a path that does not exist."""
    tree, rev, found = project.view.tree, project.versions.rev, _FilesAndFolders([], [])
    if tree is not project.view.disk:
        tree.prefetch(named)
    for path in named:
        location = project.workspace.location(path)
        if path and tree.blob(path):
            found.files.append(path)
        elif (
            not path
            or tree.files(path) not in ([], [path])
            or (os.path.isdir(location) and not rev)
        ):
            found.folders.append(path)
            # A bad configuration is an error even with nothing to check.
            project.configs.for_path(paths.child(path, "*"))
        elif tree.files(path) or (os.path.lexists(location) and not rev):
            found.files.append(path)
        else:
            where = f" in {rev}" if rev else ""
            raise UsageError(f"{project.workspace.shown(path)} does not exist{where}")
    return found


def _changes(project: Project) -> list[str]:
    if not project.view.in_git:
        raise UsageError(NEEDS_GIT)
    return project.view.changed


class Scope(ABC):
    is_about_changes: ClassVar[bool] = False  # and so is not blamed for what a merge inherits
    names_documents: ClassVar[bool] = True  # a hook is given files that nobody chose

    def __init__(self, written: Sequence[str] = ()) -> None:
        self.written = written  # paths, as the user gave them

    @abstractmethod
    def select(self, named: Sequence[str], project: Project, dependants: Dependants) -> Selection:
        """`named` holds those of the written paths that lie in this project, from its root."""


class Named(Scope):
    """These files and folders, and what depends on them."""

    def select(self, named: Sequence[str], project: Project, dependants: Dependants) -> Selection:
        files, folders = _files_and_folders(named, project)
        inside = [path for folder in folders for path in project.view.tree.files(folder)]
        if "" in folders:
            return Selection({*inside, *files}, folders, files)
        # Outside git, the folder round a lone Word file or PDF may be all of somebody's downloads.
        is_alone = not folders and all(path in project.configs.documents for path in files)
        if is_alone and not project.view.in_git:
            return Selection(set(files), folders, files)
        tables = [folder for folder in folders if folder.endswith(".parquet")]
        return Selection(dependants.of([*files, *tables, *inside], is_edit=False), folders, files)


class Alone(Scope):
    """These files, and nothing else."""

    def select(self, named: Sequence[str], project: Project, dependants: Dependants) -> Selection:
        return Selection(set(named), asked_for=named)


class Changed(Scope):
    """What differs from the base and what depends on that, as far as it lies in these paths."""

    is_about_changes = True

    def select(self, named: Sequence[str], project: Project, dependants: Dependants) -> Selection:
        affected = dependants.of(_changes(project), is_edit=True)
        files, folders = _files_and_folders(named, project)
        wanted = Selection(dependants.of(files, is_edit=False), folders)
        return Selection(set(filter(wanted.covers, affected)))


class Staged(Changed):
    """The same for the index, where a named file is checked whether or not it has changed."""

    def select(self, named: Sequence[str], project: Project, dependants: Dependants) -> Selection:
        changed, files = (
            super().select(named, project, dependants),
            _files_and_folders(named, project).files,
        )
        return Selection(changed.files | dependants.of(files, is_edit=False), asked_for=files)


def _at_hand(named: Sequence[str], project: Project) -> list[str]:
    """A hook may be given a file that is deleted, or that the index lacks."""
    location, tree = project.workspace.location, project.view.tree
    return [
        path
        for path in named
        if not path
        or tree.files(path)
        or os.path.isdir(location(path))
        or not (os.path.lexists(location(path)) or project.snapshot.earlier(path))
    ]


class Given(Named):
    """The files that a hook is given. Most are none of ours, and draw no note."""

    names_documents = False

    def select(self, named: Sequence[str], project: Project, dependants: Dependants) -> Selection:
        on_disk = [path for path in named if project.view.tree.blob(path)]
        kept = [*on_disk, *_at_hand(named, project)]
        return super().select(kept, project, dependants)._replace(asked_for=())


class GivenAndChanged(Scope):
    """The files that a hook is given, and every change wherever it lies."""

    is_about_changes = True
    names_documents = False

    def select(self, named: Sequence[str], project: Project, dependants: Dependants) -> Selection:
        changes, given = _changes(project), named if self.written else []
        project.view.tree.prefetch([*changes, *given])
        files = _files_and_folders(_at_hand(given, project), project).files
        project.configs.for_path("*")
        unchanged = set(files).difference(changes)
        return Selection(
            dependants.of(changes, is_edit=True) | dependants.of(unchanged, is_edit=False)
        )

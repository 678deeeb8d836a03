"""The sources that a repository cites, for the commands that fetch and list them."""

import os
from collections.abc import Iterable, Iterator, Sequence

from brenner_lint import paths
from brenner_lint.citations.forms.key import source_of
from brenner_lint.citations.works import cited_works
from brenner_lint.engine.project import Project
from brenner_lint.engine.workspace import Workspace, by_workspace
from brenner_lint.errors import UsageError
from brenner_lint.formats import registry
from brenner_lint.formats.document import Document
from brenner_lint.formats.manuscripts.library import Library
from brenner_lint.formats.prose_document import ProseDocument, unread_parts
from brenner_lint.repo.libraries import Libraries
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.source import Source


def citing_documents(
    project: Project, folders: Sequence[str], unread: list[str]
) -> Iterator[tuple[Document, Repo]]:
    """Those under some files and folders. `unread` gets a note for each that cannot be read."""
    tree = project.view.tree
    files = (path for folder in folders for path in tree.files(folder))
    for format, file, repo in project.claimed(files):
        if "source" not in format.families:
            continue
        if document := repo.load(format.kind, file.path, "so its sources are left out"):
            yield document, repo
        else:
            unread += repo.notes[-1:]


def _with_named_documents(workspace: Workspace, files: Iterable[str]) -> Project:
    """A file of prose that is named is read, though nothing else makes it a document."""
    project = Project(workspace)
    suffixes = (*registry.suffixes_of(registry.DOCUMENT), *registry.PACKED_SUFFIXES)
    prose = [path for path in files if paths.suffix(path) in suffixes]
    claimed = {file.path for _, file, _ in project.claimed(prose)}
    return project.with_documents(path for path in prose if path not in claimed)


def documents_named(
    written: Sequence[str], unread: list[str]
) -> Iterator[tuple[Workspace, Document, Repo]]:
    """For the paths of a command. A library that is named counts as citing all its entries."""
    if absent := [name for name in written if not os.path.exists(name)]:
        raise UsageError(f"{absent[0]} does not exist")
    for workspace, given in by_workspace(written):
        left = dict.fromkeys(path for path in given if os.path.isfile(workspace.location(path)))
        project = _with_named_documents(workspace, left)
        for document, repo in citing_documents(project, given, unread):
            left.pop(document.path, None)
            for named, reason in repo.once(Libraries, document).absent:
                note = f"the library {named.written} {reason}, so its sources are left out"
                unread += [] if note in unread else [note]
            if isinstance(document, ProseDocument) and document.prose.is_extracted:
                unread += unread_parts(document.file, repo)
            yield workspace, document, repo
        for path in left:
            repo = project.repo(path)
            is_library = paths.suffix(path) in registry.suffixes_of(registry.LIBRARY)
            if is_library and (library := repo.load(Library, path)):
                yield workspace, library, repo
            else:
                unread.append(f"{workspace.shown(path)} cannot be read as a document or a library")


def sources_cited(document: Document, repo: Repo) -> list[Source]:
    if isinstance(document, Library):
        return [source_of(entry, document.path) for entry in document.entries]
    return [cited.source for cited in repo.once(cited_works, document)]

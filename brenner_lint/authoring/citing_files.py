"""The sources that a repository cites, for the commands that fetch and list them."""

from collections.abc import Iterator, Sequence

from brenner_lint.citations.works import cited_works
from brenner_lint.engine.project import Project
from brenner_lint.formats.document import Document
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


def sources_cited(document: Document, repo: Repo) -> list[Source]:
    return [cited.source for cited in repo.once(cited_works, document)]

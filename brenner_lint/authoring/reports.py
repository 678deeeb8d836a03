"""Finds the reports that no format claims, for `init` to offer."""

from collections.abc import Iterator

from brenner_lint.citations.index import CitationIndex
from brenner_lint.engine.project import Project
from brenner_lint.formats.document import parse
from brenner_lint.formats.manuscripts.manuscript import Manuscript
from brenner_lint.repo.recognition import formats_of
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.cite import leftover
from brenner_lint.sources.identifiers import is_registered
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable
from brenner_lint.toolchains.model import is_about_the_project

_LEAST_CITATIONS = 3


def _is_report(file: File, repo: Repo) -> bool:
    try:
        document = parse(Manuscript, file, repo.config)
        scholarly = [
            citation
            for citation in repo.once(CitationIndex, document).citations
            if citation.form.is_of_reports or is_registered(citation.key)
        ]
        return len(scholarly) >= _LEAST_CITATIONS or any(leftover(document, repo))
    except Unreadable:
        return False


def unlisted_reports(project: Project) -> Iterator[str]:
    """Those that the root's configuration governs."""
    config = project.configs.for_path("*")
    for path in project.checkable(project.view.tree.files("")):
        repo = project.repo(path)
        if (
            not path.endswith(".md")
            or config.is_in_sources(path)
            or is_about_the_project(path)
            or repo.config is not config
        ):
            continue
        if (file := repo.file(path)) and not formats_of(file, repo) and _is_report(file, repo):
            yield path

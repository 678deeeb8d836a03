"""What the repository already knows of a source: from the lock, a library or a copy."""

import os
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from brenner_lint import paths
from brenner_lint.authoring.citing_files import citing_documents
from brenner_lint.citations.forms.key import source_of
from brenner_lint.engine.project import Project
from brenner_lint.formats.manuscripts.library import Library
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.repo.libraries import libraries_named_by
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.copies import Copy
from brenner_lint.sources.identifiers import canonical, kind_of
from brenner_lint.sources.source import Source, Work


class Description(NamedTuple):
    source: str  # as the record should name it
    work: Work

    @property
    def fields(self) -> dict[str, Any]:
        """Under the keys of a record."""
        title, authors, year, *_ = self.work
        return {
            "type": "preprint" if kind_of(canonical(self.source)) == "arxiv" else "paper",
            "title": title or self.source,
            "authors": list(authors),
            "date": year and str(year),
            "source": self.source,
        }


def _libraries(project: Project, repo: Repo) -> Iterator[Library]:
    """The slowest way to find them, through the documents that name them, comes last."""
    listed = (path for path in project.view.tree.files("") if path.endswith(".bib"))
    named = (
        path
        for document, own in citing_documents(project, [""], [])
        if isinstance(document, ProseDocument)
        for path in libraries_named_by(document, own)
    )
    seen = set()
    for path in chain(repo.config.libraries, listed, named):
        if path not in seen and (library := repo.load(Library, path)):
            yield library
        seen.add(path)


def _entry_for(source: str, project: Project, repo: Repo) -> Source | None:
    names = repo.names_of(source)
    for library in _libraries(project, repo):
        same = (
            other for other in library.entries if not names.isdisjoint(map(canonical, other.names))
        )
        if entry := library.keys.get(source, minds_case=True) or next(same, None):
            return source_of(entry, library.path)
    return None


def _own_description(copy: Copy) -> Work:
    title = copy.declared("title")["title"].text
    if not title and copy.file.suffix in (".md", ".markdown"):
        heading = re.match(r"\s*# +(.+)", copy.file.preview)
        title = heading[1].strip() if heading else None
    return copy.work or Work(title or "")


def _name_for(written: str, entry: Source, repo: Repo) -> str:
    """A record finds its copy by its source alone, so that may have to be the copy's path."""
    names = [*entry.identifiers, written] if written == entry.name else [written]
    held = [name for name in names if repo.copies(name)]
    attached = [copy.path for name in entry.copy_names for copy in repo.copies(name)]
    return (held or attached or names)[0]


def _portable(source: str, repo: Repo) -> str:
    """A path as every co-author's machine can follow it: from the root, and with "/"."""
    named = repo.copy_index.named_paths(source)
    if not named or not ("\\" in source or source.startswith("./") or os.path.isabs(source)):
        return source
    held = (path for path in named if repo.copy_index.copy_at(path) and not paths.escapes(path))
    return next(held, source.replace("\\", "/"))


def describe(source: str, project: Project, repo: Repo) -> Description:
    source = _portable(source, repo)
    if entry := _entry_for(source, project, repo):
        source = _name_for(source, entry, repo)
    locked = [line.work for line in repo.locked(source)]
    works = chain(
        [entry.work()] if entry else [], locked, map(_own_description, repo.copies(source))
    )
    return Description(source, next((work for work in works if work.title), Work()))


def name_with_copy(source: str, project: Project) -> str:
    """For a library's key, the name that its copy is found by."""
    repo = project.repo_here()
    return source if repo.copies(source) else describe(source, project, repo).source

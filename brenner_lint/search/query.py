"""`sources search`."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from brenner_lint import paths
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.incremental.cache.store import Store, digest_of
from brenner_lint.repo.repo import Repo
from brenner_lint.search.index import Index, Row
from brenner_lint.sources.copies import Copy
from brenner_lint.sources.identifiers import canonical_stem, is_registered, named_by_stem


class Hit(NamedTuple):
    """Its fields are the keys of the JSON output."""

    source: str  # as `cite` takes it
    path: str
    page: int | None
    line: int | None
    text: str


def _source_of(copy: Copy | None, path: str, repo: Repo) -> str:
    """An identifier where it is sure. A "_" in a file's name may stand for several characters."""
    stem = paths.stem(path)
    if is_registered(name := named_by_stem(stem)) and name.count("/") <= 1:
        return name
    locked = (line for line in repo.lock.lines if canonical_stem(line) == stem) if repo.lock else ()
    declared = [name for name in copy.names if name in copy.identifiers] if copy else []
    return next(iter(declared or locked), path)


def search(
    workspace: Workspace, repo: Repo, query: str, source: str | None, most: int
) -> list[Hit]:
    copy_index, store = repo.copy_index, Store(workspace.cache_folder)
    within = None if source is None else [copy.path for copy in repo.copies(source)]
    if within == []:
        raise UsageError(f"there is no copy of {source}; `brenner-lint sources list` shows them")

    def read(path: str) -> Iterable[Row]:
        from brenner_lint.search.passages import passages_of

        return passages_of(copy) if (copy := copy_index.copy_at(path)) else ()

    def copies() -> dict[str, str]:
        return {path: workspace.location(path) for path in (*copy_index.paths, *(within or ()))}

    location = os.path.join(store.folder, f"search-{digest_of(repo.config.sources).hex()}.sqlite")
    stamp = None if within else copy_index.stamp  # a named source may lie off the shelf
    index = Index(location, store.installation, stamp, copies, read)
    return [
        Hit(
            _source_of(copy_index.copy_at(path), path, repo),
            workspace.shown(path),
            page,
            line,
            text,
        )
        for path, text, page, line in index.search(query, within, most)
    ]

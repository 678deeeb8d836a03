"""Filing local copies of sources."""

import os
from typing import NamedTuple

from brenner_lint import limits, paths, writer
from brenner_lint.authoring.threads import Refused
from brenner_lint.engine.project import Project
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.phrases import listed
from brenner_lint.prose.readers import COPIES, limit_of_copy
from brenner_lint.repo.repo import Repo
from brenner_lint.settings import Config, pattern_for
from brenner_lint.sources.copies import Copy
from brenner_lint.sources.identifiers import (
    canonical_stem,
    file_stem,
    kind_of,
    named_by_stem,
)
from brenner_lint.syntax.file import File
from brenner_lint.trees.disk import DiskBlob
from brenner_lint.trees.git import literal

_IGNORES_ITSELF = b"/.gitignore\n"


class Filed(NamedTuple):
    path: str
    warning: str | None


def _ignoring(workspace: Workspace, path: str) -> list[writer.Write]:
    """Copies differ from one clone to the next, so their list is never committed to conflict."""
    git = workspace.git
    if paths.escapes(path) or (git and git.ask("check-ignore", "--no-index", "--", path, no=1)):
        return []
    location = workspace.location(paths.child(paths.parent(path), ".gitignore"))
    old, pattern = writer.read(location), pattern_for(paths.name(path))
    lines = _IGNORES_ITSELF if old is None else old
    if git and not lines.startswith(_IGNORES_ITSELF):
        location = workspace.location(git.run("rev-parse", "--git-path", "info/exclude").strip())
        old, pattern = writer.read(location), pattern_for(path)
        lines = old or b""
    if (line := os.fsencode(pattern)) in lines.splitlines():
        return []
    if lines and not lines.endswith(b"\n"):
        lines += b"\n"
    return [writer.Write(location, old, lines + line + b"\n")]


def _refuse_another_source(copy: Copy, source: str, repo: Repo) -> None:
    """Only a different identifier of the same kind is surely another work."""
    own = repo.names_of(source)
    kinds = set(map(kind_of, own)) - {None}
    if own.isdisjoint(copy.names) and (
        others := [name for name in copy.names if kind_of(name) in kinds]
    ):
        raise Refused(f"its front matter says that it is {others[0]}; --force files it anyway")


def folder_for_copies(workspace: Workspace, config: Config) -> str:
    """One outside the repository, such as Zotero's, is never written to, nor through a link."""
    for folder in config.sources:
        if not paths.escapes(workspace.path_of(os.path.realpath(workspace.location(folder)))):
            return folder
    raise UsageError("the `sources` setting names no folder inside the repository")


def _path_for(source: str, suffix: str, folder: str, repo: Repo) -> str:
    """Every spelling leads to one file: that of an earlier copy, if there is one."""
    if not (stem := canonical_stem(source)):
        raise UsageError("the source's identifier is empty")
    for copy in repo.copies(source):
        is_named_so = file_stem(named_by_stem(paths.stem(copy.path))).lower() == stem.lower()
        if is_named_so and (paths.parent(copy.path), copy.file.suffix) == (folder, suffix):
            return copy.path
    typed = file_stem(source)
    return paths.child(folder, (typed if typed.lower() == stem.lower() else stem) + suffix)


def add_copy(workspace: Workspace, source: str, original: str, *, replace: bool) -> Filed:
    if (blob := DiskBlob.at(original)) is None:
        raise UsageError(f"{original} is not a file")
    if (suffix := paths.suffix(original)) not in COPIES:
        raise UsageError(f"a copy's name must end in {listed(list(COPIES), 'or', 20)}")
    if blob.size > (limit := limit_of_copy(suffix)):
        size = f"{blob.size / limits.MB:,.1f} MB and the limit is {limit // limits.MB} MB"
        raise Refused(f"{original} is {size}, so it was not filed")
    repo = Project(workspace).repo_here()
    path = _path_for(source, suffix, folder_for_copies(workspace, repo.config), repo)
    if not replace:
        _refuse_another_source(Copy(File(path, blob)), source, repo)
    location = workspace.location(path)
    with workspace.writer() as locked:
        existing = writer.read(location)
        if existing not in (None, blob.read()) and not replace:
            raise Refused(f"{workspace.shown(path)} is another copy of it; --force replaces that")
        # The line in .gitignore goes first, so that git never sees the copy.
        locked.write([*_ignoring(workspace, path), writer.Write(location, existing, blob.read())])
    fault = Copy(File(path, blob)).fault
    warning = f"its quotations stay unchecked: {fault}" if fault else None
    if (
        workspace.git
        and not paths.escapes(path)
        and workspace.git.run("ls-files", "--", literal(path))
    ):
        warning = "git already tracks this path; run `git rm --cached` on it"
    return Filed(workspace.shown(path), warning)

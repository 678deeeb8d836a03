"""Filing local copies of sources, and listing the sources that lack one."""

import os
from collections import Counter
from typing import NamedTuple

from brenner_lint import paths, writer
from brenner_lint.authoring.threads import Refused
from brenner_lint.engine.project import Project
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.formats.document import QuotesSources
from brenner_lint.phrases import listed
from brenner_lint.prose.readers import COPIES
from brenner_lint.settings import pattern_for
from brenner_lint.sources.copies import Copy
from brenner_lint.sources.identifiers import canonical, file_stem
from brenner_lint.syntax.file import File
from brenner_lint.trees.disk import DiskBlob
from brenner_lint.trees.git import literal


class Filed(NamedTuple):
    path: str
    warning: str | None


class CitedSource(NamedTuple):
    source: str
    quotations: int
    copies: list[str]
    unreadable: str | None  # why none of its copies is of use


def _ignoring(workspace: Workspace, path: str) -> list[writer.Write]:
    git = workspace.git
    if paths.escapes(path) or (git and git.ask("check-ignore", "--no-index", "--", path)):
        return []
    location = workspace.location(paths.child(paths.parent(path), ".gitignore"))
    old = writer.read(location)
    lines = old or b""
    line = os.fsencode(pattern_for(paths.name(path)))
    if line in lines.splitlines():
        return []
    if lines and not lines.endswith(b"\n"):
        lines += b"\n"
    return [writer.Write(location, old, lines + line + b"\n")]


def add_copy(workspace: Workspace, source: str, original: str, *, replace: bool) -> Filed:
    if (blob := DiskBlob.at(original)) is None:
        raise UsageError(f"{original} is not a file")
    if (suffix := paths.suffix(original)) not in COPIES:
        raise UsageError(
            f"a copy must be text, Markdown, HTML or PDF: {listed(list(COPIES), 'or', 20)}"
        )
    if not (stem := file_stem(source)):
        raise UsageError("the source's identifier is empty")
    folders = Project(workspace).configs.for_path(paths.child(workspace.path_of("."), "*")).sources
    if not folders:
        raise UsageError("the `sources` setting names no folder")
    path = paths.child(folders[0], stem + suffix)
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
        and workspace.git.ask("ls-files", "--", literal(path))
    ):
        warning = "git already tracks this path; run `git rm --cached` on it"
    return Filed(workspace.shown(path), warning)


def cited_sources(workspace: Workspace) -> list[CitedSource]:
    cited: dict[str, CitedSource] = {}
    counts: Counter[str] = Counter()
    for format, file, repo in Project(workspace).claimed_here():
        document = repo.load(format.kind, file.path) if "quote" in format.families else None
        if not isinstance(document, QuotesSources):
            continue
        counts.update(canonical(quotation.source) for quotation in document.quotations)
        for source in document.sources:
            copies = repo.copies(source)
            reasons = [copy.fault for copy in copies if copy.fault]
            unreadable = reasons[0] if reasons and len(reasons) == len(copies) else None
            shown = [workspace.shown(copy.path) for copy in copies]
            if copies or canonical(source) not in cited:
                cited[canonical(source)] = CitedSource(source, 0, shown, unreadable)
    found = (entry._replace(quotations=counts[key]) for key, entry in cited.items())
    return sorted(found, key=lambda it: (bool(it.copies) and not it.unreadable, it.source))

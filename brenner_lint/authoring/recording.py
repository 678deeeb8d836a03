"""`sources record`: starts `quotations.lock`, or brings it up to date."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from brenner_lint.authoring import stored_lines
from brenner_lint.authoring.citing_files import citing_documents
from brenner_lint.citations.index import CitationIndex
from brenner_lint.engine.project import Project
from brenner_lint.engine.workspace import Workspace
from brenner_lint.formats.layout import QUOTATION_LOCK
from brenner_lint.rules.quote.comparing import Result, comparisons, with_lines
from brenner_lint.schema.json_lines import StoredLines
from brenner_lint.sources.recorded import Recorded
from brenner_lint.sources.source import Resolved
from brenner_lint.syntax.text import Cause


@dataclass
class Recording:
    """Of one lock."""

    used: set[Recorded] = field(default_factory=set)
    # While a file or a citation cannot be read, any line may be in use.
    is_sure: bool = True
    unchecked: int = 0
    added: int = 0
    dropped: int = 0

    def lines(self, stored: StoredLines) -> Iterator[str]:
        had = {line: Recorded(one["source"], one["hash"]) for line, one in stored.objects.items()}
        unused = {line for line, one in had.items() if self.is_sure and one not in self.used}
        new = self.used.difference(had.values())
        self.added, self.dropped = len(new), len(unused)
        yield from (line for line in stored.lines if line not in unused)
        yield from (recorded.line for recorded in new)


def record(workspace: Workspace, notes: list[str]) -> dict[str, Recording]:
    """By the path of each lock. It reads the whole repository, wherever it is run."""
    project = Project(workspace)
    here = stored_lines.path_of(workspace, project.repo_here().config, QUOTATION_LOCK)
    recordings, locks = {here: Recording()}, dict[str | None, str]()
    for document, repo in citing_documents(project, [""], notes):
        if repo.config.path not in locks:
            locks[repo.config.path] = stored_lines.path_of(workspace, repo.config, QUOTATION_LOCK)
        index = repo.once(CitationIndex, document)
        for compared in repo.once(comparisons, document):
            recording = recordings.setdefault(locks[repo.config.path], Recording())
            recording.used.update(compared.lines or with_lines(compared, index, ()).lines)
            recording.unchecked += compared.result is Result.UNCHECKED
            recording.is_sure &= all(
                isinstance(index.resolve(citation), Resolved)
                for citation in index.followed(compared.quotation.citations)
            )
    is_all_read = not notes
    for path, recording in recordings.items():
        recording.is_sure &= is_all_read
        faults = stored_lines.rewrite(workspace, path, recording.lines).faults
        notes += [f"{fault}; the line was kept" for fault in faults if fault.cause is Cause.SYNTAX]
    return recordings

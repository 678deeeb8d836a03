"""`sources fetch`: looks up what is cited, locks the answers, and files open copies."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from brenner_lint import paths, writer
from brenner_lint.authoring.citing_files import citing_documents, sources_cited
from brenner_lint.authoring.locking import LockOnDisk, how_it_differs, line_for
from brenner_lint.engine.project import Project
from brenner_lint.engine.workspace import Workspace
from brenner_lint.errors import UsageError
from brenner_lint.repo.repo import Repo
from brenner_lint.settings import Config
from brenner_lint.sources.identifiers import canonical, canonical_stem, is_registered
from brenner_lint.sources.lock import RETRACTION, LockLine
from brenner_lint.sources.services import pages
from brenner_lint.sources.services.client import Client, Unreachable
from brenner_lint.sources.services.looking_up import Registries, abstract_of
from brenner_lint.sources.services.record import ServiceRecord

_FOLDER = "fetched"
_NO_COPY = ".none"  # an empty file, which saves asking again
_SUFFIXES = (".xml", ".pdf", ".txt", _NO_COPY)
_LINES_PER_SAVE = 25


class Options(NamedTuple):
    refresh: bool = False
    copies: bool = True
    check: bool = False


@dataclass
class FetchOutcome:
    found: list[str] = field(default_factory=list)
    not_found: list[str] = field(default_factory=list)
    retracted: list[str] = field(default_factory=list)
    unreachable: dict[str, str] = field(default_factory=dict)  # with the reason
    differing: dict[str, str] = field(default_factory=dict)  # from the lock, and how
    already_locked: int = 0
    whole_copies: int = 0
    partial_copies: int = 0
    without_copy: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class _Wanted(NamedTuple):
    identifier: str
    address: str | None  # of a page, which no registry knows
    lacks_copy: bool


class _Fetched:
    """The folder of fetched copies, which tells git to ignore all of it."""

    def __init__(self, workspace: Workspace, config: Config) -> None:
        if not config.sources:
            raise UsageError("the `sources` setting names no folder; try --no-copies")
        self._workspace = workspace
        self._folder = workspace.location(paths.child(config.sources[0], _FOLDER))

    def _location(self, identifier: str, suffix: str) -> str:
        return os.path.join(self._folder, canonical_stem(identifier) + suffix)

    def was_tried(self, names: set[str]) -> bool:
        return any(
            os.path.exists(self._location(name, suffix)) for name in names for suffix in _SUFFIXES
        )

    def file(self, identifier: str, download: pages.Download | None) -> None:
        suffix, content, _ = download or pages.Download(_NO_COPY, b"")
        contents = {
            os.path.join(self._folder, ".gitignore"): b"*\n",
            self._location(identifier, suffix): content,
        }
        with self._workspace.writer() as locked:
            writes = (writer.Write(at, writer.read(at), new) for at, new in contents.items())
            locked.write([write for write in writes if write.before != write.after])


class _Run:
    """For the sources of the files under one configuration."""

    def __init__(
        self, workspace: Workspace, config: Config, options: Options, outcome: FetchOutcome
    ) -> None:
        self._options = options
        self._outcome = outcome
        self._file = LockOnDisk(workspace, config)
        self._lock = self._file.read()
        self._fetched = _Fetched(workspace, config) if options.copies else None
        self._unsaved: list[LockLine] = []
        self._copied: set[str] = set()  # the names of the works whose copy this run has sought
        self.wanted: dict[str, _Wanted] = {}

    def want(self, written: Sequence[str], copy_names: Sequence[str], repo: Repo) -> None:
        registered = [canonical(name) for name in written if is_registered(name)]
        addresses = [
            name for name in written if name.lower().startswith(("http://", "https://", "www."))
        ]
        if all(canonical(name) in self.wanted for name in registered or addresses[:1]):
            return
        held = (copy for name in (*written, *copy_names) for copy in repo.copies(name))
        lacks_copy = self._options.copies and all(copy.is_partial for copy in held)
        for name in registered:
            self.wanted[name] = _Wanted(name, None, lacks_copy)
        for address in addresses[:1] if not registered else ():
            whole = address if "://" in address else f"https://{address}"
            self.wanted[canonical(address)] = _Wanted(canonical(address), whole, lacks_copy)

    def want_all_that_is_locked(self) -> None:
        for name in filter(is_registered, self._lock.lines):
            self.wanted.setdefault(name, _Wanted(name, None, lacks_copy=False))

    def _needs_line(self, wanted: _Wanted) -> bool:
        asks_again = self._options.refresh or self._options.check
        return not wanted.address and (asks_again or not self._lock.about(wanted.identifier))

    def _needs_copy(self, wanted: _Wanted) -> bool:
        lines = self._lock.about(wanted.identifier)
        names = {wanted.identifier}.union(*(line.names for line in lines))
        if not self._fetched or not wanted.lacks_copy or wanted.identifier in self._copied:
            return False
        exists = not lines or lines[0].is_found
        return self._options.refresh or (exists and not self._fetched.was_tried(names))

    def _note(self, line: LockLine) -> None:
        outcome = self._outcome
        (outcome.found if line.is_found else outcome.not_found).append(line.id)
        if RETRACTION in line.notices:
            outcome.retracted.append(line.id)
        if not self._options.check:
            self._unsaved.append(line)
        elif how := how_it_differs(self._lock.about(line.id), line):
            outcome.differing[line.id] = how

    def _file_copy(self, identifier: str, download: pages.Download | None) -> None:
        assert self._fetched
        self._fetched.file(identifier, download)
        if download is None:
            self._outcome.without_copy.append(identifier)
        elif download.is_partial:
            self._outcome.partial_copies += 1
        else:
            self._outcome.whole_copies += 1

    def _copy(self, identifier: str, record: ServiceRecord, registries: Registries) -> None:
        self._copied |= record.names
        abstract = abstract_of(record, identifier)
        try:
            full_text = registries.full_text(record)
        except Unreachable as error:
            if abstract:
                self._file_copy(identifier, abstract)
                raise Unreachable(f"{error}; --refresh seeks the full text again") from None
            raise
        self._file_copy(identifier, full_text or abstract)

    def _fetch(self, wanted: _Wanted, client: Client, registries: Registries) -> None:
        if wanted.address:
            self._file_copy(wanted.identifier, pages.page(client, wanted.address))
            return
        record = registries.record(wanted.identifier)
        if self._needs_line(wanted):
            self._note(line_for(wanted.identifier, record))
        if record and self._needs_copy(wanted):
            self._copy(wanted.identifier, record, registries)

    def _save(self) -> None:
        if self._unsaved:
            self._file.update(self._unsaved)
            self._unsaved = []

    def fetch_all(self, client: Client, step: Callable[[], None]) -> None:
        due = [
            wanted
            for wanted in self.wanted.values()
            if self._needs_line(wanted) or self._needs_copy(wanted)
        ]
        registries = Registries(client, [wanted.identifier for wanted in due])
        try:
            for wanted in self.wanted.values():
                self._outcome.already_locked += not (wanted.address or self._needs_line(wanted))
                try:
                    if self._needs_line(wanted) or self._needs_copy(wanted):
                        self._fetch(wanted, client, registries)
                except Unreachable as error:
                    self._outcome.unreachable[wanted.identifier] = str(error)
                if len(self._unsaved) >= _LINES_PER_SAVE:
                    self._save()
                step()
        finally:  # also after Ctrl-C
            self._save()


def fetch(
    workspace: Workspace, named: Sequence[str], options: Options, progress: Callable[[float], None]
) -> FetchOutcome:
    outcome, project = FetchOutcome(), Project(workspace)
    if absent := [name for name in named if not os.path.exists(name)]:
        raise UsageError(f"{absent[0]} does not exist")
    folders = [workspace.path_of(name) for name in named or ["."]]
    runs: dict[str | None, _Run] = {}
    for document, repo in citing_documents(project, folders, outcome.notes):
        if repo.config.path not in runs:
            runs[repo.config.path] = _Run(workspace, repo.config, options, outcome)
        for source in sources_cited(document, repo):
            runs[repo.config.path].want(source.identifiers, source.copy_names, repo)
    if options.refresh and not named:
        for run in runs.values():
            run.want_all_that_is_locked()
    total = sum(len(run.wanted) for run in runs.values())
    steps = iter(range(1, total + 1))
    with closing(Client(os.environ)) as client:
        for run in runs.values():
            run.fetch_all(client, lambda: progress(next(steps) / total))
    return outcome

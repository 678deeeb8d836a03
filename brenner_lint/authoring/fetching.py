"""`sources fetch`: looks up what is cited, locks the answers, and files open copies."""

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from brenner_lint.authoring.asking import Asker, Done, Errand, News, Outage, Text
from brenner_lint.authoring.citing_files import documents_named, sources_cited
from brenner_lint.authoring.fetched_copies import FetchedCopies
from brenner_lint.authoring.locking import LockOnDisk, how_it_differs
from brenner_lint.engine.workspace import Workspace
from brenner_lint.formats.document import Document
from brenner_lint.phrases import count, one_line, shortened
from brenner_lint.repo.repo import Repo
from brenner_lint.settings import Config
from brenner_lint.sources.identifiers import canonical, is_registered
from brenner_lint.sources.lock import TAKEN_BACK, LockLine
from brenner_lint.sources.references import search_name
from brenner_lint.sources.services.client import Client
from brenner_lint.sources.source import Source

_SECONDS_PER_SAVE = 2
_ADDRESS_STARTS = ("http://", "https://", "www.")


class Options(NamedTuple):
    refresh: bool = False
    copies: bool = True
    check: bool = False
    search: bool = True


@dataclass
class FetchOutcome:
    """Each source is named by its label."""

    lines: dict[str, tuple[str, LockLine]] = field(default_factory=dict)  # by their ids
    unreachable: dict[str, str] = field(default_factory=dict)  # with the reason
    differing: dict[str, str] = field(default_factory=dict)  # from the lock, and how
    already_locked: int = 0
    whole_copies: int = 0
    partial_copies: int = 0
    without_copy: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    was_stopped: bool = False
    outside_git: list[str] = field(default_factory=list)  # says where such files were put

    def labels(self, holds: Callable[[LockLine], object]) -> list[str]:
        return sorted(label for label, line in self.lines.values() if holds(line))

    @property
    def retracted(self) -> list[str]:
        return self.labels(lambda line: line.notices.keys() & TAKEN_BACK)


class _Run:
    """For the sources of the files under one configuration."""

    def __init__(
        self, workspace: Workspace, config: Config, options: Options, outcome: FetchOutcome
    ) -> None:
        self._workspace, self._config = workspace, config
        self._options = options
        self._outcome = outcome
        self._file = LockOnDisk(workspace, config)
        self._lock = self._file.read()
        self._fetched = FetchedCopies(workspace, config) if options.copies else None
        self._unsaved: dict[str, LockLine] = {}
        self._saved_at = time.monotonic()
        self._wanted: dict[str, Errand] = {}
        self.unsought: set[str] = set()
        self.has_pdf = False

    def _needs_line(self, id: str) -> bool:
        lines = self._lock.about(id)
        is_open = not lines or any(line.fields.get("pending") for line in lines)
        return self._options.refresh or self._options.check or is_open

    def _needs_copy(self, id: str, source: Source, document: Document, repo: Repo) -> bool:
        if not (fetched := self._fetched):
            return False
        held = [copy for copy in repo.copies_of(source, document.file) if not copy.is_partial]
        if self._options.refresh:  # a page may have changed, and a download may have been bad
            is_page = not is_registered(id) and id != search_name(source)
            return all(fetched.holds(copy) and (is_page or copy.fault) for copy in held)
        lines = self._lock.about(id)
        names = {id}.union(*(line.names for line in lines))
        if lines and (not lines[0].is_found or (lines[0].is_of_search and names == {id})):
            return False
        return not held and not fetched.was_tried(names)

    def _for_reference(self, id: str, source: Source) -> Errand | None:
        old, options = self._lock.lines.get(id), self._options
        label = f"{source.name}: {shortened(one_line(str(source.work())), 100)}"
        # A search may answer differently each day, so a check only asks after what was found.
        is_searched = options.search and not options.check and (not old or options.refresh)
        found = old if old and old.is_found else None
        if is_searched or found:
            reference = source.work() if is_searched else None
            return Errand(id, label, self._needs_line(id), reference=reference, found_before=found)
        if old:
            self._wanted[id] = Errand(id, label)
        elif options.check and options.search and self._lock.has_searches:
            self._outcome.differing[label] = "it has no line"
        else:
            self.unsought.add(id)
        return None

    def _errands_for(self, source: Source) -> Iterator[Errand]:
        for name in (registered := list(filter(is_registered, source.identifiers))):
            id, version = canonical(name), re.search(r"(?<=[0-9])v[0-9]+", name)
            cited = version[0] if version and id.startswith("arxiv:") else ""
            yield Errand(id, id, self._needs_line(id), version=cited)
        if (id := search_name(source) or "") and (errand := self._for_reference(id, source)):
            yield errand
        addresses = (
            name for name in source.identifiers if name.lower().startswith(_ADDRESS_STARTS)
        )
        if not registered and (address := next(addresses, None)):
            whole = address if "://" in address else f"https://{address}"
            yield Errand(canonical(address), canonical(address), address=whole)

    def want(self, source: Source, document: Document, repo: Repo) -> None:
        self.has_pdf |= document.may_be_misread
        for errand in self._errands_for(source):
            if errand.id not in self._wanted:
                needs_copy = self._needs_copy(errand.id, source, document, repo)
                self._wanted[errand.id] = errand._replace(needs_copy=needs_copy)

    def want_all_that_is_locked(self) -> None:
        for name in filter(is_registered, self._lock.lines):
            self._wanted.setdefault(name, Errand(name, name, needs_line=True))

    def leave_out(self, ids: Iterable[str]) -> None:
        for id in ids:
            self._wanted.pop(id, None)

    @property
    def wanted(self) -> set[str]:
        return set(self._wanted)

    def places(self) -> Iterator[str]:
        """Where its files are, for someone who has no repository to look in."""
        named = {"What was found is": self._file.path}
        named |= {"The copies are": self._config.sources[0]} if self._config.sources else {}
        for what, path in () if self._workspace.git else named.items():
            if os.path.exists(location := self._workspace.location(path)):
                yield f"{what} in {location}"

    @property
    def errands(self) -> list[Errand]:
        return [
            errand for errand in self._wanted.values() if errand.needs_line or errand.needs_copy
        ]

    def _note(self, errand: Errand, line: LockLine) -> None:
        self._outcome.lines[line.id] = (errand.label, line)
        if not self._options.check:
            self._unsaved[line.id] = line
        elif how := how_it_differs(self._lock.about(line.id), line):
            self._outcome.differing[errand.label] = how

    def _file_copy(self, errand: Errand, text: Text) -> None:
        assert self._fetched
        self._fetched.file(*text)
        if text.download is None:
            self._outcome.without_copy.append(errand.label)
        elif text.download.is_partial:
            self._outcome.partial_copies += 1
        else:
            self._outcome.whole_copies += 1

    def _save(self) -> None:
        if self._unsaved:
            self._file.update(self._unsaved.values())
        self._unsaved, self._saved_at = {}, time.monotonic()

    def _hear(self, errand: Errand, news: News) -> None:
        if isinstance(news, LockLine):
            self._note(errand, news)
        elif isinstance(news, Text):
            self._file_copy(errand, news)
        elif isinstance(news, Outage) and news.is_of_copy and self._options.check:
            self._outcome.notes.append(f"no copy of {errand.label}: {news.reason}")
        elif isinstance(news, Outage):
            self._outcome.unreachable[errand.label] = news.reason
        if time.monotonic() > self._saved_at + _SECONDS_PER_SAVE:
            self._save()

    def fetch_all(self, client: Client, step: Callable[[], None]) -> None:
        def hear(errand: Errand, news: News) -> None:
            self._hear(errand, news)
            if isinstance(news, Done):
                step()

        locked = (one for one in self._wanted.values() if not (one.address or one.needs_line))
        self._outcome.already_locked += len(list(locked))
        asker = Asker(client, self.errands)
        try:
            asker.run(hear)
        finally:  # also after Ctrl-C
            self._save()
            self._outcome.notes += asker.searcher.notes


def _runs(named: Sequence[str], options: Options, outcome: FetchOutcome) -> list[_Run]:
    runs: dict[tuple[str, str | None], _Run] = {}
    for workspace, document, repo in documents_named(named, outcome.notes):
        if (key := (workspace.location(""), repo.config.path)) not in runs:
            runs[key] = _Run(workspace, repo.config, options, outcome)
        for source in sources_cited(document, repo):
            runs[key].want(source, document, repo)
    for run in runs.values() if options.refresh and not named else ():
        run.want_all_that_is_locked()
    return list(runs.values())


def _fetch_all(runs: list[_Run], client: Client, progress: Callable[[int, int], None]) -> None:
    total = sum(len(run.errands) for run in runs)
    steps = iter(range(1, total + 1))
    for run in runs:
        run.fetch_all(client, lambda: progress(next(steps), total))


def fetch(
    named: Sequence[str], options: Options, progress: Callable[[int, int], None]
) -> FetchOutcome:
    """`progress` is told how many are done, and of how many."""
    outcome = FetchOutcome()
    runs = _runs(named, options, outcome)
    with closing(Client(os.environ)) as client:
        try:
            _fetch_all(runs, client, progress)
            if any(run.has_pdf for run in runs) and outcome.labels(lambda line: not line.is_found):
                # A PDF's DOI that does not exist was misread, so its reference is now searched for.
                done, runs = (
                    set().union(*(run.wanted for run in runs)),
                    _runs(named, options, outcome),
                )
                for run in runs:
                    run.leave_out(done)
                _fetch_all(runs, client, progress)
        except KeyboardInterrupt:
            outcome.was_stopped = True
    if unsought := sum(len(run.unsought) for run in runs):
        lacking = count(unsought, "reference has", "references have")
        outcome.notes.append(f"{lacking} no identifier, and no search was made")
    outcome.outside_git = [place for run in runs for place in run.places()]
    return outcome

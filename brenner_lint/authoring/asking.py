"""Asks the services about many sources side by side. Nothing here writes a file."""

import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from brenner_lint.authoring.locking import line_for
from brenner_lint.sources.identifiers import REGISTERED_KINDS, kind_of
from brenner_lint.sources.lock import LockLine
from brenner_lint.sources.services import pages
from brenner_lint.sources.services.client import Client, Unreachable
from brenner_lint.sources.services.looking_up import Registries, abstract_of
from brenner_lint.sources.services.record import ServiceRecord
from brenner_lint.sources.services.searching import Searcher
from brenner_lint.sources.source import Work

_THREADS = 32  # most of them wait for a slow service, while the rest keep the others busy


class Errand(NamedTuple):
    id: str  # an identifier, an address or a reference's name in the lock
    label: str
    needs_line: bool = False
    needs_copy: bool = False
    address: str | None = None  # of a page, which no registry knows
    reference: Work | None = None  # to search for
    found_before: LockLine | None = None  # by an earlier search
    version: str = ""  # of a preprint, such as "v1"


class Text(NamedTuple):
    identifier: str
    download: pages.Download | None


class Outage(NamedTuple):
    reason: str
    is_of_copy: bool = False


class Done(NamedTuple):
    crash: Exception | None = None


News = LockLine | Text | Outage | Done


def _main_name(record: ServiceRecord) -> str | None:
    names = (f"{kind}:{value}" for kind in REGISTERED_KINDS if (value := record.value_of(kind)))
    return next(names, None)


class Asker:
    def __init__(self, client: Client, errands: Sequence[Errand]) -> None:
        self._client, self._errands = client, errands
        self._registries = Registries(client, [errand.id for errand in errands])
        self.searcher = Searcher(client)
        self._copied: dict[str, str] = {}  # which errand seeks the copy that has each name
        self._news: queue.SimpleQueue[tuple[Errand, News]] = queue.SimpleQueue()

    def _copy(self, errand: Errand, record: ServiceRecord) -> Iterator[News]:
        name = errand.id if kind_of(errand.id) else _main_name(record)
        if not name or self._copied.setdefault(min(record.names), errand.id) != errand.id:
            return
        abstract = abstract_of(record, name)
        try:
            yield Text(name, self._registries.full_text(record, errand.version) or abstract)
        except Unreachable as error:
            yield from [Text(name, abstract)] if abstract else ()
            again = "; --refresh seeks the full text again" if abstract else ""
            yield Outage(f"{error}{again}", is_of_copy=True)

    def _answers(self, errand: Errand) -> Iterator[News]:
        if errand.address:
            yield Text(errand.id, pages.page(self._client, errand.address))
            return
        answer = self.searcher.find(errand.reference) if errand.reference else None
        if kind := kind_of(errand.id):
            answer = self._registries.record(errand.id)
        elif (old := errand.found_before) and not isinstance(answer, ServiceRecord):
            answer = ServiceRecord(old.work.title, names=old.names - {old.id})
        if not isinstance(answer, ServiceRecord):
            yield from [line_for(errand.id, answer)] if errand.needs_line else ()
            return
        if errand.needs_line:  # in case the run is stopped
            yield line_for(errand.id, answer, is_pending=True)
        self._registries.complete(answer, heard=kind, version=errand.version)
        yield from [line_for(errand.id, answer)] if errand.needs_line else ()
        yield from (Outage(reason, not errand.needs_line) for reason in answer.outages[:1])
        if errand.needs_copy:
            yield from self._copy(errand, answer)

    def _work(self, waiting: Iterator[Errand]) -> None:
        for errand in waiting:
            crash = None
            try:
                for news in self._answers(errand):
                    self._news.put((errand, news))
            except Unreachable as error:
                self._news.put((errand, Outage(str(error), not errand.needs_line)))
            except Exception as error:
                crash = error
            self._news.put((errand, Done(crash)))

    def run(self, hear: Callable[[Errand, News], None]) -> None:
        """`hear` is called in this thread. After Ctrl-C it still gets what had arrived."""
        waiting, left = iter(self._errands), len(self._errands)
        try:
            for _ in range(min(_THREADS, left)):
                # As daemons, since a pool would make Ctrl-C wait for a service that has stalled.
                threading.Thread(target=self._work, args=[waiting], daemon=True).start()
            while left:
                errand, news = self._news.get()
                if isinstance(news, Done) and news.crash:
                    raise news.crash
                left -= isinstance(news, Done)
                hear(errand, news)
        except KeyboardInterrupt:
            for _ in range(self._news.qsize()):
                hear(*self._news.get())
            raise

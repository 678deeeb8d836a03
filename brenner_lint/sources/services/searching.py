"""Searches the services in turn for a reference that has no identifier."""

import threading
from collections.abc import Callable, Iterable
from typing import NamedTuple

from brenner_lint.sources.recognising import Judgement, Likeness, judge
from brenner_lint.sources.services import arxiv, crossref, dblp, europepmc, openalex
from brenner_lint.sources.services.client import Client, Unreachable
from brenner_lint.sources.services.query import Query
from brenner_lint.sources.services.record import ServiceRecord
from brenner_lint.sources.source import Work

Search = Callable[[Client, Query], Iterable[ServiceRecord]]

_NEEDED = "Crossref"
# The slowest comes last, where the fewest references reach it.
_SERVICES: dict[str, Search] = {
    _NEEDED: crossref.search,
    "OpenAlex": openalex.search,
    "DBLP": dblp.search,
    "Europe PMC": europepmc.search,
    "arXiv": arxiv.search,
}
_REFUSALS_IN_A_ROW = 3


class Miss(NamedTuple):
    asked: list[str]
    nearest: ServiceRecord | None
    has_other_authors: bool


class _Service:
    def __init__(self, name: str, search: Search, client: Client) -> None:
        self.name, self._search, self._client = name, search, client
        self.outage = ""  # the latest
        self._refusals = 0
        self._turn = threading.Lock()

    @property
    def is_given_up(self) -> bool:
        return self._refusals >= _REFUSALS_IN_A_ROW

    def ask(self, query: Query) -> list[ServiceRecord] | None:
        """None without a proper answer."""
        with self._turn:
            if self.is_given_up:
                return None
            try:
                records = list(self._search(self._client, query))
            except Unreachable as error:
                self._refusals, self.outage = self._refusals + 1, str(error)
                return None
            self._refusals = 0
            return records


class Searcher:
    """Threads may share it, and then keep every service busy at its own pace."""

    def __init__(self, client: Client) -> None:
        self._services = [_Service(name, search, client) for name, search in _SERVICES.items()]

    @property
    def notes(self) -> list[str]:
        return [
            f"{service.name} {'was given up' if service.is_given_up else 'missed some searches'}"
            f": {service.outage}"
            for service in self._services
            if service.outage
        ]

    def find(self, reference: Work) -> ServiceRecord | Miss:
        """Raises `Unreachable` if too few answered to say that it was not found."""
        query, asked = Query.of(reference), []
        best, nearest = Judgement(Likeness.NONE, 100, 0), None
        for service in self._services:
            records = service.ask(query)
            asked += [] if records is None else [service.name]
            for record in records or ():
                if (judgement := judge(reference, record.work)) > best:
                    best, nearest = judgement, record
            if best.likeness is Likeness.SAME:
                break
        if nearest and best.likeness >= Likeness.MOST_AUTHORS:
            return nearest
        if _NEEDED not in asked or len(asked) < 2:
            raise Unreachable(next(one.outage for one in self._services if one.name not in asked))
        if nearest and best.likeness is Likeness.TITLE_ALONE:
            # It exists. That is too little to hang a retraction or a copy on.
            return ServiceRecord(nearest.title, year=nearest.year)
        return Miss(asked, nearest, best.likeness is Likeness.OTHER_AUTHORS)

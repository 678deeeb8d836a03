"""Which services are asked about an identifier, and in what order."""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial

from brenner_lint.sources.identifiers import kind_of
from brenner_lint.sources.services import (
    arxiv,
    crossref,
    datacite,
    europepmc,
    handles,
    ncbi,
    unpaywall,
)
from brenner_lint.sources.services.client import Client, Unreachable
from brenner_lint.sources.services.pages import Download, as_text
from brenner_lint.sources.services.record import ServiceRecord


class _Batches:
    """A service that takes many ids at once. Asking for one asks for some that will be needed."""

    def __init__(
        self,
        ask: Callable[[Sequence[str]], dict[str, ServiceRecord]],
        expected: Iterable[str],
        size: int,
    ) -> None:
        self._ask = ask
        self._expected = list(expected)
        self._size = size
        self._answers: dict[str, ServiceRecord | None] = {}
        self._turn = threading.Lock()

    def get(self, id: str) -> ServiceRecord | None:
        with self._turn:
            return deepcopy(self._answer(id))

    def _answer(self, id: str) -> ServiceRecord | None:
        if id not in self._answers:
            waiting = [
                other for other in self._expected if other != id and other not in self._answers
            ]
            batch = [id, *waiting[: self._size - 1]]
            try:
                found = self._ask(batch)
            except Unreachable:
                if len(batch) == 1:
                    raise
                batch = [id]  # one bad id must not cost the others their answer
                found = self._ask(batch)
            self._answers |= {asked: found.get(asked) for asked in batch}
        return self._answers[id]


class Registries:
    """Threads may share it. `record` and `full_text` raise `Unreachable`."""

    def __init__(self, client: Client, expected: Sequence[str]) -> None:
        def values(kind: str) -> list[str]:
            return [name.partition(":")[2] for name in expected if kind_of(name) == kind]

        self._client = client
        self._pubmed = _Batches(partial(ncbi.citations, client), values("pmid"), ncbi.MOST_AT_ONCE)
        self._arxiv = _Batches(partial(arxiv.entries, client), values("arxiv"), arxiv.MOST_AT_ONCE)

    def _doi(self, doi: str) -> ServiceRecord | None:
        client = self._client
        if doi.startswith("10/"):
            alias = handles.look_up(client, doi)
            if alias and (target := alias.value_of("doi")):
                alias.absorb(self._doi(target))
            return alias
        if record := crossref.look_up(client, doi):
            return record
        return datacite.look_up(client, doi) or handles.look_up(client, doi)

    def _preprint(self, id: str) -> ServiceRecord | None:
        try:
            return self._arxiv.get(id)
        except Unreachable:
            with suppress(Unreachable):
                if record := datacite.look_up(self._client, f"10.48550/arxiv.{id}"):
                    return record
            raise

    def record(self, identifier: str) -> ServiceRecord | None:
        """From its own registry. None if that says that it does not exist."""
        kind, _, value = identifier.partition(":")
        own: dict[str, Callable[[str], ServiceRecord | None]] = {
            "doi": self._doi,
            "pmid": self._pubmed.get,
            "pmcid": partial(ncbi.article, self._client),
            "arxiv": self._preprint,
        }
        if record := own[kind](value):
            record.names.add(identifier)
        return record

    def complete(self, record: ServiceRecord, *, heard: str | None, version: str = "") -> None:
        """Adds what the others know, after the registry of one kind. An outage is only noted."""

        def add(kind: str, ask: Callable[[str], ServiceRecord | None]) -> None:
            try:
                record.absorb(ask(value) if (value := record.value_of(kind)) else None)
            except Unreachable as error:
                record.outages.append(str(error))

        client = self._client
        if record.title and not record.value_of("pmid"):
            add("doi", partial(europepmc.look_up, client))
        # Each of these two misses retractions that the other has.
        if heard != "pmid":
            add("pmid", self._pubmed.get)
        if heard != "doi":
            add("doi", partial(crossref.look_up, client))
        if version:  # it may have had another title
            add("arxiv", lambda id: arxiv.entries(client, [id + version]).get(id))

    def _pmc_text(self, pmcid: str) -> bytes | None:
        try:
            if text := europepmc.full_text(self._client, pmcid):
                return text
        except Unreachable:
            pass  # it also answers 500 where it merely has no text
        article = ncbi.article(self._client, pmcid)
        return article.full_text if article else None

    def full_text(self, record: ServiceRecord, version: str = "") -> Download | None:
        pmcid, preprint, doi = map(record.value_of, ("pmcid", "arxiv", "doi"))
        if text := record.full_text or (pmcid and self._pmc_text(pmcid)):
            return Download(".xml", text)
        pdf = preprint and arxiv.pdf(self._client, preprint + version)
        pdf = pdf or (doi and unpaywall.pdf(self._client, doi))
        return Download(".pdf", pdf) if pdf else None


def abstract_of(record: ServiceRecord, identifier: str) -> Download | None:
    if not record.abstract:
        return None
    return as_text(record.abstract, identifier, is_partial=True, title=record.title)

"""DBLP, for computer science, whose conferences often give no DOI."""

import re
from collections.abc import Iterator

from brenner_lint.sources.services.client import Client
from brenner_lint.sources.services.query import ROWS, Query
from brenner_lint.sources.services.record import ServiceRecord


def search(client: Client, query: Query) -> Iterator[ServiceRecord]:
    asked = {"q": query.title, "format": "json", "h": str(2 * ROWS)}  # most come with a preprint
    reply = client.get("https://dblp.org/search/publ/api", asked, interval=1)
    if not (hits := reply.json()["result"]["hits"]).members():
        raise reply.unexpected()
    for work in (hit["info"] for hit in hits["hit"].items()):
        record = ServiceRecord()
        record.add_titles((work["title"].text or "").removesuffix("."))
        record.add_years(work["year"].value)
        people = work["authors"]["author"]
        for person in people.items() or [people]:
            # A number tells namesakes apart.
            record.add_whole_name(re.sub(r" [0-9]{4}\Z", "", person["text"].text or ""))
        record.add_name("doi", work["doi"].text)
        record.add_name("url", work["ee"].text)
        yield record

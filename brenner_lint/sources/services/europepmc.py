"""Europe PMC: a DOI's other identifiers, a search by title, and open full texts."""

import re
from collections.abc import Iterator

from brenner_lint.sources.services.client import Client, Reply
from brenner_lint.sources.services.query import ROWS, Query
from brenner_lint.sources.services.record import ServiceRecord
from brenner_lint.syntax.xml import text_in

_BASE = "https://www.ebi.ac.uk/europepmc/webservices/rest"


def read_search(reply: Reply, doi: str) -> ServiceRecord | None:
    if reply.status == 404 or reply.json()["hitCount"].value == 0:
        return None
    results = reply.json()["resultList"]["result"]
    if not isinstance(results.value, list):
        raise reply.unexpected()
    record = ServiceRecord()
    # A search may bring other works too.
    for result in (node for node in results.items() if (node["doi"].text or "").lower() == doi):
        for kind in ("pmid", "pmcid"):
            record.add_name(kind, result[kind].text)
    return record


def look_up(client: Client, doi: str) -> ServiceRecord | None:
    words = doi.replace("\\", " ").replace('"', " ")
    return read_search(
        client.get(f"{_BASE}/search", {"query": f'DOI:"{words}"', "format": "json"}), doi
    )


def search(client: Client, query: Query) -> Iterator[ServiceRecord]:
    asked = {"query": f'TITLE:"{query.title}"', "format": "json", "pageSize": str(ROWS)}
    reply = client.get(f"{_BASE}/search", asked)
    is_empty = reply.json()["hitCount"].value == 0
    for work in [] if is_empty else reply.items("resultList", "result"):
        record = ServiceRecord()
        record.add_titles((work["title"].text or "").removesuffix("."))
        record.add_years(work["pubYear"].value)
        for person in (work["authorString"].text or "").removesuffix(".").split(", "):
            record.add_author(re.sub(r" [A-Z]{1,4}\Z", "", person))
        for kind in ("doi", "pmid", "pmcid"):
            record.add_name(kind, work[kind].text)
        yield record


def read_full_text(reply: Reply) -> bytes | None:
    if reply.status == 404:
        return None
    return reply.content if text_in(reply.xml("article", "errorBean").find("body")) else None


def full_text(client: Client, pmcid: str) -> bytes | None:
    return read_full_text(client.get(f"{_BASE}/{pmcid}/fullTextXML"))

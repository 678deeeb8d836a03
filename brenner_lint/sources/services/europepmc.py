"""Europe PMC: a DOI's other identifiers, and open full texts."""

from brenner_lint.sources.services.client import Client, Reply
from brenner_lint.sources.services.record import ServiceRecord
from brenner_lint.syntax.xml import text_in

_BASE = "https://www.ebi.ac.uk/europepmc/webservices/rest"


def read_search(reply: Reply, doi: str) -> ServiceRecord | None:
    if reply.status == 404:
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


def search(client: Client, doi: str) -> ServiceRecord | None:
    words = doi.replace("\\", " ").replace('"', " ")
    return read_search(
        client.get(f"{_BASE}/search", {"query": f'DOI:"{words}"', "format": "json"}), doi
    )


def read_full_text(reply: Reply) -> bytes | None:
    if reply.status == 404:
        return None
    return reply.content if text_in(reply.xml("article", "errorBean").find("body")) else None


def full_text(client: Client, pmcid: str) -> bytes | None:
    return read_full_text(client.get(f"{_BASE}/{pmcid}/fullTextXML"))

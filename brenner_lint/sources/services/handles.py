"""The handle API, which alone can say that a DOI does not exist."""

from urllib.parse import quote

from brenner_lint.sources.services.client import Client, Reply
from brenner_lint.sources.services.record import ServiceRecord

_FOUND = (1, 200)  # the second is a handle without a value of the type that was asked for
_NOT_FOUND = 100


def read(reply: Reply) -> ServiceRecord | None:
    """The record has no details. Its names hold the DOI that a shortDOI stands for."""
    answer = reply.json(404 if reply.status == 404 else 200)
    if answer["responseCode"].value == _NOT_FOUND:
        return None
    if reply.status != 200 or answer["responseCode"].value not in _FOUND:
        raise reply.unexpected()
    record = ServiceRecord()
    for value in answer["values"].items():
        if value["type"].text == "HS_ALIAS":
            record.add_name("doi", value["data"]["value"].text)
    return record


def look_up(client: Client, doi: str) -> ServiceRecord | None:
    query = {"type": "HS_ALIAS"} if doi.startswith("10/") else {}
    return read(client.get(f"https://doi.org/api/handles/{quote(doi)}", query))

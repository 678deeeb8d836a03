"""arXiv."""

from collections.abc import Sequence

from brenner_lint.sources.identifiers import canonical
from brenner_lint.sources.services import pages
from brenner_lint.sources.services.client import Client, Reply
from brenner_lint.sources.services.record import ServiceRecord
from brenner_lint.sources.source import year_in
from brenner_lint.syntax.xml import text_in

MOST_AT_ONCE = 50
_INTERVAL_SECONDS = 3


def read(reply: Reply) -> dict[str, ServiceRecord]:
    """By id. One that the feed lacks does not exist."""
    match = {}
    for entry in reply.xml("feed").findall("entry"):
        name = canonical(text_in(entry.find("id")))
        if not name.startswith("arxiv:"):  # an error comes as an entry
            raise reply.unexpected()
        # The DOI that its authors may add is left out: the published text is another.
        match[name.removeprefix("arxiv:")] = ServiceRecord(
            text_in(entry.find("title")),
            [text_in(person).rpartition(" ")[2] for person in entry.findall("author/name")],
            year_in(text_in(entry.find("published"))),
            {name},
            abstract=text_in(entry.find("summary")),
        )
    return match


def entries(client: Client, ids: Sequence[str]) -> dict[str, ServiceRecord]:
    query = {"id_list": ",".join(ids), "max_results": str(len(ids))}
    return read(client.get("https://export.arxiv.org/api/query", query, interval=_INTERVAL_SECONDS))


def pdf(client: Client, id: str) -> bytes | None:
    return pages.pdf(client, f"https://arxiv.org/pdf/{id}", _INTERVAL_SECONDS)

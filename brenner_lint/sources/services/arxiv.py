"""arXiv."""

import re
from collections.abc import Iterable, Sequence

from brenner_lint.sources.identifiers import canonical
from brenner_lint.sources.services import pages
from brenner_lint.sources.services.client import Client, Reply
from brenner_lint.sources.services.query import ROWS, Query
from brenner_lint.sources.services.record import ServiceRecord
from brenner_lint.syntax.xml import text_in

MOST_AT_ONCE = 50
_INTERVAL_SECONDS = 3
_WITHDRAWN = r"(?i)this (?:paper|article|manuscript|submission) (?:has been|is) withdrawn"


def read(reply: Reply) -> dict[str, ServiceRecord]:
    """By id. One that the feed lacks does not exist."""
    records = {}
    for entry in reply.xml("feed").findall("entry"):
        name = canonical(text_in(entry.find("id")))
        if not name.startswith("arxiv:"):  # an error comes as an entry
            raise reply.unexpected()
        # The DOI that its authors may add is left out: the published text is another.
        record = ServiceRecord(
            text_in(entry.find("title")), names={name}, abstract=text_in(entry.find("summary"))
        )
        for person in entry.findall("author/name"):
            record.add_whole_name(text_in(person))
        record.add_years(text_in(entry.find("published")), text_in(entry.find("updated")))
        if re.match(_WITHDRAWN, text_in(entry.find("comment"))):
            record.notices["withdrawal"] = text_in(entry.find("updated"))[:10]
        records[name.removeprefix("arxiv:")] = record
    return records


def _ask(client: Client, query: dict[str, str]) -> dict[str, ServiceRecord]:
    return read(client.get("https://export.arxiv.org/api/query", query, interval=_INTERVAL_SECONDS))


def entries(client: Client, ids: Sequence[str]) -> dict[str, ServiceRecord]:
    return _ask(client, {"id_list": ",".join(ids), "max_results": str(len(ids))})


def search(client: Client, query: Query) -> Iterable[ServiceRecord]:
    return _ask(client, {"search_query": f'ti:"{query.title}"', "max_results": str(ROWS)}).values()


def pdf(client: Client, id: str) -> bytes | None:
    return pages.pdf(client, f"https://arxiv.org/pdf/{id}", _INTERVAL_SECONDS)

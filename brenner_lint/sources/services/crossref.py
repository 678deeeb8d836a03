"""Crossref, which registers most papers' DOIs."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from brenner_lint.sources.services.client import Client, Reply
from brenner_lint.sources.services.query import ROWS, Query
from brenner_lint.sources.services.record import ServiceRecord, without_markup
from brenner_lint.syntax.node import Node

_WORKS = "https://api.crossref.org/works"
_DATES = (
    *("issued", "published-print", "published-online", "published-other"),
    *("posted", "accepted", "approved", "start"),  # the last is a conference's
)


def _date(node: Node) -> str:
    parts = re.findall(r"[0-9]+", str(node["date-parts"].value))[:3]
    return "-".join(part.zfill(2) for part in parts)


def _is_address(name: str) -> bool:
    """Some publishers give the authors' affiliations as authors."""
    return name.count(",") > 1


def _record(work: Node) -> ServiceRecord:
    updates = work["updated-by"].items()
    record = ServiceRecord(
        notices={
            kind.replace("_", "-").lower(): _date(update["updated"])
            for update in updates
            if (kind := update["type"].text)
        },
        abstract=without_markup(
            re.sub(r"(?<=[</])jats:", "", work["abstract"].text or "").replace("italic>", "i>")
        ),
    )
    titles = work["title"].texts()
    whole = ": ".join([*titles[:1], *work["subtitle"].texts()[:1]])
    record.add_titles(
        whole, *titles[1:], *work["original-title"].texts(), *work["short-title"].texts()
    )
    people = work["author"].items() or work["editor"].items()
    for person in sorted(people, key=lambda person: person["sequence"].text == "additional"):
        if person["family"].text:
            record.add_author(person["family"].text, person["given"].text)
        elif person["given"].text:
            record.add_whole_name(person["given"].text)
        elif len(people) == 1 or not _is_address(person["name"].text or ""):
            record.add_author(person["name"].text)
    owners = (work, work["journal-issue"], work["event"])
    record.add_years(*(_date(owner[name]) for owner in owners for name in _DATES))
    return record


def read(reply: Reply) -> ServiceRecord | None:
    """None says only that the DOI is not Crossref's."""
    if reply.status == 404:
        return None
    work = reply.json()["message"]
    if not (work["DOI"].text or work["title"].texts()):
        raise reply.unexpected()
    return _record(work)


def look_up(client: Client, doi: str) -> ServiceRecord | None:
    return read(client.get(f"{_WORKS}/{quote(doi)}", {"mailto": client.email}, interval=0.2))


def search(client: Client, query: Query) -> Iterator[ServiceRecord]:
    asked = {"query.bibliographic": query.whole, "rows": str(ROWS), "mailto": client.email}
    reply = client.get(_WORKS, asked, interval=0.34 if client.email else 1, pace="search")
    for work in reply.items("message", "items"):
        record = _record(work)
        record.add_name("doi", work["DOI"].text)
        yield record

"""Crossref, which registers most papers' DOIs."""

import re
from urllib.parse import quote

from brenner_lint.sources.services.client import Client, Reply
from brenner_lint.sources.services.record import ServiceRecord, without_markup
from brenner_lint.sources.source import year_in
from brenner_lint.syntax.node import Node

_HOST = "api.crossref.org"


def _date(node: Node) -> str:
    parts = re.findall(r"[0-9]+", str(node["date-parts"].value))[:3]
    return "-".join(part.zfill(2) for part in parts)


def read(reply: Reply) -> ServiceRecord | None:
    """None says only that the DOI is not Crossref's."""
    if reply.status == 404:
        return None
    work = reply.json()["message"]
    if not (work["DOI"].text or work["title"].texts()):
        raise reply.unexpected()
    titles = [*work["title"].texts()[:1], *work["subtitle"].texts()[:1]]
    people = work["author"].items() or work["editor"].items()
    updates = work["updated-by"].items()
    return ServiceRecord(
        without_markup(": ".join(titles)),
        [name for person in people if (name := person["family"].text or person["name"].text)],
        year_in(_date(work["issued"])),
        notices={
            kind.replace("_", "-"): _date(update["updated"])
            for update in updates
            if (kind := update["type"].text)
        },
        abstract=without_markup(
            re.sub(r"(?<=[</])jats:", "", work["abstract"].text or "").replace("italic>", "i>")
        ),
    )


def look_up(client: Client, doi: str) -> ServiceRecord | None:
    reply = client.get(
        f"https://{_HOST}/works/{quote(doi)}", {"mailto": client.email}, interval=0.2
    )
    allowed = "/".join(
        reply.headers.get(f"x-rate-limit-{name}", "") for name in ("limit", "interval")
    )
    if rate := re.fullmatch(r"([1-9][0-9]{0,5})/([0-9]{1,2})s", allowed):
        client.intervals[_HOST] = int(rate[2]) / int(rate[1])
    return read(reply)

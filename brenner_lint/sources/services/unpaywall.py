"""Unpaywall, which knows where a DOI's open PDF is."""

from urllib.parse import quote

from brenner_lint.sources.services import pages
from brenner_lint.sources.services.client import Client, Reply


def read(reply: Reply) -> str | None:
    return None if reply.status == 404 else reply.json()["best_oa_location"]["url_for_pdf"].text


def pdf(client: Client, doi: str) -> bytes | None:
    if not client.email:  # it answers nobody without one
        return None
    address = read(
        client.get(f"https://api.unpaywall.org/v2/{quote(doi)}", {"email": client.email})
    )
    return pages.pdf(client, address) if address else None

"""DataCite, which registers the DOIs of datasets, software and some preprints."""

from urllib.parse import quote

from brenner_lint.sources.services.client import Client, Reply
from brenner_lint.sources.services.record import ServiceRecord, without_markup
from brenner_lint.sources.source import year_in


def read(reply: Reply) -> ServiceRecord | None:
    """None says only that the DOI is not DataCite's."""
    if reply.status == 404:
        return None
    work = reply.json()["data"]["attributes"]
    if not work.members():
        raise reply.unexpected()
    titles = (title["title"].text for title in work["titles"].items())
    names = (
        creator["familyName"].text or creator["name"].text for creator in work["creators"].items()
    )
    descriptions = (description["description"].text for description in work["descriptions"].items())
    return ServiceRecord(
        without_markup(next(titles, "")),
        list(filter(None, names)),
        year_in(str(work["publicationYear"].value)),
        abstract=without_markup(next(descriptions, "")),
    )


def look_up(client: Client, doi: str) -> ServiceRecord | None:
    return read(client.get(f"https://api.datacite.org/dois/{quote(doi)}"))

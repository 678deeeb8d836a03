"""DataCite, which registers the DOIs of datasets, software and some preprints."""

from urllib.parse import quote

from brenner_lint.sources.services.client import Client, Reply
from brenner_lint.sources.services.record import ServiceRecord, without_markup


def read(reply: Reply) -> ServiceRecord | None:
    """None says only that the DOI is not DataCite's."""
    if reply.status == 404:
        return None
    work = reply.json()["data"]["attributes"]
    if not work.members():
        raise reply.unexpected()
    descriptions = (description["description"].text for description in work["descriptions"].items())
    record = ServiceRecord(abstract=without_markup(next(descriptions, "")))
    titles = sorted(work["titles"].items(), key=lambda title: bool(title["titleType"].text))
    record.add_titles(*(title["title"].text for title in titles))
    for creator in work["creators"].items():
        family = creator["familyName"].text or creator["name"].text
        record.add_author(family, creator["givenName"].text)
    # A new version of a dataset moves its year.
    dates = (date["date"].text for date in work["dates"].items())
    record.add_years(work["publicationYear"].value, *dates, work["created"].text)
    return record


def look_up(client: Client, doi: str) -> ServiceRecord | None:
    return read(client.get(f"https://api.datacite.org/dois/{quote(doi)}"))

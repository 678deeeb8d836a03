"""OpenAlex, which also knows many works that have no DOI."""

from collections.abc import Iterator

from brenner_lint.sources.services.client import Client
from brenner_lint.sources.services.query import ROWS, Query
from brenner_lint.sources.services.record import ServiceRecord


def search(client: Client, query: Query) -> Iterator[ServiceRecord]:
    asked = {"search": query.title, "per-page": str(ROWS), "api_key": client.openalex_key}
    # Its `is_retracted` has also marked corrections, so notices are asked of the registries.
    for work in client.get("https://api.openalex.org/works", asked).items("results"):
        record = ServiceRecord()
        record.add_titles(work["title"].text)
        record.add_years(work["publication_year"].value)
        for one in work["authorships"].items():
            record.add_whole_name(one["raw_author_name"].text or one["author"]["display_name"].text)
        record.add_name("doi", work["doi"].text)
        record.add_name("pmid", work["ids"]["pmid"].text)
        yield record

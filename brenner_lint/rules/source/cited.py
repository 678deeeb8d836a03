"""The works that a document cites, with what the lock says of each."""

from brenner_lint.citations.works import CitedWork, Standing, cited_works, looked_up
from brenner_lint.formats.document import QuotesSources
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.identifiers import canonical, is_registered

Citing = ProseDocument | QuotesSources


def identifiers_of(cited: CitedWork) -> list[str]:
    return list(dict.fromkeys(map(canonical, filter(is_registered, cited.source.identifiers))))


def standings(document: Citing, repo: Repo) -> list[tuple[CitedWork, Standing]]:
    every = ((cited, looked_up(cited.source, repo)) for cited in repo.once(cited_works, document))
    return [(cited, standing) for cited, standing in every if standing]

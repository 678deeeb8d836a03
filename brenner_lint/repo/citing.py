"""An artifact's citations and quotations, read in the light of its pack."""

from typing import NamedTuple

from brenner_lint.formats.artifact import Artifact
from brenner_lint.formats.artifact_quotations import CitedQuotation, cited_quotations
from brenner_lint.formats.citations import Citation
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.threads import Evidence, evidence_of


class Cited(NamedTuple):
    evidence: Evidence
    citations: list[Citation]


def cited(artifact: Artifact, repo: Repo) -> Cited:
    evidence = evidence_of(artifact.thread, repo)
    return Cited(evidence, artifact.citations(evidence.pack))


def quotations(artifact: Artifact, repo: Repo) -> list[CitedQuotation]:
    return cited_quotations(artifact, repo.once(cited, artifact).citations)

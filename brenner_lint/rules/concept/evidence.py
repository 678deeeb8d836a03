"""A concept's shape and its evidence."""

import re
from collections.abc import Iterator

from brenner_lint.citations.index import CitationIndex
from brenner_lint.formats.concepts import Concept, Concepts
from brenner_lint.phrases import count, percent, quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import duplicates
from brenner_lint.rules.concept.judging import judgements, passage_of
from brenner_lint.rules.registry import counter, rule
from brenner_lint.sources.source import Missing
from brenner_lint.tally import Tally


@counter("concept")
def count_support(concepts: Concepts, repo: Repo) -> Tally:
    tally = Tally()
    for concept, passage, unsupported, _, is_bare in repo.once(judgements, concepts):
        if not passage:
            tally.concepts_without_passage += 1
        elif concept.support == "literal" and not unsupported and not is_bare:
            tally.concepts_supported += 1
        elif concept.support:
            tally.concepts_unsupported += 1
    return tally


@rule("concept/schema", Severity.ERROR, "`brenner-lint schema concept` describes every field.")
def schema(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """A value has the wrong type or range, or the support is not one of the four kinds.

    They are `literal`, `normalized`, `inferred` and `none`.

    ```diff
    # concepts.json
    -"confidence": 0.9
    +"confidence": 90
    ```
    """
    return (
        Problem(concepts.place(violation.node), violation.message)
        for violation in concepts.violations
    )


@rule(
    "concept/unsupported", Severity.WARNING, 'Quote the passage, or set the support to "inferred".'
)
def unsupported(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """A literal concept lacks its surface or excerpt, or they are not where they claim to be.

    The surface must be in the excerpt, and the excerpt in the passage. Rows with no evidence at
    all are reported once for the file.

    ```diff
    # concepts.json
    -"evidence": "lactic acid built up
    +"evidence": "lactic acid ran out
    ```
    """
    judged = repo.once(judgements, concepts)
    for node, message in (one.unsupported for one in judged if one.unsupported):
        yield Problem(concepts.place(node), message)
    if bare := [one.concept for one in judged if one.is_bare]:
        message = f"{count(len(bare), 'literal concept has', 'literal concepts have')} no evidence"
        yield Problem(concepts.place(bare[0].node), message)


@rule("concept/inexact", Severity.WARNING, "Copy the passage's spelling.")
def inexact(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """The surface differs in case or spacing, or the excerpt is inexact. It counts as supported.

    ```diff
    # concepts.json
    -"surface": "lactic acid"
    +"surface": "Lactic acid"
    ```
    """
    for judged in repo.once(judgements, concepts):
        if judged.inexact and not judged.unsupported:
            yield Problem(concepts.place(judged.inexact[0]), judged.inexact[1])


@rule("concept/snippet-length", Severity.WARNING, "Quote the clause around the surface form.")
def snippet_length(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """An excerpt is not 10 to 30 words long, where its passage is long enough for that.

    ```diff
    # concepts.json
    -"evidence": "lactic acid built up over two days and drove the pH down"
    +"evidence": "lactic acid built up"
    ```
    """
    from brenner_lint.matching.typography import UNSPACED

    least, most = (repo.config.thresholds[f"snippet-{end}-words"] for end in ("min", "max"))
    for concept, passage, *_ in repo.once(judgements, concepts):
        for node in () if concept.is_located else concept.snippets:
            words = sum(any(map(str.isalnum, word)) for word in (node.text or "").split())
            tokens = len((node.text or "").split())
            is_short = tokens < least and not (passage and len(passage.split()) < least)
            if words and (is_short or words > most) and not re.search(f"[{UNSPACED}]", node.value):
                message = (
                    f"the excerpt has {count(words, 'word')}; it should have {least} to {most}"
                )
                yield Problem(concepts.place(node), message)


@rule("concept/duplicate", Severity.ERROR, "Keep one of the two.")
def duplicate(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """One passage, name and extractor version stand together twice.

    ```diff
    # passage_concepts.csv
    +p1,lactic_acid,,0.5,v1,,,inferred
    ```
    """

    def key(concept: Concept) -> tuple[str, str, str] | None:
        passage, version = concept.passage_key or concept.passage, concept.node["extractor_version"]
        if not passage or not concept.name.text:
            return None
        return passage, concept.name.text, str(version.value) if version.given else ""

    for first, again in duplicates(concepts.concepts, key):
        message = f"{quoted(again.name.value)} is listed twice for this passage"
        related = [("first listed", concepts.place(first.name))]
        yield Problem(concepts.place(again.name), message, related=related)


@rule("concept/unknown-passage", Severity.ERROR, "Correct the id, or export the passages again.")
def unknown_passage(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """A concept's `passage_id` is not in the `passages.*` file beside it.

    ```diff
    # passage_concepts.csv
    -p1,lactic_acid
    +p8,lactic_acid
    ```
    """
    index = repo.once(CitationIndex, concepts)
    for concept in concepts.concepts:
        if isinstance(resolution := passage_of(concept, index), Missing):
            yield Problem(concepts.place(concept.passage_id), resolution.message)


@rule("concept/support-rate", Severity.ERROR, "Extract them again with literal evidence.")
def support_rate(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """Under 95% of a file's concepts are literal and supported.

    Only concepts whose passage is at hand are counted.

    ```diff
    # passage_concepts.csv
    -,literal
    +,inferred
    ```
    """
    counts, least = count_support(concepts, repo), repo.config.thresholds["support-rate"]
    supported = counts.concepts_supported
    total = supported + counts.concepts_unsupported
    if total and supported / total < least:
        message = (
            f"{supported:,} of {count(total, 'concept')} ({percent(supported, total)}) "
            f"are literally supported; at least {least * 100:g}% must be"
        )
        yield Problem(concepts.start, message)

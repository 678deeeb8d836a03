"""Citations that lead nowhere."""

import re
from collections.abc import Iterator

from brenner_lint.citations.forms.author_year import AUTHOR_YEAR
from brenner_lint.citations.forms.footnote import FOOTNOTE
from brenner_lint.citations.forms.key import KEY
from brenner_lint.citations.forms.label import LABEL
from brenner_lint.citations.index import CitationIndex
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.phrases import quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.prose.model import BlockKind, Stretch
from brenner_lint.repo.libraries import Libraries
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.artifact import absent_sections
from brenner_lint.rules.registry import counter, rule
from brenner_lint.sources.source import Missing, Resolved
from brenner_lint.syntax.searching import near
from brenner_lint.syntax.text import Place
from brenner_lint.tally import Tally

_LEFTOVER = r"""(?x)
        \ue200?(?:file)?cite(?:\ue202?turn[0-9]+[a-z]+[0-9]+)++\ue201?
      | 【[0-9]+(?::[0-9]+)?†[^】\n]{0,200}】
      | (?::contentReference)?\[?oai_?cit(?:e|ation)\b(?::[0-9]+)?\]?(?:\{index=[0-9]+\})?
      | \bpqac-[0-9a-f]{8}\b | \[cite_start\] | (?P<numbered>\[cite:\s?[0-9][0-9,\s-]*\])"""
_LEFTOVER_SIGNS = ("citeturn", "\ue202turn", "†", "oai", "pqac-", "[cite")
_STATISTIC = r"\b(?:p|P|r|n|N|OR|HR|RR|SD|CI|AUC)\s?[=<>≤≥]\s?\Z"


@counter("cite")
def count_citations(document: ProseDocument, repo: Repo) -> Tally:
    index = repo.once(CitationIndex, document)
    tally = Tally(citations_unresolved=len(repo.once(absent_sections, document)))
    for citation in index.citations:
        if not citation.form.names_a_source:
            continue
        resolution = index.resolve(citation)
        if isinstance(resolution, Resolved):
            tally.citations_resolved += 1
        elif not isinstance(resolution, Missing):
            tally.citations_unchecked += 1
        elif not citation.form.may_be_prose:
            tally.citations_unresolved += 1
    return tally


@rule("cite/unknown-key", Severity.ERROR, "Correct the key, or add the work to the library.")
def unknown_key(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A cited key has no entry in the document's libraries, or a label has none in its list.

    In a file with no other sign of citing by key, a bare `@name` is taken for a handle.

    ```diff
    # paper.qmd
    -[@survey2025, p. 3]
    +[@survey2052, p. 3]
    ```
    """
    index = repo.once(CitationIndex, document)
    for citation in (*index.of_form(KEY), *index.of_form(LABEL)):
        if isinstance(resolution := index.resolve(citation), Missing):
            yield Problem(citation.span, resolution.message, is_doubtful=resolution.is_doubtful)


@rule("cite/unknown-author", Severity.WARNING, "Correct the name or the year, or add the work.")
def unknown_author(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """An author and a year fit no reference of the list, the library or the pack.

    The first author and the year are enough. It fires in an artifact, and in a document where most
    such citations do fit. It is silent inside a quotation or a marker such as `[external: …]`, and
    where the sentence also cites a reference that has no authors.

    ```diff
    # artifact.md
    +Okafor et al. (2021) saw the same.
    ```
    """
    index = repo.once(CitationIndex, document)
    for citation in index.of_form(AUTHOR_YEAR):
        if isinstance(resolution := index.resolve(citation), Missing):
            yield Problem(citation.span, resolution.message)


@rule("cite/wrong-author", Severity.WARNING, "Name the work's own authors, or cite theirs.")
def wrong_author(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """Words such as "Mill et al." stand straight before a citation of a work by other people.

    ```diff
    # note.qmd
    +---
    +references: [{id: rye, author: [{family: Mill}, {family: Roe}]}]
    +---
    +Okafor et al. [@rye] found rye quick.
    ```
    """
    if "et al" not in document.prose.words.replace("\xa0", " "):
        return
    from brenner_lint.citations.bylines.credit import misattributions

    for name, source, first_author in misattributions(repo.once(CitationIndex, document)):
        message = (
            f"{source.name} has no author {quoted(name.text)}; its first is {quoted(first_author)}"
        )
        yield Problem(name.span, message)


@rule("cite/unknown-footnote", Severity.ERROR, "Write the note, or correct its label.")
def unknown_footnote(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A footnote such as `[^a]` has no definition.

    ```diff
    # artifact.md
    +Rye rises sooner.[^rye]
    ```
    """
    index = repo.once(CitationIndex, document)
    for citation in index.of_form(FOOTNOTE):
        if isinstance(resolution := index.resolve(citation), Missing):
            yield Problem(
                index.prose.span(citation.start - 1, citation.end + 1), resolution.message
            )


@rule(
    "cite/leftover", Severity.ERROR, "Find the source that it stood for, check it, and cite that."
)
def leftover(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A chatbot's internal tag stands where a citation should.

    These are `citeturn0search3`, `【4†source】`, `oaicite`, `pqac-…`, and `[cite: 3]` in a document
    without a reference list. No reader can follow them.

    ```diff
    # paper.qmd
    +Rye rises sooner. citeturn0search3
    ```
    """
    prose = document.prose
    for match in near(_LEFTOVER, prose.words, _LEFTOVER_SIGNS, len(":contentReference[")):
        if document.is_prose_at(match.start()) and not (
            match["numbered"] and document.references.entries
        ):
            marker = re.sub("[\ue200-\ue202]", "", match[0])
            yield Problem(
                prose.span(*match.span()),
                f"{quoted(marker)} is a chatbot's leftover, not a citation",
            )


@rule("cite/no-library", Severity.WARNING, "Commit it, or generate it before the check runs.")
def no_library(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A named library is missing, cannot be read, or is spelt in another case.

    It may be generated, so the keys that the other libraries lack are counted as unchecked.

    ```diff
    # paper.qmd
    -bibliography: refs.bib
    +bibliography: [refs.bib, packages.bib]
    ```
    """
    libraries = repo.once(Libraries, document)
    faults = [(library, reason, "") for library, reason in libraries.absent]
    faults += [
        (
            library,
            f"is spelt {path} in the repository",
            "Use that spelling, or Linux will not find it.",
        )
        for library, path in libraries.misspelt
    ]
    for library, reason, advice in faults:
        is_set = library.written in repo.config.libraries
        path = repo.config.path if is_set else next(iter(library.places), None)
        place = (
            library.at.span if library.at else Place(path or document.path, subject=library.written)
        )
        yield Problem(place, f"the library {library.written} {reason}", advice)


@rule("cite/uncited-figure", Severity.OFF, "Cite its source, or link it to the result that it is.")
def uncited_figure(document: ProseDocument, repo: Repo) -> Iterator[Problem]:
    """A sentence gives a percentage, statistic or measurement, and its paragraph cites nothing.

    ```diff
    # .brenner-lint.yaml
    +rules: {cite/uncited-figure: warning}
    # paper.qmd
    +
    +Some 41% of all bakers give up.
    ```
    """
    from brenner_lint.quantities.reading import quantities_in

    index, prose = repo.once(CitationIndex, document), document.prose
    for block in index.sentence_blocks:
        if block.kind is not BlockKind.TEXT or index.between(block.start, block.end):
            continue
        text = prose.words[block.start : block.end]
        figures = [
            Stretch(prose, block.start + quantity.start, block.start + quantity.after)
            for quantity in quantities_in(text)
            if not quantity.is_name and not text[quantity.start].isalpha()
            if quantity.unit.name
            or re.compile(_STATISTIC).search(text, max(quantity.start - 8, 0), quantity.start)
        ]
        if any(figure.start in index.in_links for figure in figures):
            continue
        by_sentence = {index.sentence_at(figure.start): figure for figure in reversed(figures)}
        for sentence, figure in by_sentence.items():
            if len(sentence.text.split()) >= 4 and index.is_own_prose(figure.start):
                yield Problem(figure.span, f"{quoted(figure.text)} has no source in its paragraph")

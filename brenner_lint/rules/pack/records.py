"""What a pack's records say."""

from collections.abc import Iterator

from brenner_lint.formats.threads.pack import LINKS, Pack
from brenner_lint.phrases import listed, quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.threads import item_ids
from brenner_lint.rules.common import duplicates
from brenner_lint.rules.registry import rule


@rule("pack/no-excerpts", Severity.WARNING, "Add one with `brenner-lint evidence add-excerpt`.")
def no_excerpts(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """A record has no excerpts, so a reader cannot see what the source says.

    ```diff
    # evidence.json
    -"records": [
    +"records": [{"id": "EV-003", "title": "Flour prices", "excerpts": []},
    ```
    """
    for record in pack.records:
        if record.node["excerpts"].value == []:
            yield Problem(record.node["excerpts"].span, f"{record.name} has no excerpts")


@rule("pack/long-excerpt", Severity.WARNING, "Keep the passage that you rely on, or paraphrase.")
def long_excerpt(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """A verbatim excerpt has more than 500 words, which may infringe copyright.

    ```diff
    # .brenner-lint.yaml
    +thresholds: {pack-excerpt-words: 15}
    ```
    """
    most = repo.config.thresholds["pack-excerpt-words"]
    for record in pack.records:
        for excerpt in record.excerpts:
            text = excerpt.text if excerpt.verbatim and excerpt.text else ""
            if len(text) > most and (words := len(text.split())) > most:
                message = f"{excerpt.id or record.name} quotes {words} words; the limit is {most}"
                yield Problem(excerpt.node["text"].span, message)


@rule("pack/unknown-item", Severity.WARNING, "Correct the id, or add the item to the artifact.")
def unknown_item(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """`supports`, `refutes` or `informs` names an item that the thread's artifact lacks.

    ```diff
    # evidence.json
    -"supports": ["H1"]
    +"supports": ["H5"]
    ```
    """
    links = [
        (record, link, node)
        for record in pack.records
        for link in LINKS
        if record.has(link)
        for node in record.node[link].items()
        if node.text is not None
    ]
    items = item_ids(pack.thread, repo) if links else None
    for record, link, node in links:
        if items is not None and node.value not in items:
            held = listed(list(items), most=8) or "none"
            message = (
                f"{record.name} {link} {quoted(node.value)}, but the artifact's items are {held}"
            )
            yield Problem(node.span, message)


@rule("pack/conflicting-link", Severity.WARNING, "If the evidence is mixed, use `informs`.")
def conflicting_link(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """A record both supports and refutes one item.

    ```diff
    # evidence.json
    -"supports": ["H1"],
    +"supports": ["H1"], "refutes": ["H1"],
    ```
    """
    for record in pack.records:
        if record.has("refutes"):
            supported = set(record.node["supports"].texts())
            for node in record.node["refutes"].items():
                if node.text in supported:
                    yield Problem(node.span, f"{record.name} both supports and refutes {node.text}")


@rule("pack/duplicate-source", Severity.WARNING, "Keep one record, and retire the other.")
def duplicate_source(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """Two records name one source, which makes it look like two pieces of evidence.

    Spellings of an identifier count as one, and so do those that the lock or a copy joins.

    ```diff
    # evidence.json
    -"source": "file://sources/jar-log.txt"
    +"source": "https://doi.org/10.5555/crumb.2025.031"
    ```
    """
    works = repo.one_name_each(record.source for record in pack.records if record.source)
    for first, again in duplicates(pack.records, lambda record: works.get(record.source or "")):
        message = f"{again.name} has the same source as {first.name}"
        related = [("first named", first.node["source"].span)]
        yield Problem(again.node["source"].span, message, related=related)

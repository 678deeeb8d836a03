"""Each id in a pack means one thing."""

from collections.abc import Iterator
from itertools import pairwise
from unicodedata import normalize

from brenner_lint.formats.threads.pack import Pack, record_id
from brenner_lint.phrases import quoted
from brenner_lint.problem import Fix, Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import duplicates
from brenner_lint.rules.pack.history import clash_advice, free_number, is_clash
from brenner_lint.rules.registry import rule


@rule(
    "pack/duplicate-id",
    Severity.ERROR,
    "Give the later record that id. `brenner-lint evidence renumber OLD NEW` moves citations too.",
)
def duplicate_id(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """Two records share an id, so a citation could mean either.

    ```diff
    # evidence.json
    -"id": "EV-002"
    +"id": "EV-001"
    ```
    """
    for first, again in duplicates(pack.records, lambda record: record.id):
        message = (
            f"{again.id} is used twice; the next free id is {record_id(free_number(pack, repo))}"
        )
        if is_clash(again.name, repo.sides(pack)):
            message = clash_advice(again.name, pack, repo)
        yield Problem(
            again.node["id"].span, message, related=[("first used", first.node["id"].span)]
        )


@rule("pack/duplicate-anchor", Severity.ERROR, "Give the later excerpt the next free anchor.")
def duplicate_anchor(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """Two excerpts of one record share an anchor, so a citation could mean either.

    ```diff
    # evidence.json
    -"anchor": "E2"
    +"anchor": "E1"
    ```
    """
    for record in pack.records:
        for first, again in duplicates(record.excerpts, lambda excerpt: excerpt.anchor):
            message = f"{record.name} already has an excerpt {again.anchor}"
            related = [("first used", first.node["anchor"].span)]
            yield Problem(again.node["anchor"].span, message, related=related)


@rule("pack/id-order", Severity.WARNING, "Move the record; never change its id.")
def id_order(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """A record's id is lower than the one before it. Gaps are fine.

    ```diff
    # evidence.json
    -"id": "EV-001"
    +"id": "EV-007"
    ```
    """
    for before, record in pairwise(record for record in pack.records if record.id):
        if (record.number or 0) < (before.number or 0):
            yield Problem(record.node["id"].span, f"{record.id} comes after {before.id}")


@rule("pack/next-id", Severity.ERROR, "Otherwise a new record would reuse an id.", fix=True)
def next_id(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """`next_id` is not above every id, or it went down since the base commit.

    The fix raises it.

    ```diff
    # evidence.json
    -"next_id": 3
    +"next_id": 2
    ```
    """
    node, wanted = pack.root["next_id"], free_number(pack, repo)
    if node.number is None or node.number >= wanted:
        return
    if node.number <= pack.highest_number and pack.highest_number:
        reason = f"{record_id(pack.highest_number)} is taken"
    else:
        reason = "ids start at 1" if wanted == 1 else "it must never go down"
    message = f"next_id is {node.number}, but {reason}; set it to {wanted}"
    yield Problem(node.span, message, fix=Fix.replacing(node.span, str(wanted)))


@rule("pack/thread-id", Severity.ERROR, "Correct thread_id, or move the pack to its own folder.")
def thread_id(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """`thread_id` is not the name of the pack's folder.

    ```diff
    # evidence.json
    -"thread_id": "RS-20260302-starter"
    +"thread_id": "RS-20260302-rye"
    ```
    """
    node, folder = pack.root["thread_id"], pack.thread.id
    # macOS may hand back an accented name in another normal form.
    if node.text and folder and normalize("NFC", node.text) != normalize("NFC", folder):
        message = f"thread_id is {quoted(node.text)}, but the folder is {quoted(folder, 200)}"
        yield Problem(node.span, message)

"""Proposed changes to an artifact."""

from collections.abc import Iterator

from brenner_lint.formats.threads.deltas import Deltas
from brenner_lint.formats.threads.pack import why_unresolved
from brenner_lint.phrases import listed, quoted, shortened
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.threads import evidence_of, item_ids
from brenner_lint.rules.common import schema_problems
from brenner_lint.rules.registry import rule


@rule("delta/schema", Severity.ERROR, "`brenner-lint schema delta` describes every field.")
def schema(deltas: Deltas, repo: Repo) -> Iterator[Problem]:
    """A delta lacks its `operation` or `section`, or an EDIT or KILL lacks its `target_id`.

    The operations are ADD, EDIT and KILL.

    ```diff
    # deltas/001.json
    -"EDIT"
    +"UPDATE"
    ```
    """
    return schema_problems(deltas.violations)


@rule("delta/unknown-evidence", Severity.ERROR, "Refer to something that is in the pack.")
def unknown_evidence(deltas: Deltas, repo: Repo) -> Iterator[Problem]:
    """An entry of `evidence_refs` is not in the thread's pack.

    ```diff
    # deltas/001.json
    -"EV-002#E1"
    +"EV-002#E4"
    ```
    """
    evidence = evidence_of(deltas.thread, repo)
    for delta in deltas.deltas:
        for node in delta["evidence_refs"].items():
            if node.text is not None and evidence.lacks(node.text):
                yield Problem(node.span, why_unresolved(shortened(node.text), evidence.pack))


@rule("delta/unknown-target", Severity.ERROR, "Name an item of the artifact, or use ADD.")
def unknown_target(deltas: Deltas, repo: Repo) -> Iterator[Problem]:
    """The target of an EDIT is not an item of the thread's artifact.

    ```diff
    # deltas/001.json
    -"target_id": "H1"
    +"target_id": "H9"
    ```
    """
    items = item_ids(deltas.thread, repo)
    for delta in deltas.deltas if items is not None else ():
        target = delta["target_id"]
        if delta["operation"].text == "EDIT" and target.text and target.text not in (items or ()):
            held = listed(list(items or ()), most=8) or "none"
            message = f"the artifact has no {quoted(target.text)} to edit; its items are {held}"
            yield Problem(target.span, message)

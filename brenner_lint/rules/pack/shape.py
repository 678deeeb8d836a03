"""What the pack's JSON Schema finds."""

from collections.abc import Iterator

from brenner_lint.formats.threads.pack import Pack
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import schema_problems, unknown_keys
from brenner_lint.rules.registry import rule

_SEE_SCHEMA = "`brenner-lint schema evidence-pack` describes every field."


@rule("pack/schema", Severity.ERROR, _SEE_SCHEMA)
def schema(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """A value has the wrong type or spelling, or a vital field is missing or blank.

    A pack needs `version`, `thread_id` and `records`. A record needs `id`, `type`, `title`,
    `source` and `relevance`. An excerpt needs `anchor` and `text`.

    ```diff
    # evidence.json
    -"type": "paper"
    +"type": "papers"
    ```
    """
    return schema_problems(pack.violations)


@rule("pack/incomplete", Severity.WARNING, _SEE_SCHEMA)
def incomplete(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """A field is missing that the format requires, though the pack can be used without it.

    ```diff
    # evidence.json
    -"imported_by": "operator",
    ```
    """
    return schema_problems(pack.violations, "pack/incomplete")


@rule("pack/unknown-field", Severity.WARNING, "Correct or remove it; nothing reads it.")
def unknown_field(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """A key is not part of the format. It is most often a misspelling.

    ```diff
    # evidence.json
    -"supports"
    +"suports"
    ```
    """
    return unknown_keys(pack.violations)


@rule("pack/id-format", Severity.ERROR, "Pad the number with zeros to three digits.")
def id_format(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """A record's id is not `EV-001` to `EV-999`, `EV-1000` and so on.

    ```diff
    # evidence.json
    -"id": "EV-002"
    +"id": "EV-2"
    ```
    """
    return schema_problems(pack.violations, "pack/id-format")


@rule("pack/anchor-format", Severity.ERROR, "Number a record's excerpts E1, E2 and so on.")
def anchor_format(pack: Pack, repo: Repo) -> Iterator[Problem]:
    """An excerpt's anchor is not `E1`, `E2` and so on.

    ```diff
    # evidence.json
    -"anchor": "E2"
    +"anchor": "2"
    ```
    """
    return schema_problems(pack.violations, "pack/anchor-format")

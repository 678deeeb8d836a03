"""The user's own JSON Schemas."""

from collections.abc import Iterator

from brenner_lint.formats.custom import Custom
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule


@rule("custom/schema", Severity.ERROR, "Correct the file, or the schema named under `schemas`.")
def schema(custom: Custom, repo: Repo) -> Iterator[Problem]:
    """A JSON, JSON Lines or YAML file breaks the schema that the `schemas` setting gives it.

    For Parquet the schema describes one row, and the `table` rules report what breaks it.

    ```diff
    # bakes/first-loaf.yaml
    -hydration: 0.72
    +hydration: 72
    ```
    """
    for violation in custom.violations:
        message = violation.message if repo.config.show_values else violation.demand
        yield Problem(violation.span, message)

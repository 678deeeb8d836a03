"""The manifest of a pipeline run."""

from collections.abc import Iterator

from brenner_lint.formats.molecules.report import Manifest
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import schema_problems
from brenner_lint.rules.registry import rule


@rule(
    "manifest/schema", Severity.ERROR, "`brenner-lint schema run-manifest` describes every field."
)
def schema(manifest: Manifest, repo: Repo) -> Iterator[Problem]:
    """A key is missing or its value is wrong. Extra keys are fine.

    ```diff
    # run_manifest.json
    -"git_commit": "untracked",
    ```
    """
    return schema_problems(manifest.violations)


@rule("manifest/counts", Severity.ERROR, "Take both counts from the same run.")
def counts(manifest: Manifest, repo: Repo) -> Iterator[Problem]:
    """More molecules were processed than were read.

    ```diff
    # run_manifest.json
    -"n_molecules_processed": 3
    +"n_molecules_processed": 30
    ```
    """
    read = manifest.root["n_molecules_input"].number
    processed = manifest.root["n_molecules_processed"]
    if read is not None and (processed.number or 0) > read:
        yield Problem(
            processed.span, f"{processed.number} molecules were processed, but {read} read"
        )

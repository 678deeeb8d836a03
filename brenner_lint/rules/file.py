"""Files that cannot be read, and suppressions that do nothing."""

from collections.abc import Iterator

from brenner_lint import paths
from brenner_lint.formats.layout import PACK
from brenner_lint.formats.whole_file import Reading
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule, unknown
from brenner_lint.syntax.text import Cause, Span


def _caused_by(cause: Cause, reading: Reading) -> Iterator[Problem]:
    return (Problem(e.place, e.message) for e in reading.unreadable if e.cause is cause)


@rule("file/encoding", Severity.ERROR, 'In most editors: "Save as", then choose UTF-8.')
def encoding(reading: Reading, repo: Repo) -> Iterator[Problem]:
    r"""The file is neither UTF-8 nor UTF-16 with a byte-order mark.

    Guessing another encoding could change a `µ` or a `±` in a quotation, so the file is not read.

    ```diff
    # artifact.md
    +Kept at 26 \xb0C.
    ```
    """
    return _caused_by(Cause.ENCODING, reading)


@rule("file/syntax", Severity.ERROR, "Nothing else in this file is checked until it parses.")
def syntax(reading: Reading, repo: Repo) -> Iterator[Problem]:
    """JSON, YAML, front matter, CSV or Parquet does not parse.

    Duplicate keys and `NaN` count, because programs disagree on what they mean.

    ```diff
    # evidence.json
    -"location": "Results"
    +"location": "Results",
    ```
    """
    return _caused_by(Cause.SYNTAX, reading)


@rule("file/unreadable", Severity.ERROR, "Put a readable file there, or list it under `exclude`.")
def unreadable(reading: Reading, repo: Repo) -> Iterator[Problem]:
    """A research file cannot be opened, or is a link to nothing or out of the repository.

    Where the name alone does not make it a research file, it is named in a note instead. A Parquet
    table is only a warning on a machine that has no pyarrow.

    ```diff
    # artifact.md => ../../../elsewhere.md
    ```
    """
    yield from _caused_by(Cause.UNREADABLE, reading)
    for problem in _caused_by(Cause.NO_READER, reading):
        yield problem._replace(help="Check it on another machine, or in CI.", is_doubtful=True)


@rule(
    "file/merge-conflict", Severity.ERROR, "Keep what belongs, and delete the lines that git added."
)
def merge_conflict(reading: Reading, repo: Repo) -> Iterator[Problem]:
    """The file still holds the `<<<<<<<` lines of a merge conflict.

    ```diff
    # artifact.md
    +<<<<<<< ours
    +Feed daily.
    +=======
    +Feed twice daily.
    +>>>>>>> theirs
    ```
    """
    for problem in _caused_by(Cause.MERGE_CONFLICT, reading):
        in_pack = isinstance(problem.place, Span) and paths.name(problem.place.text.path) == PACK
        advice = "Run `brenner-lint evidence resolve`, which merges the two packs record by record."
        yield problem._replace(help=advice if in_pack else "")


@rule("file/limit", Severity.ERROR, "Split the file, or list it under `exclude`.")
def limit(reading: Reading, repo: Repo) -> Iterator[Problem]:
    """The file is too large, too deeply nested, or its YAML aliases expand too far.

    It is refused whole and never checked in part. docs/formats.md lists the limits.

    ```diff
    # evidence.json
    -"next_id": 3
    +"next_id": 3e999
    ```
    """
    return _caused_by(Cause.LIMIT, reading)


@rule("file/lfs-pointer", Severity.WARNING, "Run `git lfs pull`; in CI, check out with LFS.")
def lfs_pointer(reading: Reading, repo: Repo) -> Iterator[Problem]:
    """The file is a Git LFS pointer, so its content was not checked.

    ```diff
    # archive/data/atb_qc.parquet
    +version https://git-lfs.github.com/spec/v1
    ```
    """
    return _caused_by(Cause.LFS_POINTER, reading)


@rule(
    "file/unused-suppression",
    Severity.WARNING,
    "Remove it, or it will hide a later fault.",
    last=True,
)
def unused_suppression(reading: Reading, repo: Repo) -> Iterator[Problem]:
    """A suppression comment has nothing to suppress, or names no rule.

    One for a rule that did not run is left alone.

    ```diff
    # artifact.md
    -### H2:
    +<!-- brenner-lint: ignore[artifact/uncited-claim] common knowledge -->
    +### H2:
    ```
    """
    for name, span, _, _ in reading.unused:
        yield Problem(span, unknown(name) or f"there is no {name} here to suppress")

"""Tables. Each rule reports once for a column, with the count and the first few rows."""

from collections.abc import Iterator

from brenner_lint.formats.molecules.table import Table
from brenner_lint.phrases import listed, nearest, quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule
from brenner_lint.syntax.text import Place, Span, Unreadable

_SEE_SCHEMA = "`brenner-lint schema` lists the tables, and prints the columns of each."


def _row_problems(table: Table, repo: Repo) -> list[tuple[str, Problem]] | Unreadable:
    if table.parquet is None:
        from brenner_lint.rules.table.lines import validated

        return list(validated(table, repo))
    from brenner_lint.rules.table.scanning import scanned

    try:
        return list(scanned(table, repo))
    except Unreadable as error:  # kept, so that each rule does not read the file again
        return error


def _in_rows(name: str, table: Table, repo: Repo) -> Iterator[Problem]:
    problems = repo.once(_row_problems, table)
    if isinstance(problems, Unreadable):
        raise problems
    return (problem for rule_name, problem in problems if rule_name == name)


def _place(table: Table, column: str | None, subject: str = "") -> Span | Place:
    if table.parquet is None:
        return table.rows[0].head._replace(subject=column or subject)
    return Place(table.path, None, column, subject)


def _missing(table: Table, repo: Repo) -> dict[str, str | None]:
    """Each absent column, with the unknown one that is likely meant for it."""
    if not table.parquet and not table.rows:
        return {}
    strangers = {name for name in table.names if name not in table.schema.named}
    absent = [name for name in table.schema.required if name not in table.names]
    return {name: nearest(name, strangers) for name in absent}


@rule("table/missing-column", Severity.ERROR, _SEE_SCHEMA)
def missing_column(table: Table, repo: Repo) -> Iterator[Problem]:
    """A required column is missing. A column with a near name is offered as a hint.

    ```diff
    # atb_qc.parquet
    -cache_status
    ```
    """
    for name, near in repo.once(_missing, table).items():
        hint = f"; is {quoted(near)} meant to be it?" if near else ""
        yield Problem(_place(table, name), f"the column {name} is missing{hint}")
    if table.parquet is None:
        yield from _in_rows("table/missing-column", table, repo)


@rule("table/unknown-column", Severity.WARNING, "Drop it, or give the table a schema of your own.")
def unknown_column(table: Table, repo: Repo) -> Iterator[Problem]:
    """The table has columns that its schema does not list. pandas' index column is ignored.

    ```diff
    # atb_qc.parquet
    +node = "gpu-3"
    ```
    """
    hints = repo.once(_missing, table).values() if repo.enabled("table/missing-column") else ()
    names = [name for name in table.names if table.schema.is_unknown(name) and name not in hints]
    if names:
        noun = "column" if len(names) == 1 else "columns"
        message = f"unknown {noun} {listed([quoted(name) for name in names])}"
        field = names[0] if len(names) == 1 else None
        yield Problem(_place(table, field, " ".join(sorted(names))), message)


@rule("table/column-type", Severity.ERROR, "Convert the column before writing the table.")
def column_type(table: Table, repo: Repo) -> Iterator[Problem]:
    """A column holds the wrong type, such as numbers stored as text.

    Values are judged, not storage: any string encoding is a string, floats that are whole numbers
    are integers, and a column of only nulls fits any type.

    ```diff
    # atb_features.parquet
    +excitation_energy = "3.4"
    ```
    """
    return _in_rows("table/column-type", table, repo)


@rule("table/null", Severity.ERROR, "Fill the value in, or drop the row.")
def null(table: Table, repo: Repo) -> Iterator[Problem]:
    """A column that may not be null holds a null or a NaN.

    ```diff
    # rdkit_features.parquet
    +mw = NaN
    ```
    """
    return _in_rows("table/null", table, repo)


@rule("table/value", Severity.ERROR, "Mend the step that writes the table.")
def value(table: Table, repo: Repo) -> Iterator[Problem]:
    """A value breaks its column's enum, range, length, timestamp, InChIKey or JSON text.

    An empty string is not an InChIKey: as a key, it would merge different molecules.

    ```diff
    # uq_scores.parquet
    +coverage = 45.0
    ```
    """
    return _in_rows("table/value", table, repo)


@rule("table/implausible", Severity.WARNING, "Check the measurement and its unit.")
def implausible(table: Table, repo: Repo) -> Iterator[Problem]:
    """A value is allowed, but unlikely to be right.

    That is a quantum yield out of range, an internal source with a confidence other than 1, or a
    `timestamp_source` on a row that is not from aTB.

    ```diff
    # private_clean.parquet
    +qy_sol = 1.4
    +qy_sol_raw = 140.0
    ```
    """
    return _in_rows("table/implausible", table, repo)


@rule("table/duplicate-key", Severity.ERROR, "Keep one row for each key.")
def duplicate_key(table: Table, repo: Repo) -> Iterator[Problem]:
    """A table's key repeats. The rows shown are the later ones.

    ```diff
    # atb_qc.parquet
    +inchikey = "YNPNZTXNASCQKK-UHFFFAOYSA-N"
    ```
    """
    return _in_rows("table/duplicate-key", table, repo)


@rule("table/foreign-key", Severity.ERROR, "Rebuild both tables from the same data.")
def foreign_key(table: Table, repo: Repo) -> Iterator[Problem]:
    """A value is not in the parent table that its column refers to.

    It is checked where the parent lies beside the table and can be read.

    ```diff
    # uq_scores.parquet
    +id = 99
    ```
    """
    return _in_rows("table/foreign-key", table, repo)


@rule("table/derived", Severity.ERROR, "Work the column out again from its inputs.")
def derived(table: Table, repo: Repo) -> Iterator[Problem]:
    """A column disagrees with those that it is worked out from, by more than a relative 1e-6.

    These are the `*_missing` masks and yields of `private_clean`, `n_records`, the deltas of
    `atb_features`, `atb_available` and `keyfield_complete`.

    ```diff
    # molecule_table.parquet
    +n_records = 4
    ```
    """
    return _in_rows("table/derived", table, repo)


@rule("table/edge", Severity.ERROR, "Swap the edge's ends, or correct its relation.")
def edge(table: Table, repo: Repo) -> Iterator[Problem]:
    """A relation joins the wrong kinds of node. `SIMILAR_TO` may be one-way.

    ```diff
    # graph_edges.parquet
    +rel_type = "UNDER_CONDITION"
    ```
    """
    return _in_rows("table/edge", table, repo)

"""A table that is written as a folder of parts is one table."""

import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.project import CONFIG

MOLECULES = "data/molecule_table.parquet"


def split(project, path, *parts):
    # pyarrow closes a file late, and Windows deletes none that is open.
    table = pq.read_table(io.BytesIO((project.root / path).read_bytes()))
    project.delete(path)
    project.write(f"{path}/_SUCCESS", "")
    for number, part in enumerate(parts):
        pq.write_table(part(table), project.root / path / f"part-{number}.parquet")


def test_parts_give_the_result_of_the_whole(lab):
    whole = lab.check()
    split(lab, MOLECULES, lambda table: table[:1], lambda table: table[1:])
    assert lab.check() == whole


@pytest.mark.parametrize("staged", [False, True])
def test_keys_are_compared_across_parts_and_children_are_rechecked(lab, staged):
    split(lab, MOLECULES, lambda table: table[:1], lambda table: table[1:])
    lab.commit()
    lab.write(f"{MOLECULES}/part-1.parquet", (lab.root / MOLECULES / "part-0.parquet").read_bytes())
    lab.git("add", "--all")
    problems = lab.check(changed=True, staged=staged, cache=True).problems
    assert {problem.rule for problem in problems} == {"table/duplicate-key", "table/foreign-key"}
    assert [(found.rule, found.row) for found in problems if found.path == MOLECULES] == [
        ("table/duplicate-key", 1)
    ]


def test_a_damaged_part_is_named(lab):
    split(lab, MOLECULES, lambda table: table)
    lab.write(f"{MOLECULES}/part-1.parquet", "PAR1")
    assert lab.only().message.startswith("in part-1.parquet, the Parquet file is cut short")


def with_schema(project, **columns):
    project.write(CONFIG, 'schemas: [{files: ["*.parquet"], schema: row.json}]\n')
    project.write("row.json", json.dumps({"properties": columns, "required": list(columns)}))


def test_a_partition_is_a_column(empty):
    with_schema(empty, year={"type": "integer", "maximum": 2025}, site={"enum": ["a b"]})
    table = pa.table({"year": [2024, 2031], "site": ["a b"] * 2, "dose": [1, 2]})
    pq.write_to_dataset(table, empty.root / "runs.parquet", partition_cols=["year", "site"])
    problem = empty.only()
    assert (problem.path, problem.field, problem.row) == ("runs.parquet", "year", 1)


def test_rare_arrow_types_are_judged_by_their_values(empty):
    with_schema(empty, at={"required": ["t"]}, on={"const": True}, all={"type": "array"})
    nanoseconds = pa.struct([("t", pa.timestamp("ns", "Europe/Oslo"))])
    columns = {
        "at": pa.array([{"t": 1700000000123456789}] * 2, nanoseconds),
        "on": pa.array([1, 0], pa.int8()).cast(pa.bool8()),
        "all": pa.array([[1], []], pa.large_list_view(pa.int64())),
    }
    pq.write_table(pa.table(columns), empty.root / "a.parquet")
    problem = empty.only()
    assert (problem.field, problem.row) == ("on", 1)


@pytest.mark.parametrize(("name", "rules"), [("delta_gap", ["table/column-type"]), ("note", [])])
def test_a_named_feature_of_x_full_is_a_number(lab, name, rules):
    table = pq.read_table(lab.root / "data/X_full.parquet")
    table = table.drop_columns([column for column in table.column_names if column == name])
    pq.write_table(
        table.append_column(name, [["n/a"] * len(table)]), lab.root / "data/X_full.parquet"
    )
    assert lab.rules() == rules

import datetime
import hashlib
import json
import random

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from brenner_lint.engine.scopes import Alone
from tests.project import CONFIG
from tests.tables import change_table, set_column, set_first

MOLECULES, SCORES, CLEAN, EVIDENCE, LOG = (
    f"data/{name}.parquet"
    for name in ("molecule_table", "uq_scores", "private_clean", "evidence_table", "hypothesis_log")
)
STRANGER = "AAAAAAAAAAAAAA-BBBBBBBBBB-C"


def own_table(project, schema, **columns):
    project.write("row.json", json.dumps(schema))
    project.write(CONFIG, "schemas: [{files: [own.parquet], schema: row.json}]\n")
    pq.write_table(pa.table(columns), project.root / "own.parquet", row_group_size=1000)


@pytest.mark.parametrize(
    "storage",
    [
        {pa.string(): pa.large_string(), pa.int64(): pa.uint8(), pa.float64(): pa.float32()},
        {pa.string(): pa.dictionary(pa.int8(), pa.string()), pa.int64(): pa.float64()},
        {pa.string(): pa.string_view(), pa.float64(): pa.decimal128(12, 4)},
    ],
    ids=["other widths", "dictionaries and floats", "views and decimals"],
)
def test_values_are_judged_not_their_storage(lab, storage):
    def recast(table):
        return table.cast(
            pa.schema(
                [field.with_type(storage.get(field.type, field.type)) for field in table.schema]
            )
        )

    for path in lab.root.glob("data/*.parquet"):
        if path.stem != "molecule_table":
            change_table(path, recast)
    assert lab.rules() == []


def test_an_arrow_timestamp_is_a_timestamp(lab):
    set_column(
        lab.root / EVIDENCE,
        "timestamp",
        pa.array([datetime.datetime(2026, 3, 2)], pa.timestamp("ns", "UTC")),
    )
    assert lab.rules() == []


def test_one_problem_gives_the_count_and_the_first_rows(empty):
    doses = [-1.5 if row % 1000 == 999 else 1.0 for row in range(5000)]
    own_table(empty, {"properties": {"dose": {"minimum": 0}}}, dose=doses)
    problem = empty.only()
    assert (problem.line, problem.row, problem.field) == (None, 999, "dose")
    assert (
        problem.message == "dose must be at least 0; 5 rows fail: "
        "row 999 (-1.5), row 1999 (-1.5), row 2999 (-1.5), …"
    )


@pytest.mark.parametrize(
    "key",
    [str, lambda it: "k" * 300 + str(it), lambda it: f"{it:08d}", int],
    ids=["short", "long", "even", "integer"],
)
def test_a_duplicate_key_is_found_across_row_groups(empty, key):
    own_table(empty, {"x-key": "id"}, id=[*map(key, range(4000)), None, None, key(7)])
    assert (empty.only().rule, empty.only().row) == ("table/duplicate-key", 4002)
    assert "1 row fails" in empty.only().message


def test_a_key_may_have_several_columns(empty):
    own_table(empty, {"x-key": ["a", "b"]}, a=[1, 1, 2, 1], b=["x", "y", "x", "y"])
    assert 'row 3 (1, "y")' in empty.only().message


def test_a_keyword_without_a_kernel_is_not_ignored(empty):
    schema = {"properties": {"n": {"$ref": "#/$defs/even"}}, "$defs": {"even": {"multipleOf": 2}}}
    schema |= {
        "if": {"properties": {"n": {"const": 4}}},
        "then": {"properties": {"unit": {"const": "g"}}},
    }
    own_table(empty, schema, n=[2, 3, 4], unit=["kg", "kg", "kg"])
    assert [(it.rule, it.row) for it in empty.check().problems] == [
        ("table/value", 1),
        ("table/value", 2),
    ]


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda content: content[:-20], "cut short"),
        (lambda content: b"", "empty"),
        (lambda content: b"a,b\n1,2\n", "not a Parquet file"),
        (lambda content: content[:4] + b"\xff" * 300 + content[304:], "damaged"),
    ],
)
def test_a_damaged_parent_is_one_problem(lab, damage, says):
    lab.write(MOLECULES, damage((lab.root / MOLECULES).read_bytes()))
    assert (lab.only().rule, says in lab.only().message) == ("file/syntax", True)


def test_a_missing_and_a_mistyped_column_leave_the_other_checks_running(lab):
    change_table(lab.root / SCORES, lambda table: table.drop_columns("novelty"))
    set_column(lab.root / SCORES, "id", pa.array(["1", "2", "x"]))
    set_first(lab.root / SCORES, "coverage", 7.0)
    assert lab.rules() == ["table/column-type", "table/missing-column", "table/value"]


def test_an_empty_key_is_a_bad_value_and_nothing_more(lab):
    set_first(lab.root / SCORES, "inchikey", "")
    assert lab.rules() == ["table/value"]


def test_a_literature_claim_may_be_about_an_unknown_molecule(lab):
    set_first(lab.root / EVIDENCE, "subject_inchikey", STRANGER)
    assert lab.rules() == ["table/foreign-key"]
    set_first(lab.root / EVIDENCE, "evidence_type", "literature_claim")
    assert lab.rules() == []


def test_a_changed_parent_checks_its_children_again(lab):
    lab.commit()
    change_table(lab.root / CLEAN, lambda table: table.slice(1))
    lab.git("add", "--all")
    children = {problem.path for problem in lab.check(staged=True).problems}
    assert children == {MOLECULES, SCORES, "data/X_full.parquet"}


def test_a_table_with_the_name_but_not_the_columns_is_not_ours(lab):
    pq.write_table(pa.table({"id": [1], "label": ["a"]}), lab.root / "data/graph_edges.parquet")
    assert lab.rules() == []


def test_a_users_schema_replaces_a_built_in_one(lab):
    schema = json.loads(lab.cli("schema", "uq_scores").stdout)
    schema["properties"]["coverage"]["maximum"] = 100
    lab.write("scores.json", json.dumps(schema))
    lab.write(CONFIG, f"schemas: [{{files: [{SCORES}], schema: scores.json}}]\n")
    set_first(lab.root / SCORES, "coverage", 45.0)
    assert lab.rules() == []


def as_lines(lab, **changes):
    rows = pq.read_table(lab.root / LOG).to_pylist()
    lab.write(
        "data/hypothesis_log.jsonl", "".join(json.dumps(row | changes) + "\n" for row in rows * 2)
    )


def test_a_log_as_json_lines_gets_the_same_rules(lab):
    as_lines(lab, inchikey=STRANGER, coverage=None, novelty="low", key_descriptors="[]", extra=1)
    assert lab.rules() == [
        f"table/{it}" for it in ("column-type", "foreign-key", "null", "unknown-column", "value")
    ]


def test_values_can_be_kept_out_of_all_output(lab):
    set_first(lab.root / SCORES, "router_action", "SECRET")
    set_first(lab.root / CLEAN, "comment", "PRIVATE")
    as_lines(lab, hypothesis_status="SECRET")
    shown = lab.cli("check", status=1).output
    assert "SECRET" in shown
    assert "PRIVATE" not in shown
    lab.write(CONFIG, "show-values: false\n")
    assert "SECRET" not in lab.cli("check", status=1).output


def test_a_staged_lfs_pointer_is_checked_through_the_file_on_disk(lab):
    set_first(lab.root / SCORES, "coverage", 7.0)
    content = (lab.root / SCORES).read_bytes()
    lab.write(
        SCORES,
        f"version https://git-lfs.github.com/spec/v1\n"
        f"oid sha256:{hashlib.sha256(content).hexdigest()}\nsize {len(content)}\n",
    )
    lab.git("add", "--all")
    assert lab.rules(staged=True) == ["file/lfs-pointer"]
    lab.write(SCORES, content)
    assert lab.rules(staged=True) == ["table/value"]


def test_random_damage_is_never_a_crash(lab):
    rng, path = random.Random(0), "data/rdkit_features.parquet"
    original, reported = (lab.root / path).read_bytes(), set()
    for _ in range(150):
        content = bytearray(original)
        for _ in range(3):
            content[rng.randrange(len(content))] = rng.randrange(256)
        lab.write(path, bytes(content))
        reported.update(lab.rules(path, scope=Alone))
    assert "file/syntax" in reported


def test_a_large_table_of_repeated_values_gives_the_right_rows(empty):
    states = ["sol", "solid", None] * 30_000 + ["gas"]
    own_table(empty, {"properties": {"state": {"enum": ["sol", "solid", None]}}}, state=states)
    assert empty.only().row == 90_000


@pytest.mark.parametrize("key", [str, float, lambda number: "é" * (number % 200) + str(number)])
def test_a_duplicate_is_found_when_keys_are_counted_in_parts(empty, monkeypatch, key):
    monkeypatch.setattr("brenner_lint.columns.keys._COUNTED_AT_ONCE", 100)
    own_table(empty, {"x-key": "id"}, id=[*map(key, range(3000)), *map(key, range(5, 3000, 50))])
    assert (empty.only().row, "60 rows fail" in empty.only().message) == (3000, True)


def test_a_large_integer_is_not_rounded_to_an_allowed_one(empty):
    allowed = [2**60, -1, 0.5, 2**70]
    own_table(empty, {"properties": {"n": {"enum": allowed}}}, n=[2**60, 2**60 + 1, -1])
    assert "1 row fails: row 1" in empty.only().message

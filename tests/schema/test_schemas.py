"""The published schemas, and users' own."""

import json

import pytest

from brenner_lint import limits
from brenner_lint.errors import UsageError
from brenner_lint.formats.layout import TABLES
from brenner_lint.schema.validation import built_in
from brenner_lint.syntax.timestamps import TIMESTAMP
from tests.project import CASE, CONFIG, PACK, ROOT

SCHEMAS = ROOT / "jsonschema"


def test_the_schemas_are_valid_and_the_folder_is_not_a_package(empty):
    empty.execute("check-jsonschema", "--check-metaschema", *SCHEMAS.rglob("*.json"))
    assert {path.stem for path in SCHEMAS.glob("tables/*")} == set(TABLES)
    assert not list(SCHEMAS.rglob("*.py"))


@pytest.mark.parametrize(
    ("name", "path", "old"),
    [
        ("evidence-pack", PACK, '"paper"'),
        ("case", CASE, '"pending"'),
        ("report", "reports/2.json", "0.45"),
        ("config", CONFIG, "reference"),
    ],
)
def test_check_jsonschema_can_use_them_as_they_are(project, name, path, old):
    command = ("check-jsonschema", "--schemafile", SCHEMAS / f"{name}.json", path)
    assert "ok" in project.execute(*command).stdout
    project.replace(path, old, "[]")
    project.execute(*command, status=1)


def test_each_copy_of_the_timestamp_pattern_is_the_same():
    for name in ("evidence-pack", "case"):
        assert built_in(name).contents["$defs"]["timestamp"]["pattern"] == TIMESTAMP
    assert built_in("run-manifest").contents["properties"]["timestamp"]["pattern"] == TIMESTAMP


def use_schema(project, schema):
    project.write("schemas/run.json", json.dumps(schema, indent=1))
    project.write(CONFIG, "schemas: [{files: [runs/], schema: schemas/run.json}]\n")


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.json", '{\n"a/b": [1,\n -1]}', 3),
        ("a.jsonl", '{"a/b": []}\n\n{"a/b": [-1]}\n', 3),
        ("a.yml", "a/b: []\n---\na/b:\n- -1\n", 4),
    ],
)
def test_a_users_schema_follows_local_references_and_gives_lines(empty, name, content, line):
    empty.write("schemas/parts/dose.yaml", "$defs:\n  dose: {type: number, minimum: 0}\n")
    use_schema(
        empty,
        {
            "$id": "https://example.org/run",
            "properties": {"a/b": {"items": {"$ref": "parts/dose.yaml#/$defs/dose"}}},
        },
    )
    empty.write(f"runs/{name}", content)
    problem = empty.only("schemas/parts/dose.yaml")
    assert (problem.line, empty.marked(problem)) == (line, "-1")
    assert problem.message.endswith('of "a/b" must be at least 0, not -1')


@pytest.mark.parametrize(
    ("schema", "value", "message"),
    [
        (
            {"anyOf": [{"type": "null"}, {"required": ["id"], "type": "object"}]},
            {},
            'the top level lacks "id"',
        ),
        (
            {"items": {"format": "date-time"}},
            ["yesterday"],
            'item 1 must be an ISO 8601 timestamp, not "yesterday"',
        ),
        ({"items": {"pattern": r"^\d$"}}, ["٣"], r'item 1 must match the pattern ^\d$, not "٣"'),
        (
            {"uniqueItems": True},
            [{"n": n % 9999} for n in range(10_000)],
            "the top level must have no item twice",
        ),
        ({"properties": {"old": False}}, {"old": 1}, '"old" must be left out, not 1'),
        (
            {"$schema": "http://json-schema.org/draft-07/schema#", "items": [{"type": "string"}]},
            [1],
            "item 1 must be a string, not 1",
        ),
    ],
    ids=["anyOf", "format", "pattern", "uniqueItems", "false", "draft 7"],
)
def test_messages_for_a_users_schema(empty, schema, value, message):
    use_schema(empty, schema)
    empty.write("runs/a.json", json.dumps(value))
    assert empty.only().message == message


@pytest.mark.parametrize(
    ("schema", "says"),
    [
        ({"$ref": "https://example.org/other.json"}, "is remote"),
        ({"$ref": "absent.json"}, "names no file"),
        ({"$ref": "../../outside.json"}, "names no file"),
        ({"$ref": "#/$defs/absent"}, "points at nothing"),
        ({"$schema": "https://example.org/meta"}, "standard draft"),
        ({"type": "text"}, "invalid schema"),
        ({"pattern": "("}, "invalid schema"),
        ({"x-key": 3}, "invalid schema"),
    ],
)
def test_an_invalid_schema_is_a_usage_error_with_its_place(empty, schema, says):
    use_schema(empty, schema)
    empty.write("../outside.json", "{}")
    with pytest.raises(UsageError, match=rf"schemas/run\.json:2:\d+: .*{says}"):
        empty.check()


SLOW = "^([a-z]+_?)*$"  # Python's `re` would never finish with the key below
LONG_KEY = "weight_of_the_jar_on_the_morning_of_the_second_day_G"


@pytest.mark.parametrize(
    ("schema", "value", "says"),
    [
        ({"dependencies": {"dose": ["unit"]}}, {"dose": 1}, 'lacks "unit"'),
        ({"patternProperties": {r"^\w+$": {}}, "additionalProperties": False}, {"é": 1}, "é"),
        (
            {"patternProperties": {SLOW: {}}, "additionalProperties": False},
            {LONG_KEY: 1},
            "unknown key",
        ),
        (
            {"patternProperties": {SLOW: {}}, "unevaluatedProperties": False},
            {LONG_KEY: 1},
            "unknown key",
        ),
        ({"propertyNames": {"pattern": SLOW}}, {LONG_KEY: 1}, "must match"),
        ({"patternProperties": {r"^\p{Lu}": {"type": "null"}}}, {"É": 1}, "must be null"),
    ],
)
def test_what_the_compiled_validator_refuses_is_always_reported(empty, schema, value, says):
    use_schema(empty, schema)
    empty.write("runs/a.json", json.dumps(value))
    assert says in empty.only().message


@pytest.mark.parametrize(
    ("limit", "says"), [("JSON_CONTAINERS", "objects"), ("SCHEMA_FAULTS", "places")]
)
def test_a_pack_of_empty_objects_is_refused_past_a_limit(project, monkeypatch, limit, says):
    monkeypatch.setattr(limits, limit, 500)
    with project.editing(PACK) as pack:
        pack["records"][0]["relevance"] = '\\"[{' * 500
    project.render()
    assert project.rules() == []
    with project.editing(PACK) as pack:
        pack["records"] = [{}] * 600
    problem = project.only()
    assert problem.rule == "file/limit"
    assert says in problem.message

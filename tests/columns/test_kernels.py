"""The Arrow kernels, the compiled validator and jsonschema must all say the same."""

import json
import re

import jsonschema
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brenner_lint.columns.arrays import Batch
from brenner_lint.columns.kernels import kernels
from brenner_lint.columns.masks import any_of
from brenner_lint.formats.layout import TABLES
from brenner_lint.formats.molecules.row_schema import RowSchema
from brenner_lint.schema.validation import Schema, built_in
from brenner_lint.syntax.json import read_json
from brenner_lint.syntax.text import Text
from brenner_lint.syntax.timestamps import TIMESTAMP
from tests.project import CASE, PACK, ROOT

TEXTS = [
    "",
    "a",
    "ab",
    "é😀",
    "12",
    "success",
    "sol",
    "open",
    "Molecule",
    "x" * 501,
    "AAAAAAAAAAAAAA-BBBBBBBBBB-C",
]
TEXTS += [
    "2026-03-02T08:00:00Z",
    "2026-03-02 08:00",
    "2026-02-30T08:00:00Z",
    "2026-03-02T24:00:00Z",
    "2026-03-02",
]
KINDS = [
    (pa.string(), st.sampled_from(TEXTS)),
    (pa.dictionary(pa.int32(), pa.string()), st.sampled_from(TEXTS)),
    (pa.int64(), st.integers(-2, 4)),
    (pa.float64(), st.sampled_from([-1.0, 0.0, 0.5, 1.0, 1.5, 4.0, float("nan")])),
    (pa.bool_(), st.booleans()),
    (pa.list_(pa.int8()), st.lists(st.none() | st.integers(0, 3), max_size=3) | st.just([1] * 256)),
    (pa.list_(pa.string()), st.lists(st.sampled_from(TEXTS), max_size=2)),
]
columns = st.sampled_from(KINDS).flatmap(
    lambda kind: st.lists(st.none() | kind[1], min_size=1, max_size=8).map(
        lambda it: pa.array(it, kind[0])
    )
)
TYPES = ["string", "integer", "number", "boolean", "array", "null"]
KEYWORDS = [
    *({"type": [first, second]} for first in TYPES for second in TYPES if first < second),
    *({"type": name} for name in TYPES),
    *(
        {name: bound}
        for name in ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
        for bound in (0, 0.5, 1)
    ),
    *(
        {name: size}
        for name in ("minLength", "maxLength", "minItems", "maxItems")
        for size in (1, 2)
    ),
    *({"enum": options} for options in (["a", "sol", None], [1, 0.5], [True], [[1], "a"])),
    *({"pattern": pattern} for pattern in ("^a", r"^\d+$", "^..$", r"\s", "^(?!a)")),
    *(
        {"const": 1},
        {"multipleOf": 2},
        {"uniqueItems": True},
        {"format": "date-time"},
        {"contains": {"const": 1}},
    ),
]
schemas = st.recursive(
    st.lists(st.sampled_from(KEYWORDS), max_size=3).map(
        lambda parts: {k: v for part in parts for k, v in part.items()}
    ),
    lambda inner: st.one_of(
        st.fixed_dictionaries({"items": inner}),
        st.fixed_dictionaries({"not": inner}),
        *(
            st.fixed_dictionaries({name: st.lists(inner, min_size=1, max_size=2)})
            for name in ("allOf", "anyOf", "oneOf")
        ),
    ),
    max_leaves=3,
)
FORMATS = jsonschema.FormatChecker([])
FORMATS.checks("date-time")(
    lambda value: not isinstance(value, str) or bool(re.match(TIMESTAMP, value))
)


def assert_agreement(schema, values):
    parts = RowSchema([Schema({"properties": {"c": schema}})]).column("c").parts
    batch = Batch(pa.record_batch({"c": values}))
    tests = [
        kernel.test for part in parts for kernel in kernels(part, without=["contentMediaType"])
    ]
    failing = any_of((batch.where("c", test) for test in tests), len(values))
    validator = jsonschema.Draft202012Validator(schema, format_checker=FORMATS)
    rows = [None if value != value else value for value in values.to_pylist()]
    assert failing.array.to_pylist() == [not validator.is_valid(value) for value in rows]


@settings(max_examples=800)
@given(schemas, columns, st.integers(0, 1))
def test_kernels_agree_with_jsonschema_on_any_schema(schema, values, offset):
    assert_agreement(schema, values.slice(min(offset, len(values) - 1)))


@pytest.mark.parametrize("table", TABLES)
@settings(max_examples=25)
@given(values=columns)
def test_kernels_agree_with_jsonschema_on_the_built_in_tables(table, values):
    for schema in built_in(f"tables/{table}").contents["properties"].values():
        assert_agreement(schema, values)


def places(value):
    members = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, inner in members:
        yield value, key
        yield from places(inner)


@pytest.mark.parametrize(
    ("name", "path"), [("evidence-pack", PACK), ("case", CASE), ("report", "reports/2.json")]
)
@given(data=st.data())
def test_both_validators_agree_and_every_fault_is_explained(name, path, data):
    document = json.loads((ROOT / "fixtures/valid" / path).read_bytes())
    owner, key = data.draw(st.sampled_from(list(places(document))))
    owner[key] = data.draw(
        st.sampled_from([*TEXTS, "EV-001\n", "\xa0", None, True, 1.0, -1, 10**30, [], {}, [{}]])
    )
    if data.draw(st.booleans()):
        del owner[key]
    schema = built_in(name)
    is_valid = schema.compiled.is_valid(document)
    assert (not list(schema.explainer.errors(document))) == is_valid
    assert bool(schema.violations(read_json(Text("f", json.dumps(document))))) != is_valid

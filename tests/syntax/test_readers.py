"""JSON, YAML and text: values, places and faults."""

import codecs
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brenner_lint.syntax import json_edits
from brenner_lint.syntax.json import read_json
from brenner_lint.syntax.text import Cause, Edit, Text, Unreadable, decode
from brenner_lint.syntax.yaml import read_yaml

scalars = st.none() | st.booleans() | st.integers(-99, 99) | st.text(max_size=6)
values = st.recursive(
    scalars,
    lambda it: st.lists(it, max_size=4) | st.dictionaries(st.text(max_size=3), it, max_size=4),
    max_leaves=12,
)
indents = st.sampled_from([None, 2, "\t"])


def walk(node):
    yield node
    for child in node.members() or node.items():
        yield from walk(child)


def fault(read, source):
    with pytest.raises(Unreadable) as caught:
        read(Text("f", source))
    return caught.value


@given(values, indents, st.booleans())
def test_every_json_value_knows_its_place(value, indent, ascii):
    for node in walk(read_json(Text("f", json.dumps(value, indent=indent, ensure_ascii=ascii)))):
        assert json.loads(node.span.value) == node.value
        if node.parent and isinstance(node.step, str):
            assert json.loads(node.key_span.value) == node.step


@pytest.mark.parametrize(
    ("source", "at", "says"),
    [
        ('{"a": 1,}', ",", "trailing comma"),
        ("[1,\n]", ",", "trailing comma"),
        ('{"a": 1 // one\n}', "/", "comments"),
        ('{"a": {"b": 1}, "b": 1, "a": 2}', '"a"', 'duplicate key "a"'),
        ('["NaN", -Infinity]', "-Infinity", "not JSON"),
        ("{'a': 1}", "'", "double quotes"),
        ("{“a”: 1}", "“", "double quotes"),
        ("[True]", "T", "true, false"),
        (r'{"a": "say \\"hi\\" now"}', "\\", r"\copy"),
        (r'["C:\data"]', "\\", "doubled"),
        (r'["\ud800"]', r'"\ud800"', "surrogate"),
        ('{"a": [1', "1", "ends too soon"),
        ("  ", " ", "nothing here"),
    ],
)
def test_bad_json_names_its_cause(source, at, says):
    error = fault(read_json, source)
    assert (error.cause, error.place.value) == (Cause.SYNTAX, at)
    assert says in error.message


@pytest.mark.parametrize("source", ["[" * 65 + "]" * 65, "[" * 10**5, "9" * 5000, "1e999"], ids=len)
def test_json_past_a_limit_is_refused(source):
    assert fault(read_json, source).cause is Cause.LIMIT


def test_json_at_the_nesting_limit_is_read():
    assert read_json(Text("f", "[" * 64 + "]" * 64)).items()


@given(st.lists(values, max_size=4), values, indents, st.data())
def test_json_edits_keep_the_style(items, added, indent, data):
    def dumped(listed):
        return json.dumps({"k": 0, "list": listed}, indent=indent, ensure_ascii=False)

    text = Text("f", dumped(items))
    node = read_json(text)["list"]
    assert text.edited([json_edits.insert(node, added)]).decode() == dumped([*items, added])
    if items:
        index = data.draw(st.integers(0, len(items) - 1))
        rest = items[:index] + items[index + 1 :]
        assert text.edited([json_edits.remove(node[index])]).decode() == dumped(rest)


def test_yaml_is_version_1_2_with_dates_as_text():
    source = "😀: [no, off, 010, 1e3, ~, doi:10.1/x, 2026-03-02, '7', \"\\ud83d\\ude00\"]"
    (root,) = read_yaml(Text("f", source))
    assert root.value == {
        "😀": ["no", "off", 10, 1000.0, None, "doi:10.1/x", "2026-03-02", "7", "😀"]
    }
    assert root["😀"][5].span.value == "doi:10.1/x"


def test_yaml_merges_keys_and_reads_several_documents():
    first, second = read_yaml(Text("f", "a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}\n---\nc: é\n"))
    assert first["b"].value == {"x": 1, "y": 3}
    assert second["c"].span.value == "é"


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("2.2e-308", 2.2e-308),
        ("1E+300", 1e300),
        ("-.inf", -sys.float_info.max),
        (".NaN", None),
        ("!!float 1", 1),
        ("!!int '7'", 7),
        ("!!str 1.10", "1.10"),
        ("1_000", "1_000"),
        ("{at: doi:10.5555/a}", {"at": "doi:10.5555/a"}),
    ],
)
def test_yaml_scalars_follow_the_core_schema(written, value):
    assert read_yaml(Text("f", f"p: {written}"))[0].value == {"p": value}


@pytest.mark.parametrize(
    ("source", "cause", "says"),
    [
        ("a: 1\na: 2\n", Cause.SYNTAX, "duplicate key"),
        ("title: Rye: a study\n", Cause.SYNTAX, "in quotes"),
        ("a:\n\tb: 1\n", Cause.SYNTAX, "tabs"),
        ("```yaml\na: 1\n```\n", Cause.SYNTAX, "fence"),
        ("a:\xa01\nb: 2\n", Cause.SYNTAX, "no-break space"),
        ("a: &a [*a]\n", Cause.SYNTAX, "anchor"),
        ("[" * 5000, Cause.LIMIT, "nested"),
        (
            "a0: &a0 [1]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(9)),
            Cause.LIMIT,
            "aliases",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_yaml_names_its_cause(source, cause, says):
    error = fault(read_yaml, source)
    assert error.cause is cause
    assert says in error.message


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_an_edit_keeps_the_encoding_and_each_line_end(mark, encoding):
    text = decode("f", mark + "é\r\nb\nc\r\nd\re".encode(encoding))
    assert text.value == "é\nb\nc\nd\ne"
    assert text.edited([Edit(6, 7, "x\ny")]) == mark + "é\r\nb\nc\r\nx\r\ny\re".encode(encoding)


def test_a_bad_byte_is_placed_in_characters():
    with pytest.raises(Unreadable, match=r"f:2:3: byte 0xB0 .* UTF-8"):
        decode("f", "a\r\né😀".encode() + b"\xb0C")

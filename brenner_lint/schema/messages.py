"""Turns a validator's errors into advice, each at its place."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from brenner_lint import limits
from brenner_lint.phrases import count, did_you_mean, listed, nearest, quoted, shortened
from brenner_lint.schema.compiled import undeclared_keys
from brenner_lint.schema.violation import Violation
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Cause, Unreadable

if TYPE_CHECKING:
    import jsonschema_rs
    from jsonschema import ValidationError

_TYPES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "null",
    "number": "a number",
    "object": "an object",
    "string": "a string",
}
_BOUNDS = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "above",
    "exclusiveMaximum": "below",
    "multipleOf": "a multiple of",
}
_SIZES = {"Length": "character", "Items": "item", "Properties": "field"}


def shown(value: Any) -> str:
    """A value for a message. A list or an object is never spelt out."""
    if isinstance(value, dict | list):
        return _TYPES["object" if isinstance(value, dict) else "array"]
    if isinstance(value, str):
        return quoted(value)
    return shortened(json.dumps(value, default=str))


def expectation(keyword: str, schema: Mapping[str, Any]) -> str:
    """What a keyword asks of a value, to follow "must"."""
    argument = schema.get(keyword)
    size = re.fullmatch(r"(min|max)(Length|Items|Properties)", keyword)
    if "x-expected" in schema:
        return f"be {schema['x-expected']}"
    if keyword in ("type", "enum") and "enum" in schema:
        return "be " + listed([shown(option) for option in schema["enum"]], "or")
    if keyword == "type":
        names: Any = argument if isinstance(argument, list) else [argument]
        return "be " + listed([_TYPES[name] for name in names], "or")
    if keyword == "const":
        return f"be {shown(argument)}"
    if keyword in ("minimum", "maximum") and "minimum" in schema and "maximum" in schema:
        return f"be from {schema['minimum']} to {schema['maximum']}"
    if keyword in _BOUNDS:
        return f"be {_BOUNDS[keyword]} {argument}"
    if size:
        bound = "least" if size[1] == "min" else "most"
        return f"have at {bound} {count(schema[keyword], _SIZES[size[2]])}"
    if keyword == "pattern":
        return f"match the pattern {argument}"
    if keyword == "format":
        return "be an ISO 8601 timestamp" if argument == "date-time" else f"be a valid {argument}"
    if keyword == "not" and argument == {}:
        return "be left out"
    if keyword == "items" and isinstance(argument, dict):
        inner = (
            expectation(key, argument) for key in argument if key not in ("description", "title")
        )
        demands = " and ".join(dict.fromkeys(inner))
        return f"hold only items that each {demands}".replace("each be ", "are each ")
    if keyword == "uniqueItems":
        return "have no item twice"
    if keyword in ("anyOf", "oneOf"):
        how_many = "exactly one" if keyword == "oneOf" else "one"
        return f"fit {how_many} of the forms that the schema allows"
    return f'meet the schema\'s "{keyword}"' if keyword else "be left out"


def _label(node: Node) -> str:
    if node.parent is None:
        return "the top level"
    if isinstance(node.step, str):
        return quoted(node.step)
    if node.parent.parent is None:
        return f"item {node.step + 1}"
    return f"item {node.step + 1} of {_label(node.parent)}"


def _missing(node: Node, schema: Mapping[str, Any], rule: str | None) -> Iterator[Violation]:
    owner = shortened(node["id"].text or "") or _label(node)
    for field in schema["required"]:
        if field not in node.value:
            strangers = set(node.value) - {*schema.get("properties", ()), *schema["required"]}
            stranger = nearest(field, strangers, 0.8)
            hint = f"; is {quoted(stranger)} meant to be it?" if stranger else ""
            span = node.head._replace(subject=f"{node.head.subject}/{field}")
            yield Violation(node, span, "required", rule, f"{owner} lacks {quoted(field)}{hint}")


def _unknown(node: Node, schema: Mapping[str, Any], rule: str | None) -> Iterator[Violation]:
    for key in undeclared_keys(schema, node.value):
        message = f"unknown key {quoted(key)}{did_you_mean(key, schema.get('properties', ()), 0.6)}"
        yield Violation(node[key], node[key].key_span, "additionalProperties", rule, message)


def _bad_value(node: Node, keyword: str, schema: Mapping[str, Any], rule: str | None) -> Violation:
    demand = f"{_label(node)} must {expectation(keyword, schema)}"
    found = f", not {shown(node.value)}"
    if keyword.endswith(tuple(_SIZES)) and keyword.startswith(("min", "max")):
        found = f", not {len(node.value):,}"
    elif keyword != "type" and isinstance(node.value, dict | list):
        found = ""
    elif node.text is not None and "enum" in schema:
        found += did_you_mean(
            node.text, (word for word in schema["enum"] if isinstance(word, str)), 0.7
        )
    return Violation(node, node.head, keyword, rule, demand, found)


def _closest_branch(error: "ValidationError") -> list["ValidationError"]:
    """The errors of the one alternative that is for a value of this type, if there is just one."""
    branches: dict[object, list[ValidationError]] = {}
    for inner in error.context or ():
        branches.setdefault(next(iter(inner.relative_schema_path), None), []).append(inner)
    fitting = [
        errors
        for errors in branches.values()
        if not any(inner.validator == "type" and not inner.relative_path for inner in errors)
    ]
    return fitting[0] if len(fitting) == 1 else []


def _explain(error: "ValidationError", root: Node) -> Iterator[Violation]:
    node = root.at(error.absolute_path)
    schema = error.schema if isinstance(error.schema, dict) else {}
    keyword, rule = str(error.validator or ""), schema.get("x-rule")
    if keyword == "required":
        yield from _missing(node, schema, rule)
    elif keyword == "additionalProperties":
        yield from _unknown(node, schema, rule)
    elif "propertyNames" in error.absolute_schema_path and error.instance is not node.value:
        member = node[str(error.instance)]
        demand = f"the key {_label(member)} must {expectation(keyword, schema)}"
        yield Violation(member, member.key_span, keyword, rule, demand)
    elif keyword in ("dependentRequired", "dependencies", "unevaluatedProperties"):
        yield Violation(node, node.head, keyword, rule, shortened(error.message, 200))
    elif "x-expected" not in schema and (branch := _closest_branch(error)):
        for inner in branch:
            yield from _explain(inner, root)
    else:
        yield _bad_value(node, keyword, schema, rule)


def violations(errors: Iterable["ValidationError"], root: Node) -> list[Violation]:
    """One for each missing field, unknown key and bad value, however many keywords it breaks."""
    found = list(islice(errors, limits.SCHEMA_FAULTS + 1))
    if len(found) > limits.SCHEMA_FAULTS:
        message = f"this breaks its schema in more than {limits.SCHEMA_FAULTS:,} places"
        raise Unreadable(Cause.LIMIT, root.head, message)
    distinct: dict[object, Violation] = {}
    for error in found:
        for violation in _explain(error, root):
            what = "" if violation.rejects_value else violation.demand
            distinct.setdefault((violation.node.steps, what), violation)
    return list(distinct.values())


def unexplained(errors: Iterable["jsonschema_rs.ValidationError"], root: Node) -> list[Violation]:
    """What the compiled validator refuses and jsonschema does not. Its own words hold values."""
    violations = []
    for error in errors:
        node, keyword = root.at(error.instance_path), str(next(reversed(error.schema_path), ""))
        if field := getattr(error.kind, "property", None):
            demand = f"{_label(node)} lacks {quoted(field)}"
            violations.append(Violation(node, node.head, "required", None, demand))
        elif keyword.endswith("Properties") and (keys := getattr(error.kind, "unexpected", ())):
            for key in keys:
                demand = f"unknown key {quoted(key)}"
                violations.append(Violation(node[key], node[key].key_span, keyword, None, demand))
        else:
            demand = f'{_label(node)} must meet the schema\'s "{keyword}"'
            violations.append(Violation(node, node.head, keyword, None, demand))
    return violations

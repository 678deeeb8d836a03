"""The jsonschema validator, made to agree with the compiled one."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012, specification_with

from brenner_lint.schema.compiled import compile_schema, matches, undeclared_keys

Errors = Iterator[ValidationError]

# Python's own versions differ from the standard (`$`, `\d`, decimals) or are quadratic.
_DELEGATED = ("pattern", "format", "uniqueItems", "multipleOf")


@cache
def _single(keyword: str, argument: str) -> Any:
    return compile_schema({keyword: json.loads(argument)})


def _delegate(keyword: str) -> Callable[..., Errors]:
    def check(_: Any, argument: Any, instance: Any, __: Any) -> Errors:
        if not _single(keyword, json.dumps(argument)).is_valid(instance):
            yield ValidationError(keyword)

    return check


def _pattern_properties(validator: Any, patterns: Any, instance: Any, _: Any) -> Errors:
    for key, value in instance.items() if isinstance(instance, dict) else ():
        for pattern, subschema in patterns.items():
            if matches(pattern, key):
                yield from validator.descend(value, subschema, path=key, schema_path=pattern)


def _additional_properties(validator: Any, subschema: Any, instance: Any, schema: Any) -> Errors:
    keys = undeclared_keys(schema, instance) if isinstance(instance, dict) else []
    if subschema is not False:
        for key in keys:
            yield from validator.descend(instance[key], subschema, path=key)
    elif keys:
        yield ValidationError("additionalProperties")


def _without_dialect(contents: Any) -> Any:
    """jsonschema goes back to its stock validator wherever it meets `$schema`."""
    if isinstance(contents, list):
        return [_without_dialect(inner) for inner in contents]
    if not isinstance(contents, dict):
        return contents
    return {
        key: value if key in ("const", "enum") else _without_dialect(value)
        for key, value in contents.items()
        if key != "$schema" or not isinstance(value, str)
    }


class Explainer:
    def __init__(self, contents: Any, uri: str | None, others: Mapping[str, Any]) -> None:
        stock: Any = validators.validator_for(contents, default=Draft202012Validator)
        keywords = {keyword: _delegate(keyword) for keyword in _DELEGATED}
        keywords["patternProperties"] = _pattern_properties
        keywords["additionalProperties"] = _additional_properties
        dialect = specification_with(stock.ID_OF(stock.META_SCHEMA), default=DRAFT202012)
        registry: Registry[Any] = Registry().with_resources(
            (address, dialect.create_resource(_without_dialect(other)))
            for address, other in others.items()
        )
        extend: Any = validators.extend
        root = {"$ref": uri} if uri else _without_dialect(contents)
        self._validator = extend(stock, keywords)(root, registry=registry)
        # To work out what is unevaluated, jsonschema would give these patterns to Python's `re`.
        text = json.dumps([contents, others])
        self._is_safe = '"unevaluatedProperties"' not in text or '"patternProperties"' not in text

    def errors(self, value: Any) -> Errors:
        """None at all where it cannot follow the schema."""
        try:
            if self._is_safe:
                yield from self._validator.iter_errors(value)
        except (Unresolvable, RecursionError):
            return

"""The jsonschema validator, made to agree with the compiled one."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, cast

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.protocols import Validator
from referencing import Registry
from referencing.jsonschema import DRAFT202012, specification_with

from brenner_lint.schema.validation import Schema

# Python's own versions differ from the standard (`$`, `\d`, decimals) or are quadratic.
_DELEGATED = ("pattern", "format", "uniqueItems", "multipleOf")


@cache
def _single(keyword: str, argument: str) -> Schema:
    return Schema({keyword: json.loads(argument)})


def _delegate(keyword: str) -> Callable[..., Iterator[ValidationError]]:
    def check(_: Validator, argument: Any, instance: Any, __: Any) -> Iterator[ValidationError]:
        if not _single(keyword, json.dumps(argument)).compiled.is_valid(instance):
            yield ValidationError(keyword)

    return check


def _undeclared(contents: Any) -> Any:
    """jsonschema goes back to its stock validator wherever it meets `$schema`."""
    if not isinstance(contents, dict):
        return contents
    return {key: value for key, value in contents.items() if key != "$schema"}


def explaining_validator(schema: Schema) -> Validator:
    stock: Any = validators.validator_for(schema.contents, default=Draft202012Validator)
    extend: Any = validators.extend
    extended = extend(stock, {keyword: _delegate(keyword) for keyword in _DELEGATED})
    dialect = specification_with(stock.ID_OF(stock.META_SCHEMA), default=DRAFT202012)
    registry: Registry[Any] = Registry().with_resources(
        (uri, dialect.create_resource(_undeclared(contents)))
        for uri, contents in schema.others.items()
    )
    root = {"$ref": schema.uri} if schema.uri else _undeclared(schema.contents)
    return cast(Validator, extended(root, registry=registry))

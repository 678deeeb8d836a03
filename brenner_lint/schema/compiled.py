"""The compiled validator, which says whether a value is valid."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from jsonschema_rs import Validator


def _refuse(uri: str) -> NoReturn:
    raise LookupError(f"{uri} is not a local schema")


def _is_timestamp(text: str) -> bool:
    from brenner_lint.syntax.timestamps import TIMESTAMP

    return matches(TIMESTAMP, text)


def compile_schema(
    contents: Any, uri: str | None = None, others: Mapping[str, Any] = {}
) -> "Validator":
    import jsonschema_rs

    return jsonschema_rs.validator_for(
        contents,
        formats={"date-time": _is_timestamp},
        validate_formats=True,
        base_uri=uri,
        retriever=lambda uri: others[uri] if uri in others else _refuse(uri),
    )


@cache
def _pattern(pattern: str) -> "Validator":
    return compile_schema({"pattern": pattern})


def matches(pattern: str, text: str) -> bool:
    """As JSON Schema reads a pattern. Python's `re` reads it differently, and can take forever."""
    return _pattern(pattern).is_valid(text)


def undeclared_keys(schema: Mapping[str, Any], value: Mapping[str, Any]) -> list[str]:
    """The keys of an object that `additionalProperties` is about."""
    known, patterns = schema.get("properties", ()), schema.get("patternProperties", ())
    strangers = (key for key in value if key not in known)
    return [key for key in strangers if not any(matches(pattern, key) for pattern in patterns)]

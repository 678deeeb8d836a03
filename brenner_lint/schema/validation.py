"""Two validators: a compiled one says whether a value is valid, and jsonschema says why not."""

import json
from collections.abc import Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from brenner_lint import resources
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Span

if TYPE_CHECKING:
    import jsonschema_rs
    from jsonschema.protocols import Validator


class Violation(NamedTuple):
    node: Node  # the bad value, the unknown key's value, or the owner of a missing field
    span: Span
    keyword: str
    rule: str | None  # the `x-rule` of the subschema that it breaks
    demand: str  # what the schema asks for
    found: str = ""  # what is there instead, which may show the value

    @property
    def message(self) -> str:
        return self.demand + self.found

    @property
    def is_unknown_key(self) -> bool:
        return self.keyword == "additionalProperties"

    @property
    def rejects_value(self) -> bool:
        return self.keyword != "required" and not self.is_unknown_key


def _refuse(uri: str) -> NoReturn:
    raise LookupError(f"{uri} is not a local schema")


@cache
def _timestamps() -> "jsonschema_rs.Validator":
    from brenner_lint.syntax.timestamps import TIMESTAMP

    return Schema({"pattern": TIMESTAMP}).compiled


def _is_timestamp(text: str) -> bool:
    return _timestamps().is_valid(text)


class Schema:
    """A schema, with every schema that it refers to under its URI in `others`."""

    def __init__(
        self, contents: Any, uri: str | None = None, others: Mapping[str, Any] | None = None
    ) -> None:
        self.contents = contents
        self.uri = uri
        self.others = others or {}

    @cached_property
    def compiled(self) -> "jsonschema_rs.Validator":
        import jsonschema_rs

        return jsonschema_rs.validator_for(
            self.contents,
            formats={"date-time": _is_timestamp},
            validate_formats=True,
            base_uri=self.uri,
            retriever=lambda uri: self.others[uri] if uri in self.others else _refuse(uri),
        )

    @cached_property
    def explaining(self) -> "Validator":
        from brenner_lint.schema.explaining import explaining_validator

        return explaining_validator(self)

    def violations(self, node: Node) -> list[Violation]:
        if self.compiled.is_valid(node.value):
            return []
        from brenner_lint.schema.messages import violations

        return violations(self.explaining.iter_errors(node.value), node)


@cache
def built_in(name: str) -> Schema:
    """A schema from `jsonschema/`, such as "case" or "tables/atb_qc"."""
    return Schema(json.loads(resources.read("jsonschema", f"{name}.json")))

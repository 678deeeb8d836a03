"""One way in which a value breaks a schema."""

from typing import NamedTuple

from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Span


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

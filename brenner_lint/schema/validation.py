"""Two validators: a compiled one says whether a value is valid, and jsonschema says why not."""

import json
from collections.abc import Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from brenner_lint import resources
from brenner_lint.schema.compiled import compile_schema
from brenner_lint.schema.violation import Violation
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node

if TYPE_CHECKING:
    import jsonschema_rs

    from brenner_lint.schema.explaining import Explainer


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
        return compile_schema(self.contents, self.uri, self.others)

    @cached_property
    def explainer(self) -> "Explainer":
        from brenner_lint.schema.explaining import Explainer

        return Explainer(self.contents, self.uri, self.others)

    def violations(self, node: Node) -> list[Violation]:
        """Never empty for an invalid value. Raises `Unreadable` if there are too many."""
        if self.compiled.is_valid(node.value):
            return []
        from brenner_lint.schema import messages

        explained = messages.violations(self.explainer.errors(node.value), node)
        return explained or messages.unexplained(self.compiled.iter_errors(node.value), node)

    def violations_in(self, file: File, root: Node) -> list[Violation]:
        """`violations`, of a whole file. The cache remembers one that is valid."""
        name = f"valid as {self.contents['title']}"
        is_valid = file.cached(name, lambda: self.compiled.is_valid(root.value), "jsonschema_rs")
        return [] if is_valid else self.violations(root)


@cache
def built_in(name: str) -> Schema:
    """A schema from `jsonschema/`, such as "case" or "tables/atb_qc"."""
    return Schema(json.loads(resources.read("jsonschema", f"{name}.json")))

"""The JSON Schema of one row, taken apart by column."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote, urldefrag

from brenner_lint.schema.compiled import matches
from brenner_lint.schema.validation import Schema
from brenner_lint.syntax.json import loads
from brenner_lint.syntax.node import unplaced
from brenner_lint.syntax.text import Unreadable

ANNOTATIONS = {
    *("$schema", "$id", "id", "$comment", "$defs", "definitions", "$anchor", "title"),
    *("description", "default", "examples", "deprecated", "readOnly", "writeOnly"),
    *("contentSchema", "contentEncoding"),
}
_BY_COLUMN = ("type", "properties", "patternProperties", "additionalProperties", "required")
_DEEPEST_REFERENCE = 16


def is_annotation(keyword: str) -> bool:
    return keyword in ANNOTATIONS or keyword.startswith("x-")


class JsonText(NamedTuple):
    """A string that must hold JSON, as `contentMediaType` and `contentSchema` say."""

    schema: Schema

    @property
    def demand(self) -> str:
        kind = self.schema.contents.get("type")
        return f"hold a JSON {kind}" if isinstance(kind, str) else "hold valid JSON"

    def accepts(self, text: str | None) -> bool:
        try:
            return text is None or self.schema.compiled.is_valid(loads(text))
        except Unreadable:
            return False


class Part(NamedTuple):
    """Keywords that all hold, from one schema object."""

    keywords: Mapping[str, Any]
    whole: Schema

    def alone(self, keywords: Mapping[str, Any]) -> Schema:
        """Some keywords as a schema of their own."""
        builder = {key: value for key, value in self.whole.contents.items() if key == "$schema"}
        return Schema({**keywords, **builder}, None, self.whole.others)

    @property
    def json_text(self) -> JsonText | None:
        if self.keywords.get("contentMediaType") != "application/json":
            return None
        inner = self.keywords.get("contentSchema", {})
        return JsonText(self.alone(inner if isinstance(inner, dict) else {"allOf": [inner]}))

    def _target(self, reference: str) -> Any:
        uri, pointer = urldefrag(reference)
        target = self.whole.others.get(uri) if pointer[:1] in ("", "/") else None
        node = unplaced(target).at_pointer(unquote(pointer))
        return None if node.missing else node.value

    def parts(self, schema: Any, depth: int = 0) -> Iterator["Part"]:
        """A subschema, with its `allOf` and `$ref` laid out flat."""
        if not isinstance(schema, dict):
            yield self._replace(keywords={} if schema else {"not": {}})
            return
        own = dict(schema)
        if depth < _DEEPEST_REFERENCE and not any(key.startswith("unevaluated") for key in own):
            inner = list(own.pop("allOf", ()))
            if (target := self._target(own.get("$ref", ""))) is not None:
                inner.append(target)
                del own["$ref"]
            for subschema in inner:
                yield from self.parts(subschema, depth + 1)
        yield self._replace(keywords=own)


class Reference(NamedTuple):
    table: str
    column: str
    unless: Mapping[str, Any]


class Column(NamedTuple):
    name: str
    parts: Sequence[Part]

    def first(self, keyword: str) -> Any:
        return next(
            (part.keywords[keyword] for part in self.parts if keyword in part.keywords), None
        )

    @property
    def is_nullable(self) -> bool:
        return all("null" in part.keywords.get("type", "null") for part in self.parts)

    @property
    def reference(self) -> Reference | None:
        given = self.first("x-references")
        return given and Reference(given["table"], given["column"], given.get("unless", {}))


class RowSchema:
    def __init__(self, schemas: Sequence[Schema]) -> None:
        self.schemas = schemas
        self.parts = [
            part for schema in schemas for part in Part({}, schema).parts(schema.contents)
        ]
        self.required = self._names("required")
        self.named = self._names("properties")

    def _names(self, keyword: str) -> list[str]:
        return list(
            dict.fromkeys(name for part in self.parts for name in part.keywords.get(keyword, ()))
        )

    @staticmethod
    def _declared(part: Part, name: str) -> list[Any]:
        patterns = part.keywords.get("patternProperties", {})
        named = [
            schema for key, schema in part.keywords.get("properties", {}).items() if key == name
        ]
        return named + [schema for pattern, schema in patterns.items() if matches(pattern, name)]

    def column(self, name: str) -> Column:
        parts: list[Part] = []
        for part in self.parts:
            others = part.keywords.get("additionalProperties") or True
            for schema in self._declared(part, name) or [others]:
                parts += part.parts(schema)
        return Column(name, parts)

    def is_unknown(self, name: str) -> bool:
        closed = (part for part in self.parts if part.keywords.get("additionalProperties") is False)
        return any(not self._declared(part, name) for part in closed)

    @property
    def key(self) -> list[str]:
        key = Column("", self.parts).first("x-key") or []
        return [key] if isinstance(key, str) else key

    @property
    def across_columns(self) -> list[Schema]:
        """What is said of whole rows, such as `if` and `dependentRequired`."""
        rest = []
        for part in self.parts:
            keywords = {
                key: value
                for key, value in part.keywords.items()
                if not is_annotation(key) and key not in _BY_COLUMN
            }
            if "unevaluatedProperties" in keywords:
                keywords = dict(part.keywords)  # its meaning depends on all the others
            rest += [part.alone(keywords)] if keywords else []
        return rest

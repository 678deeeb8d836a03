"""Loads a user's schema with the local files that it refers to. Nothing is ever fetched."""

from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import quote, unquote, urldefrag, urljoin

from brenner_lint import paths
from brenner_lint.errors import ConfigError
from brenner_lint.phrases import quoted, shortened
from brenner_lint.schema.validation import Schema, built_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Unreadable, where

# Schemas refer to one another by URI. This made-up place is deep enough for any `../`.
_ROOT = "file:///" + "_/" * 32
_DATA_KEYWORDS = ("const", "default", "enum", "examples")
_NAMED_SUBSCHEMAS = ("properties", "patternProperties", "$defs", "definitions")


def _subschemas(node: Node, base: str) -> Iterator[tuple[Node, str]]:
    """Each with the URI that its references start from."""
    if isinstance(node.value, dict):
        yield node, (base := urldefrag(urljoin(base, node["$id"].text or "")).url)
    for inner in node.members() or node.items():
        if inner.step in _NAMED_SUBSCHEMAS:
            for named in inner.members():
                yield from _subschemas(named, base)
        elif inner.step not in _DATA_KEYWORDS:
            yield from _subschemas(inner, base)


def _read(file: File) -> Node:
    import jsonschema_rs

    try:
        roots = file.values
    except Unreadable as error:
        raise ConfigError(str(error)) from None
    if len(roots) == 1 and roots[0].boolean is not None:
        return roots[0].holding({} if roots[0].boolean else {"not": {}})
    if len(roots) != 1 or not isinstance(roots[0].value, dict):
        raise ConfigError(f"{file.path}:1:1: a schema must be one object")
    root = roots[0]
    if not root["$schema"].missing and "//json-schema.org/" not in (root["$schema"].text or ""):
        raise ConfigError(f"{where(root['$schema'].span)}: $schema must name a standard draft")
    try:
        jsonschema_rs.meta.validate(root.value)
    except jsonschema_rs.ValidationError as error:
        place = where(root.at(error.instance_path).head)
        raise ConfigError(f"{place}: invalid schema: {shortened(error.message, 200)}") from None
    except (jsonschema_rs.ReferencingError, ValueError):
        raise ConfigError(f"{where(root['$schema'].span)}: unknown JSON Schema draft") from None
    return root


class _Loader:
    """Makes every `$ref` absolute as it goes, so that any part of a schema can stand alone."""

    def __init__(self, open_file: Callable[[str], File | None]) -> None:
        self._open = open_file
        self._aliases: dict[str, str] = {}  # a file's own `$id`, with the URI that we gave it
        self.files: list[File] = []
        self.roots: dict[str, Node] = {}  # by URI

    def add(self, file: File) -> str:
        uri = urljoin(_ROOT, quote(file.path))
        if uri in self.roots:
            return uri
        self.files.append(file)
        root = self.roots[uri] = _read(file)
        subschemas = list(_subschemas(root, uri))
        self._aliases.setdefault(subschemas[0][1], uri)
        root.value.pop("$id", None)
        for node, base in subschemas:
            if node["$id"].text and not node["$id"].value.startswith("#"):
                node.value["$id"] = base
                self.roots.setdefault(base, node)
        for node, base in subschemas:
            _check_keywords(node)
            if node["$ref"].text is not None:
                node.value["$ref"] = self._follow(node["$ref"], file.path, base)
            # jsonschema would not say which property a plain `false` refused.
            for refused in (
                member for member in node["properties"].members() if member.value is False
            ):
                node.value["properties"][refused.step] = {"not": {}}
        return uri

    def _follow(self, reference: Node, path: str, base: str) -> str:
        written, fragment = urldefrag(reference.value)
        uri = urljoin(base, written) if written else base
        uri = self._aliases.get(uri, uri)
        complaint = f"{where(reference.span)}: $ref {quoted(reference.value, 120)}"
        if uri not in self.roots:
            if ":" in written or written.startswith("//"):
                raise ConfigError(f"{complaint} is remote; save a copy and refer to it by its path")
            target = paths.join(paths.parent(path), unquote(written))
            file = None if paths.escapes(target) and not paths.escapes(path) else self._open(target)
            if file is None:
                raise ConfigError(f"{complaint} names no file in the repository")
            uri = self.add(file)
        if fragment.startswith("/") and self.roots[uri].at_pointer(unquote(fragment)).missing:
            raise ConfigError(f"{complaint} points at nothing")
        return f"{uri}#{fragment}" if fragment else uri


def _check_keywords(schema: Node) -> None:
    pattern = schema["pattern"]
    if pattern.text is not None and _fault(Schema({"pattern": pattern.text})):
        raise ConfigError(f"{where(pattern.span)}: invalid schema: not a regular expression")
    for violation in built_in("table-keywords").violations(schema):
        raise ConfigError(f"{where(violation.span)}: invalid schema: {violation.message}")


def _fault(schema: Schema) -> str | None:
    import jsonschema_rs

    try:
        schema.compiled  # noqa: B018
    except (jsonschema_rs.ValidationError, jsonschema_rs.ReferencingError, ValueError) as error:
        return str(error).partition("\n")[0]
    return None


def load_schema(file: File, open_file: Callable[[str], File | None]) -> tuple[Schema, list[File]]:
    """The schema and the files that it is made of. Raises `ConfigError` with the fault's place."""
    loader = _Loader(open_file)
    try:
        uri = loader.add(file)
    except ValueError as error:
        raise ConfigError(f"{file.path}: invalid schema: a URI is malformed ({error})") from None
    others: dict[str, Any] = {address: root.value for address, root in loader.roots.items()}
    schema = Schema(others[uri], uri, others)
    if fault := _fault(schema):
        raise ConfigError(f"{file.path}: invalid schema: {shortened(fault, 200)}")
    return schema, loader.files

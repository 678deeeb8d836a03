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


def _subschemas(node: Node) -> Iterator[Node]:
    if isinstance(node.value, dict):
        yield node
    for inner in node.members() or node.items():
        if inner.step in _NAMED_SUBSCHEMAS:
            for named in inner.members():
                yield from _subschemas(named)
        elif inner.step not in _DATA_KEYWORDS:
            yield from _subschemas(inner)


def _read(file: File) -> Node:
    import jsonschema_rs

    try:
        roots = file.values
    except Unreadable as error:
        raise ConfigError(str(error)) from None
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
    def __init__(self, open_file: Callable[[str], File | None]) -> None:
        self._open = open_file
        self.files: dict[str, File] = {}
        self.roots: dict[str, Node] = {}  # by URI

    def add(self, file: File, uri: str) -> None:
        self.files[file.path] = file
        root = self.roots[uri] = _read(file)
        base = urljoin(uri, root["$id"].text or "")
        self.roots.setdefault(urldefrag(base).url, root)
        subschemas = list(_subschemas(root))
        for node in subschemas[1:]:
            if node["$id"].text:
                self.roots.setdefault(urldefrag(urljoin(base, node["$id"].value)).url, node)
        for node in subschemas:
            _check_pattern(node["pattern"])
            for violation in built_in("table-keywords").violations(node):
                raise ConfigError(f"{where(violation.span)}: invalid schema: {violation.message}")
            if node["$ref"].text is not None:
                self._follow(node["$ref"], file.path, base)

    def _follow(self, reference: Node, path: str, base: str) -> None:
        written, fragment = urldefrag(reference.value)
        uri = urldefrag(urljoin(base, written)).url
        complaint = f"{where(reference.span)}: $ref {quoted(reference.value, 120)}"
        if uri not in self.roots:
            if ":" in written or written.startswith("//"):
                raise ConfigError(f"{complaint} is remote; save a copy and refer to it by its path")
            target = paths.join(paths.parent(path), unquote(written))
            file = None if paths.escapes(target) and not paths.escapes(path) else self._open(target)
            if file is None:
                raise ConfigError(f"{complaint} names no file in the repository")
            self.add(file, uri)
        if fragment.startswith("/") and not _points(self.roots[uri], fragment):
            raise ConfigError(f"{complaint} points at nothing")


def _points(root: Node, pointer: str) -> bool:
    node = root
    for step in unquote(pointer).split("/")[1:]:
        is_index = step.isdecimal() and isinstance(node.value, list)
        node = node[int(step) if is_index else step.replace("~1", "/").replace("~0", "~")]
    return not node.missing


def _check_pattern(pattern: Node) -> None:
    if pattern.text is not None and _fault(Schema({"pattern": pattern.text})):
        raise ConfigError(
            f"{where(pattern.span)}: invalid schema: this is not a regular expression"
        )


def _fault(schema: Schema) -> str | None:
    import jsonschema_rs

    try:
        schema.compiled  # noqa: B018
    except (jsonschema_rs.ValidationError, jsonschema_rs.ReferencingError, ValueError) as error:
        return str(error).partition("\n")[0]
    return None


def load_schema(file: File, open_file: Callable[[str], File | None]) -> tuple[Schema, list[File]]:
    """The schema and the files that it is made of. Raises `ConfigError` with the fault's place."""
    loader, uri = _Loader(open_file), urljoin(_ROOT, quote(file.path))
    try:
        loader.add(file, uri)
    except ValueError as error:
        raise ConfigError(f"{file.path}: invalid schema: a URI is malformed ({error})") from None
    others: dict[str, Any] = {address: root.value for address, root in loader.roots.items()}
    schema = Schema(others[uri], uri, others)
    if fault := _fault(schema):
        raise ConfigError(f"{file.path}: invalid schema: {shortened(fault, 200)}")
    return schema, list(loader.files.values())

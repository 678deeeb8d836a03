"""Concepts extracted from passages, in any of the shapes that they are stored in."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from brenner_lint.formats.document import Document, validated
from brenner_lint.schema.violation import Violation
from brenner_lint.settings import Config
from brenner_lint.syntax import json_edits
from brenner_lint.syntax.csv import find_header, read_csv
from brenner_lint.syntax.file import File
from brenner_lint.syntax.json import loads
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.parquet import Parquet, place_of
from brenner_lint.syntax.text import Cause, Edit, Place, Span, Unreadable

_NAMES = {"canonical", "concept_name"}
_EVIDENCE = {"surface", "surface_form", "evidence", "evidence_snippet"}
_NULLS = ("NA", "NULL", "null", "\\N")  # as R and databases write them
# Fields whose value may arrive as text.
_TEXT_ANYWHERE = ("aliases", "evidence")
_TEXT_IN_CSV = (*_TEXT_ANYWHERE, "confidence", "support_type")
_PASSAGE = {"text", "passage_text", "passage_id"}
_COLUMNS = _NAMES | _EVIDENCE | _PASSAGE | {"concepts", "id", "type", "concept_type", "aliases"}
_COLUMNS |= {"support", "support_type", "confidence", "extractor_version"}


def _has_concepts(fields: set[str]) -> bool:
    return bool(fields & _NAMES and fields & (_EVIDENCE | _PASSAGE))


def _first(*nodes: Node) -> Node:
    """The first that is given, or else the first that is there at all."""
    return min(nodes, key=lambda node: (not node.given or node.value == "", node.missing))


def _key(node: Node) -> str | None:
    return node.text if node.number is None else str(node.number)


def _rows(file: File, wanted: Callable[[set[str]], bool]) -> list[Node]:
    if file.suffix == ".parquet":
        table = Parquet(file)
        return table.rows([name for name in table.names if name in _COLUMNS])
    if file.suffix not in (".csv", ".tsv"):
        roots = file.values
        return [row for root in roots for row in (_listed(root) or [root]) if row.value != []]
    if header := find_header(file.text.value, wanted):
        return read_csv(file.text, *header)
    raise Unreadable(Cause.SYNTAX, file.text.span(0, 0), "the header row was not found")


def _listed(root: Node) -> list[Node]:
    return root.items() or root["passages"].items()


def _from_cell(name: str, cell: str, row: Node) -> Any:
    """Numbers, lists and objects arrive from CSV, and some databases, as text."""
    if name != "evidence" and cell in _NULLS:
        return None
    if name == "confidence" and re.fullmatch(r"[-+]?\d{0,20}[.,]?\d{1,20}(?:[eE]-?\d{1,2})?", cell):
        return float(cell.replace(",", "."))
    if name == "aliases" and re.fullmatch(r"(?s)\{.*\}", cell):  # a PostgreSQL array
        items = re.findall(r'"((?:[^"\\]|\\.)*)"|([^,]+)', cell[1:-1])
        return [re.sub(r"\\(.)", r"\1", quoted) or bare for quoted, bare in items]
    if (name == "aliases" and cell[:1] == "[") or (name == "evidence" and cell[:2] == '{"'):
        try:
            return loads(cell)
        except Unreadable as error:
            place = place_of(row[name]) if not row.source.value else row[name].span
            raise Unreadable(error.cause, place, f"in {name}: {error.message}") from None
    return cell


class Concept(NamedTuple):
    node: Node
    name: Node
    surface: Node
    snippets: list[Node]
    support: str | None  # None where it is invalid
    passage: str | None
    passage_id: Node
    is_located: bool  # its evidence is a list of quotes, and only those are checked

    @property
    def passage_key(self) -> str | None:
        return _key(self.passage_id)


def _concept(node: Node, owner: Node) -> Concept:
    evidence = _first(node["evidence"], node["evidence_snippet"])
    surface = _first(node["surface"], node["surface_form"], evidence["surface"])
    support = _first(node["support"], node["support_type"], evidence["support"])
    snippets = [evidence]
    if is_located := isinstance(evidence["support"].value, list):
        snippets = [item["quote"] for item in evidence["support"].items()]
    elif isinstance(evidence.value, dict):
        snippets = [_first(evidence["context"], evidence["snippet"])]
    passage = _first(node["passage_text"], node["text"], owner["passage_text"], owner["text"])
    return Concept(
        node,
        _first(node["canonical"], node["concept_name"]),
        surface,
        snippets,
        None if support.invalid else support.text or "literal",
        passage.text or None,
        _first(node["passage_id"], owner["passage_id"]),
        is_located,
    )


class Concepts(Document):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self._is_tabular = file.suffix in (".csv", ".tsv")
        self.violations: list[Violation] = []
        self.concepts: list[Concept] = []
        for raw, owner in self._entries():
            violations, node = validated("concept", raw)
            self.violations += violations
            if isinstance(node.value, dict):
                self.concepts.append(_concept(node, owner))

    def _entries(self) -> Iterator[tuple[Node, Node]]:
        """Each concept, with the passage that it is listed under or else itself."""
        for row in _rows(self.file, lambda fields: bool(fields & _NAMES)):
            if not row["concepts"].missing:
                yield from ((concept, row) for concept in row["concepts"].items())
                continue
            keys = set(row.value) if isinstance(row.value, dict) else set()
            if keys & {"text", "passage_text"} and not keys & (_NAMES | _EVIDENCE):
                continue  # a passage from which nothing was extracted
            texts = _TEXT_IN_CSV if self._is_tabular else _TEXT_ANYWHERE
            if cells := {name: cell for name in texts if (cell := row[name].text)}:
                row = row.holding(
                    row.value | {name: _from_cell(name, cell, row) for name, cell in cells.items()}
                )
            yield row, row

    @staticmethod
    def recognises(file: File) -> bool:
        if file.suffix == ".csv":
            return find_header(file.preview, _has_concepts) is not None
        if file.suffix == ".parquet":
            try:
                return _has_concepts(set(re.findall(r"\w+", str(Parquet(file).schema))))
            except Unreadable:
                return False
        return _has_concepts(set(re.findall(r'"(\w{4,16})"\s*:', file.preview)))

    def place(self, node: Node) -> Span | Place:
        return place_of(node) if self.file.suffix == ".parquet" else node.head

    @property
    def start(self) -> Span | Place:
        """The place for what is said of the whole file."""
        if self.file.suffix == ".parquet":
            return Place(self.path)
        return self.file.text.line_at(0)._replace(subject="")

    def setting_aliases(self, concept: Concept, aliases: list[str]) -> Edit | None:
        """An edit that stores the aliases the way that this file does, where one can be made."""
        node = concept.node["aliases"]
        if self.file.suffix == ".parquet" or (self._is_tabular and node.missing):
            return None
        written, as_text = node.span.value, json.dumps(aliases, ensure_ascii=False)
        if written.lstrip('"').startswith("{") and not node.missing:
            as_text = "{" + as_text[1:-1].replace('", "', '","') + "}"
        if self._is_tabular:
            return Edit(node.span.start, node.span.end, '"' + as_text.replace('"', '""') + '"')
        if written.startswith('"') and not node.missing:
            return json_edits.replace(node, as_text)
        return json_edits.put(concept.node, "aliases", aliases)


class Passages(Document):
    """A `passages.*` file beside the concepts."""

    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self._rows = _rows(file, lambda fields: bool(fields & {"passage_id", "id"}))

    @cached_property
    def by_id(self) -> dict[str, str | None]:
        return {
            key: _first(row["passage_text"], row["text"]).text
            for row in self._rows
            if (key := _key(_first(row["passage_id"], row["id"])))
        }

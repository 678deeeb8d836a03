"""Every format, with the paths that it may have. Its module is imported on first need."""

import importlib
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from brenner_lint.formats import layout
from brenner_lint.formats.document import Document
from brenner_lint.settings import Config


class Format(NamedTuple):
    name: str  # in the `files` setting and `--only`
    noun: str
    document: str  # its class in this package
    families: tuple[str, ...]
    has_usual_name: Callable[[str], bool] = lambda _: False

    @property
    def kind(self) -> type[Document]:
        return _document_class(self.document)


@cache
def _document_class(dotted: str) -> type[Document]:
    module, _, name = dotted.rpartition(".")
    kind: type[Document] = getattr(importlib.import_module(f"brenner_lint.formats.{module}"), name)
    return kind


PACK = Format(
    "pack", "evidence pack", "threads.pack.Pack", ("pack", "quote", "source"), layout.is_pack
)
ARTIFACT = Format(
    "artifact",
    "artifact",
    "threads.artifact.Artifact",
    ("artifact", "cite", "quote", "source", "number"),
    layout.may_be_artifact,
)
FINDING = Format(
    "finding",
    "findings file",
    "findings.file.Findings",
    ("finding", "artifact", "cite", "quote", "source", "number"),
    layout.may_hold_findings,
)
DOCUMENT = Format(
    "document",
    "document",
    "manuscripts.manuscript.Manuscript",
    ("artifact", "bib", "cite", "quote", "source", "number"),
    layout.may_be_document,
)
LIBRARY = Format("library", "library", "manuscripts.library.Library", ("library",))
BIB = Format("bib", "bibliography", "manuscripts.bibliography.Bibliography", ("bib", "source"))
TABLE = Format("table", "table", "molecules.table.Table", ("table",), layout.is_table)
QUOTES = Format(
    "quotes", "knowledge base file", "knowledge_base.KnowledgeBase", ("quote", "source")
)
CUSTOM = Format("custom", "schema-checked file", "custom.Custom", ("custom",))
BULK = Format("pack", "paper or dataset", "whole_file.Bulk", ("pack",))
FORMATS = (
    PACK,
    ARTIFACT,
    Format("delta", "delta file", "threads.deltas.Deltas", ("delta",), layout.may_hold_deltas),
    FINDING,
    DOCUMENT,
    LIBRARY,
    BIB,
    Format("concept", "concept file", "concepts.Concepts", ("concept",), layout.may_hold_concepts),
    Format("case", "case file", "molecules.case.Case", ("case",), layout.json_in("cases")),
    Format(
        "report", "report", "molecules.report.RecordReport", ("report",), layout.json_in("reports")
    ),
    Format(
        "manifest", "run manifest", "molecules.report.Manifest", ("manifest",), layout.is_manifest
    ),
    TABLE,
    QUOTES,
    CUSTOM,
    Format("lock", "lock", "lock.LockFile", (), layout.is_lock),
)


def configured(path: str, config: Config) -> list[Format]:
    """The formats that the settings give a file."""
    names = {name for name, patterns in config.files.items() if path in patterns}
    if not layout.may_be_document(path):  # a listed folder holds pictures and data too
        names.discard(DOCUMENT.name)
    if path in config.libraries:
        names.add(LIBRARY.name)
    if any(path in entry.files for entry in config.quotes):
        names.add(QUOTES.name)
    if config.schemas_for(path):
        is_table = path.endswith(".parquet") or layout.is_table(path)
        names.add(TABLE.name if is_table else CUSTOM.name)
    return [format for format in FORMATS if format.name in names] if names else []


def candidates(path: str, config: Config) -> list[Format]:
    """The formats that a file may be in, going by its path alone."""
    if layout.table_folder(path):
        return []
    usual = []
    if path.lower().endswith(layout.CLAIMED_ENDINGS):
        usual = [format for format in FORMATS if format.has_usual_name(path)]
    return usual + [format for format in configured(path, config) if format not in usual]

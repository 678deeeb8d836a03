"""Every format: its suffixes, its reader and its rules. Its modules are imported on first need."""

import importlib
from collections.abc import Callable, Container
from functools import cache, lru_cache
from types import ModuleType
from typing import NamedTuple

from brenner_lint import limits, paths
from brenner_lint.formats import layout
from brenner_lint.formats.document import Document
from brenner_lint.settings import Config

DOCUMENT, LIBRARY = "document", "library"  # each is the name of several formats


class Format(NamedTuple):
    name: str  # in the `files` setting and `--only`
    noun: str
    document: str  # its class in this package
    families: tuple[str, ...]
    suffixes: tuple[str, ...] = ()  # in lower case
    # Whether a path with such a suffix may be in this format, though no setting says so.
    has_usual_name: Callable[[str], bool] | None = None
    reader: str = ""  # the module that reads it, where the class serves several formats
    toolchains: tuple[str, ...] = ()  # the tools that may give it a library, the likeliest first
    limit: int = limits.DATA_BYTES
    has_own_setting: bool = False  # and so is no key of the `files` setting
    is_text: bool = True  # or else it is read only where it is asked for by name
    may_be_misread: bool = False  # so nothing that rests on our reading of it is an error

    @property
    def kind(self) -> type[Document]:
        module, _, name = self.document.rpartition(".")
        kind: type[Document] = getattr(_module(f"formats.{module}"), name)
        return kind

    @property
    def reading(self) -> ModuleType:
        return _module(self.reader)


@cache
def _module(name: str) -> ModuleType:
    return importlib.import_module(f"brenner_lint.{name}")


def _manuscript(
    reader: str, suffixes: str, toolchains: str, limit: int = limits.MARKDOWN_BYTES
) -> Format:
    """Its reader has `read`, and for a text file `suppressions`.

    It may have `front_matter`, `parts`, `part_of` and `works`.
    """
    return Format(
        DOCUMENT,
        "document",
        "manuscripts.manuscript.Manuscript",
        ("artifact", "bib", *_OF_PROSE),
        tuple(suffixes.split()),
        lambda path: not layout.is_rendering(path),
        f"prose.{reader}",
        tuple(toolchains.split()),
        limit,
    )


def _packed_manuscript(reader: str, suffixes: str, limit: int) -> Format:
    return _manuscript(reader, suffixes, "", limit)._replace(has_usual_name=None, is_text=False)


def _library(reader: str, suffixes: str) -> Format:
    """Its reader has `read`."""
    library = Format(LIBRARY, "library", "manuscripts.library.Library", ("library",))
    return library._replace(
        suffixes=tuple(suffixes.split()), reader=f"sources.libraries.{reader}", has_own_setting=True
    )


def _own(
    name: str, noun: str, document: str, suffixes: str, usual: Callable[[str], bool]
) -> Format:
    """A format whose rules are the one family of its name."""
    return Format(name, noun, document, (name,), tuple(suffixes.split()), usual)


_OF_SOURCES = ("quote", "source")
_OF_PROSE = ("cite", *_OF_SOURCES, "number", "stat", "review")
_MARKDOWN_TOOLS = "quarto bookdown rmarkdown myst sphinx manubot"

PACK = _own("pack", "evidence pack", "threads.pack.Pack", ".json", layout.is_pack)
PACK = PACK._replace(families=("pack", *_OF_SOURCES))
ARTIFACT = _own("artifact", "artifact", "threads.artifact.Artifact", ".md", layout.may_be_artifact)
ARTIFACT = ARTIFACT._replace(families=("artifact", *_OF_PROSE))
FINDING = Format(
    "finding",
    "findings file",
    "findings.file.Findings",
    ("finding", "artifact", *_OF_PROSE),
    (".md", ".json"),
    layout.may_hold_findings,
)
BIB = Format("bib", "reference list", "manuscripts.bibliography.Bibliography", ("bib", "source"))
TABLE = _own("table", "table", "molecules.table.Table", ".parquet .jsonl", layout.is_table)
QUOTES = Format(
    "quotes",
    "knowledge base file",
    "knowledge_base.KnowledgeBase",
    _OF_SOURCES,
    has_own_setting=True,
)
CUSTOM = Format("custom", "schema-checked file", "custom.Custom", ("custom",), has_own_setting=True)
BULK = Format("pack", "paper or dataset", "whole_file.Bulk", ("pack",))

FORMATS = (
    PACK,
    ARTIFACT,
    _own(
        "delta", "delta file", "threads.deltas.Deltas", ".md .json .jsonl", layout.may_hold_deltas
    ),
    FINDING,
    _manuscript("markdown", ".md .markdown .qmd .rmd", _MARKDOWN_TOOLS),
    _manuscript("notebook", ".ipynb", _MARKDOWN_TOOLS, limits.NOTEBOOK_BYTES),
    _manuscript("latex", ".tex .rnw .ltx .tikz .pgf .pdf_tex", "latex"),
    _manuscript("typst", ".typ", "typst"),
    _manuscript("rst", ".rst", "sphinx"),
    _packed_manuscript("docx", ".docx .doc", limits.ARCHIVE_BYTES),
    _packed_manuscript("pdf", ".pdf", limits.SOURCE_PDF_BYTES)._replace(may_be_misread=True),
    _library("bibtex", ".bib .bibtex .biblatex"),
    _library("csl", ".json .yaml .yml"),
    _library("ris", ".ris"),
    BIB,
    _own(
        "concept",
        "concept file",
        "concepts.Concepts",
        ".json .jsonl .csv .parquet",
        layout.may_hold_concepts,
    ),
    _own("case", "case file", "molecules.case.Case", ".json", layout.lies_in("cases")),
    _own(
        "report",
        "molecule report",
        "molecules.report.RecordReport",
        ".json",
        layout.lies_in("reports"),
    ),
    _own("manifest", "run manifest", "molecules.report.Manifest", ".json", layout.is_manifest),
    TABLE,
    QUOTES,
    CUSTOM,
    Format(
        "lock", "lock", "lock.LockFile", (), layout.STORED, layout.is_lock, has_own_setting=True
    ),
)
NAMES = tuple(dict.fromkeys(format.name for format in FORMATS))
LISTABLE = tuple(dict.fromkeys(format.name for format in FORMATS if not format.has_own_setting))
_OF_TEXT = [format for format in FORMATS if format.is_text]
SUFFIXES = tuple(sorted({suffix for format in _OF_TEXT for suffix in format.suffixes}))
PACKED_SUFFIXES = tuple(end for format in FORMATS if not format.is_text for end in format.suffixes)


@cache
def suffixes_of(name: str) -> tuple[str, ...]:
    """Without those of Word files and PDFs."""
    return tuple(suffix for format in _OF_TEXT if format.name == name for suffix in format.suffixes)


@lru_cache(256)
def named(name: str, suffix: str) -> Format:
    """The format of this name that reads a suffix, or else the first of this name."""
    every = [format for format in FORMATS if format.name == name]
    return next((format for format in every if suffix in format.suffixes), every[0])


def may_be_document(path: str) -> bool:
    return paths.suffix(path) in suffixes_of(DOCUMENT) and not layout.is_rendering(path)


def limit_of(suffix: str) -> int:
    return named(DOCUMENT, suffix).limit if suffix in suffixes_of(DOCUMENT) else limits.DATA_BYTES


def _is_listed_document(path: str, patterns: Container[str]) -> bool:
    """A listed folder holds pictures and data too, and a PDF in it is most likely a figure."""
    if (suffix := paths.suffix(path)) not in PACKED_SUFFIXES:
        return may_be_document(path)
    return suffix == ".docx" or f"{path}.other" not in patterns


def configured(path: str, config: Config) -> list[Format]:
    """The formats that the settings give a file."""
    names = {name for name, patterns in config.files.items() if path in patterns}
    if DOCUMENT in names and not _is_listed_document(path, config.files[DOCUMENT]):
        names.discard(DOCUMENT)
    if path in config.libraries:
        names.add(LIBRARY)
    if any(path in entry.files for entry in config.quotes):
        names.add(QUOTES.name)
    if config.schemas_for(path):
        is_table = path.endswith(".parquet") or layout.is_table(path)
        names.add(TABLE.name if is_table else CUSTOM.name)
    return [named(name, paths.suffix(path)) for name in NAMES if name in names] if names else []


def what_was_meant(format: Format, path: str) -> str | None:
    """For a file that is listed under a key whose name misleads."""
    if format is BIB and paths.suffix(path) in suffixes_of(LIBRARY):
        return "`files: {bib: ...}` is for Markdown with a reference list; name it under `library`"
    if format.name == "report" and paths.suffix(path) in (*suffixes_of(DOCUMENT), *PACKED_SUFFIXES):
        return "`files: {report: ...}` is for a molecule's JSON report; list prose under `document`"
    return None


def candidates(path: str, config: Config) -> list[Format]:
    """The formats that a file may be in, going by its path alone."""
    if layout.table_folder(path):
        return []
    lowered = path.lower()
    usual = [
        format
        for format in (FORMATS if lowered.endswith(SUFFIXES) else ())
        if format.has_usual_name
        and lowered.endswith(format.suffixes)
        and format.has_usual_name(path)
    ]
    return usual + [format for format in configured(path, config) if format not in usual]

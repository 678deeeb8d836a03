"""Which formats a file is in. Other people's files with the same names must stay silent."""

import importlib
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from brenner_lint import paths
from brenner_lint.formats import layout
from brenner_lint.formats.document import Document
from brenner_lint.formats.loose import bulk_kind
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.snapshot import Snapshot
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File


class Format(NamedTuple):
    name: str
    document: str  # its class in `formats`, which is imported only when a file needs it
    families: tuple[str, ...]
    has_usual_name: Callable[[str], bool] = lambda _: False

    @property
    def kind(self) -> type[Document]:
        return _document_class(self.document)


@cache
def _document_class(dotted: str) -> type[Document]:
    module, _, name = dotted.partition(".")
    kind: type[Document] = getattr(importlib.import_module(f"brenner_lint.formats.{module}"), name)
    return kind


def _is_in(folder: str, path: str) -> bool:
    return paths.name(paths.parent(path)) == folder


def _is_thread_file(name: str, path: str) -> bool:
    return paths.name(path) == name and _is_in(layout.ARTIFACTS, paths.parent(path))


def _is_artifact(path: str) -> bool:
    is_flat = path.endswith(".md") and _is_in(layout.ARTIFACTS, path)
    return is_flat or _is_thread_file(layout.ARTIFACT, path)


def _is_delta(path: str) -> bool:
    if path.endswith(".md"):
        return layout.thread_holding(path) is not None and not layout.is_rendering(path)
    return path.endswith((".json", ".jsonl")) and _is_thread_file("deltas", paths.parent(path))


def _json_in(folder: str) -> Callable[[str], bool]:
    return lambda path: path.endswith(".json") and _is_in(folder, path)


PACK = Format("pack", "pack.Pack", ("pack", "quote"), lambda it: _is_thread_file(layout.PACK, it))
ARTIFACT = Format("artifact", "artifact.Artifact", ("artifact", "quote"), _is_artifact)
FINDING = Format("finding", "findings.Findings", ("finding", "quote"), layout.may_hold_findings)
BIB = Format("bib", "bibliography.Bibliography", ("bib",))
TABLE = Format("table", "table.Table", ("table",), lambda path: bool(layout.table_name(path)))
QUOTES = Format("quotes", "knowledge_base.KnowledgeBase", ("quote",))
CUSTOM = Format("custom", "custom.Custom", ("custom",))
BULK = Format("pack", "loose.Bulk", ("pack",))
FORMATS = (
    PACK,
    ARTIFACT,
    Format("delta", "deltas.Deltas", ("delta",), _is_delta),
    FINDING,
    BIB,
    Format("concept", "concepts.Concepts", ("concept",), layout.may_hold_concepts),
    Format("case", "case.Case", ("case",), _json_in("cases")),
    Format("report", "report.Report", ("report",), _json_in("reports")),
    Format("manifest", "report.Manifest", ("manifest",), layout.is_manifest),
    TABLE,
    QUOTES,
    CUSTOM,
)
_SUFFIXES = (".md", ".json", ".jsonl", ".csv", ".parquet")


def _configured(path: str, config: Config) -> list[Format]:
    named = {name for name, patterns in config.files.items() if path in patterns}
    if any(path in entry.files for entry in config.quotes):
        named.add(QUOTES.name)
    if config.schemas_for(path):
        is_table = path.endswith(".parquet") or layout.table_name(path)
        named.add(TABLE.name if is_table else CUSTOM.name)
    return [format for format in FORMATS if format.name in named] if named else []


def candidates(path: str, config: Config) -> list[Format]:
    """The formats that a file may be in, going by its path alone."""
    usual = [it for it in FORMATS if it.has_usual_name(path)] if path.endswith(_SUFFIXES) else []
    return usual + [format for format in _configured(path, config) if format not in usual]


def _is_flat_artifact(file: File, repo: Repo) -> bool:
    if repo.exists(layout.thread_of(file.path).pack):
        return True
    from brenner_lint.syntax.yaml import front_matter

    head = front_matter(file.preview)
    return head is not None and "\nsession_id:" in f"\n{head[1]}"


def _recognises(format: Format, file: File, repo: Repo) -> bool:
    if format is ARTIFACT:
        return _is_thread_file(layout.ARTIFACT, file.path) or _is_flat_artifact(file, repo)
    if format.kind.recognises(file):
        return True
    # Deleting a file's last finding must not take it out of sight of the history rules.
    return format is FINDING and any(map(format.kind.recognises, repo.earlier_files(file)))


def claims(file: File, repo: Repo) -> list[Format]:
    configured = _configured(file.path, repo.config)
    found = [
        format
        for format in candidates(file.path, repo.config)
        if format in configured or _recognises(format, file, repo)
    ]
    has_prose = file.suffix == ".md" and (ARTIFACT in found or FINDING in found)
    if has_prose and BIB not in found and BIB.kind.recognises(file):
        found.append(BIB)
    return found


def is_bulk(path: str, snapshot: Snapshot, config: Config) -> bool:
    """Whether this is a paper or dataset, in a thread or a sources folder, that git would take."""
    tree = snapshot.view.tree
    in_sources = any(paths.within(path, folder) for folder in config.sources)
    thread = layout.thread_holding(path)
    if not snapshot.view.in_git or not (
        in_sources or (thread and paths.within(path, thread.folder))
    ):
        return False
    file = snapshot.file(path)
    if file is None or bulk_kind(path, file.blob.size) is None:
        return False
    own = (thread.pack, thread.rendering, *thread.artifacts) if thread else ()
    return path not in own and (in_sources or any(map(tree.blob, own))) and bool(tree.files(path))

"""Where research files are: the files of a thread, and the names that other formats go by."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from brenner_lint import paths

ARTIFACTS = "artifacts"
LOCK, QUOTATION_LOCK, REVIEWS = STORED = ("sources.lock", "quotations.lock", "reviews.jsonl")
PACK = "evidence.json"
RENDERING = "evidence.md"
ARTIFACT = "artifact.md"
CONCEPT_SUFFIXES = (".json", ".jsonl", ".csv", ".parquet")
TABLES = (
    *("private_clean", "molecule_table", "rdkit_features", "atb_features", "atb_qc", "X_full"),
    *("uq_scores", "hypothesis_log", "evidence_table", "graph_nodes", "graph_edges"),
)


class Thread(NamedTuple):
    folder: str

    @property
    def id(self) -> str:
        return paths.name(self.folder)

    @property
    def pack(self) -> str:
        return paths.child(self.folder, PACK)

    @property
    def rendering(self) -> str:
        return paths.child(self.folder, RENDERING)

    @property
    def artifacts(self) -> tuple[str, str]:
        """Both places where its artifact may be: in the folder, or beside it."""
        return paths.child(self.folder, ARTIFACT), f"{self.folder}.md"


@lru_cache(256)
def thread_holding(path: str) -> Thread | None:
    """The thread that a path under `artifacts/` belongs to."""
    if f"{ARTIFACTS}/" not in path:
        return None
    parts = path.split("/")
    for index in range(len(parts) - 3, -1, -1):
        if parts[index] == ARTIFACTS and (parts[-2] != ARTIFACTS or index == len(parts) - 3):
            return Thread("/".join(parts[: index + 2]))
    if parts[-2] == ARTIFACTS and path.endswith(".md"):
        return Thread(path.removesuffix(".md"))
    return None


@lru_cache(256)
def thread_of(path: str) -> Thread:
    """Like `thread_holding`. A file that the configuration names goes with its own folder."""
    return thread_holding(path) or Thread(paths.parent(path).removesuffix("/deltas"))


def is_rendering(path: str) -> bool:
    return (
        path.endswith(RENDERING)
        and path == thread_of(path).rendering
        and bool(thread_holding(path))
    )


def _is_in(folder: str, path: str) -> bool:
    return paths.name(paths.parent(path)) == folder


def is_thread_file(name: str, path: str) -> bool:
    return paths.name(path) == name and _is_in(ARTIFACTS, paths.parent(path))


def is_pack(path: str) -> bool:
    return is_thread_file(PACK, path)


def may_be_artifact(path: str) -> bool:
    return _is_in(ARTIFACTS, path) or is_thread_file(ARTIFACT, path)


def is_thread_markdown(path: str) -> bool:
    return path.endswith(".md") and thread_holding(path) is not None and not is_rendering(path)


def may_hold_deltas(path: str) -> bool:
    if path.endswith(".md"):
        return is_thread_markdown(path)
    return is_thread_file("deltas", paths.parent(path))


def lies_in(folder: str) -> Callable[[str], bool]:
    return lambda path: _is_in(folder, path)


def may_hold_findings(path: str) -> bool:
    if path.endswith(".json"):
        return "findings" in paths.name(path).lower()
    return path.endswith(".md") and not is_rendering(path)


def passages_beside(path: str) -> list[str]:
    names = (f"passages{suffix}" for suffix in (*CONCEPT_SUFFIXES, ".tsv"))
    return [paths.child(paths.parent(path), name) for name in names]


def may_hold_concepts(path: str) -> bool:
    return "concepts" in paths.name(path).lower()


def is_manifest(path: str) -> bool:
    return f"/{path}".endswith("/data/run_manifest.json")


def is_table(path: str) -> bool:
    """Whether a path names one of the built-in tables."""
    has_suffix = path.endswith((".parquet", "/hypothesis_log.jsonl"))
    return has_suffix and _is_in("data", path) and paths.stem(path) in TABLES


def table_folder(path: str) -> str | None:
    """The table that a file is part of, where that is written as a folder, as Spark and Dask do."""
    folder, is_inside, _ = path.partition(".parquet/")
    return f"{folder}.parquet" if is_inside else None


def is_lock(path: str) -> bool:
    return paths.name(path) in STORED


def lock_paths(folder: str, name: str = LOCK) -> list[str]:
    """Where a stored file may be, for a configuration in a folder. The first that exists is it."""
    return list(dict.fromkeys([paths.child(folder, name), name]))

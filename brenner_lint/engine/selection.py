"""Which files a run checks. Dependants follow from paths, so a fresh clone needs no cache."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from brenner_lint import paths
from brenner_lint.engine import claims
from brenner_lint.engine.configuration import CONFIG_NAMES, Configs
from brenner_lint.engine.workspace import CONFIG_NAME
from brenner_lint.formats import layout
from brenner_lint.repo.snapshot import Snapshot
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File

# How many changed files are read, to see whether they hold findings, before just assuming so.
_MOST_SNIFFED = 200


def _thread_paths(path: str) -> tuple[str, ...]:
    thread = layout.thread_holding(path)
    return (thread.folder, thread.artifacts[1]) if thread else ()


class Selector:
    def __init__(self, snapshot: Snapshot, configs: Configs) -> None:
        self._snapshot = snapshot
        self._tree = snapshot.view.tree
        self._configs = configs
        self._done: set[tuple[str, str]] = set()
        self._sniffed = 0

    def prefetch(self, wanted: Sequence[str]) -> None:
        """One question to git for all that these paths will lead to."""
        folders = {folder for path in wanted for folder in (path, *paths.ancestors(path))}
        settings = (paths.child(folder, name) for folder in folders for name in CONFIG_NAMES)
        threads = (inner for path in wanted for inner in _thread_paths(path))
        self._tree.prefetch([*wanted, *settings, *threads])

    def with_dependants(self, changed: Iterable[str]) -> set[str]:
        self._done.clear()
        found: set[str] = set()
        for path in changed:
            found.add(path)
            found.update(self._dependants(path, self._configs.for_path(path)))
        return found

    def is_input(self, path: str) -> bool:
        """Whether a file is read for the sake of others, though no format claims it."""
        config = self._configs.for_path(path)
        named = (config.path, config.baseline, config.transcript)
        return (
            path in named
            or layout.is_rendering(path)
            or layout.is_passages(path)
            or any(paths.within(path, folder) for folder in config.sources)
            or any(path in entry.paths for entry in config.schemas)
        )

    def _is_new(self, what: str, folder: str) -> bool:
        is_new = (what, folder) not in self._done
        self._done.add((what, folder))
        return is_new

    def _everywhere(self, what: str, config: Config, fits: Callable[[str], bool]) -> Iterator[str]:
        if self._is_new(what, config.folder):
            scope = "" if self._configs.explicit else config.folder
            yield from filter(fits, self._tree.files(scope))

    def _of_family(self, family: str, config: Config) -> Iterator[str]:
        def fits(path: str) -> bool:
            return any(family in it.families for it in claims.candidates(path, config))

        return self._everywhere(family, config, fits)

    def _beside(self, format: str, path: str, config: Config) -> Iterator[str]:
        if self._is_new(format, folder := paths.parent(path)):
            for sibling in self._tree.children(folder):
                if any(it.name == format for it in claims.candidates(sibling, config)):
                    yield sibling

    def _has_or_had_findings(self, path: str) -> bool:
        self._sniffed += 1
        file = self._snapshot.file(path)
        if file is None or self._sniffed > _MOST_SNIFFED or claims.FINDING.kind.recognises(file):
            return True
        earlier = (it for it in self._snapshot.earlier(path) if it.digest != file.digest)
        return any(claims.FINDING.kind.recognises(File(path, blob)) for blob in earlier)

    def _dependants(self, path: str, config: Config) -> Iterator[str]:
        for inner in _thread_paths(path):
            if self._is_new("thread", inner):
                yield from self._tree.files(inner)
        if path in (config.path, config.baseline):
            yield from self._everywhere("all", config, bool)
        elif paths.name(path) == CONFIG_NAME:  # deleted
            yield from self._tree.files(paths.parent(path))
        if path == config.transcript:
            yield from self._of_family("artifact", config)
        elif any(paths.within(path, folder) for folder in config.sources):
            yield from self._of_family("quote", config)
        for entry in config.schemas:
            if path in entry.paths:
                yield from self._everywhere(f"schema {id(entry)}", config, entry.files.__contains__)
        if layout.is_passages(path):
            yield from self._beside("concept", path, config)
        if path.endswith(".parquet"):
            yield from self._children_of_table(path, config)
        if path in config.files.get("finding", ()) or (
            layout.may_hold_findings(path)
            and ("finding", paths.parent(path)) not in self._done
            and self._has_or_had_findings(path)
        ):
            yield from self._beside("finding", path, config)
        yield from self._configured_thread(path, config)

    def _configured_thread(self, path: str, config: Config) -> Iterator[str]:
        """Outside `artifacts/`, the files that the settings name go together by folder."""
        formats = [name for name in ("pack", "artifact", "delta") if name in config.files]
        if layout.thread_holding(path) is None and formats:
            is_member = paths.name(path) in (layout.PACK, layout.RENDERING)
            if is_member or any(path in config.files[name] for name in formats):
                folder = layout.thread_of(path).folder
                yield from self._tree.children(folder)
                yield from self._tree.files(paths.child(folder, "deltas"))

    def _children_of_table(self, path: str, config: Config) -> Iterator[str]:
        from brenner_lint.formats.table import parent_tables

        for sibling in self._tree.children(paths.parent(path)):
            is_table = claims.TABLE in claims.candidates(sibling, config)
            if is_table and path in parent_tables(sibling, config):
                yield sibling

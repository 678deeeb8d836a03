"""The values of one configuration file, with its paths resolved from the repository root."""

from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint import paths
from brenner_lint.syntax.file import File

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

    from brenner_lint.schema.validation import Schema

CONFIG_NAME, PYPROJECT = CONFIG_NAMES = (".brenner-lint.yaml", "pyproject.toml")
THRESHOLDS: Mapping[str, float] = {
    "pack-excerpt-words": 500,
    "finding-excerpt-words": 100,
    "unverified-confidence": 0.6,
    "corroborated-confidence": 0.7,
    "snippet-min-words": 10,
    "snippet-max-words": 30,
    "support-rate": 0.95,
}


def holds_settings(file: File) -> bool:
    """Most pyproject.toml files have no table of ours."""
    return paths.name(file.path) != PYPROJECT or "tool.brenner-lint" in file.preview


class Patterns:
    """Gitignore-style patterns, relative to the folder of the file that holds them."""

    def __init__(self, lines: Sequence[str] = (), folder: str = "") -> None:
        self._lines = lines
        self._prefix = paths.child(folder, "")

    @cached_property
    def spec(self) -> "GitIgnoreSpec":
        from pathspec import GitIgnoreSpec

        return GitIgnoreSpec.from_lines(self._lines)

    @property
    def regexes(self) -> list[str]:
        """Of the lines that take files in."""
        taking = (line for line in self.spec.patterns if line.include) if self._lines else ()
        return [line.regex.pattern for line in taking if line.regex]

    def __contains__(self, path: object) -> bool:
        return bool(self._lines) and self.spec.match_file(str(path).removeprefix(self._prefix))


def pattern_for(path: str) -> str:
    """The pattern that matches one file, from the folder that its path starts at."""
    return "/" + paths.as_glob(path)


class AlsoWithin:
    """Listed files, and whatever lies at or under some paths."""

    def __init__(self, listed: Container[str], named: Sequence[str]) -> None:
        self._listed = listed
        self._named = named

    def __contains__(self, path: object) -> bool:
        return path in self._listed or any(paths.within(str(path), start) for start in self._named)


class Override(NamedTuple):
    files: Patterns
    rules: Mapping[str, str]


class QuoteKeys(NamedTuple):
    """Which keys of a knowledge base hold a source and a quotation from it."""

    files: Patterns
    source: str
    text: str


class UserSchema(NamedTuple):
    files: Patterns
    schema: "Schema"
    paths: Sequence[str]  # the schema's file and every file that it refers to


class Config(NamedTuple):
    path: str | None = None
    folder: str = ""
    digest: str = ""
    transcript: str | None = None
    sources: tuple[str, ...] = ("sources",)
    sources_are_set: bool = False
    libraries: tuple[str, ...] = ()
    listed_documents: tuple[str, ...] = ()  # the patterns, as they are written
    exclude: Patterns = Patterns()
    files: Mapping[str, Container[str]] = {}
    rules: Mapping[str, str] = {}
    overrides: Sequence[Override] = ()
    thresholds: Mapping[str, float] = THRESHOLDS
    markers: tuple[str, ...] = ("inference", "synthesis", "axiomatic")
    bias_markers: tuple[str, ...] = ()
    baseline: str | None = None
    show_values: bool = True
    quotes: Sequence[QuoteKeys] = ()
    schemas: Sequence[UserSchema] = ()

    def is_in_sources(self, path: str) -> bool:
        return any(paths.within(path, folder) for folder in self.sources)

    def schemas_for(self, path: str) -> list["Schema"]:
        return [entry.schema for entry in self.schemas if path in entry.files]

    def read_for(self, path: str) -> list[str]:
        """The files of these settings that bear on a path. All do on the configuration itself."""
        entries = (entry for entry in self.schemas if path == self.path or path in entry.files)
        schemas = (name for entry in entries for name in entry.paths)
        return [*filter(None, [self.path, self.baseline]), *schemas]

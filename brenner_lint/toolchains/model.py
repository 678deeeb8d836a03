"""What a document's tool gives it to cite."""

import fnmatch
import os
import re
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from brenner_lint import paths
from brenner_lint.settings import Config, Patterns
from brenner_lint.sources.libraries.entry import Entry
from brenner_lint.sources.source import Located
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node, unplaced

if TYPE_CHECKING:
    from brenner_lint.toolchains.tex_macros import Wrapper

T = TypeVar("T")

# With any language or variant, as in README.de or LICENSE-MIT.
_ABOUT_THE_PROJECT = (
    r"(?i:readme|change(?:log|s)|news|licen[cs]e|copying|contributing|code.of.conduct|agents|claude)"
    r"(?:\.[\w-]+|[-_](?:[a-z]{2}|[A-Z0-9][A-Z0-9._-]*))?"
)

# The files that make a folder a project of each tool. A tool that has none is always asked.
PROJECT_FILES = {
    "quarto": ("_quarto.yml", "_quarto.yaml", "_metadata.yml", "_metadata.yaml"),
    "bookdown": ("index.Rmd", "index.rmd"),
    "rmarkdown": ("_output.yml", "_output.yaml", "_site.yml"),
    "myst": ("myst.yml",),
    "sphinx": ("conf.py", "_config.yml"),
    "manubot": ("metadata.yaml",),
}
PROJECT_NAMES = tuple(name for names in PROJECT_FILES.values() for name in names)


class Context(Protocol):
    """What a format or a toolchain may ask about other files. `Repo` answers."""

    config: Config

    def other_spelling(self, path: str) -> str | None: ...

    def exists(self, path: str) -> bool: ...

    def children(self, folder: str, names: str) -> list[str]: ...

    def lasting_file(self, path: str) -> File | None: ...

    def project_files(self, folder: str) -> list[str]: ...

    def of_files(
        self, work: Callable[[str, list[File]], T], folder: str, suffixes: tuple[str, ...]
    ) -> T: ...


class Dialect(Enum):
    PANDOC = auto()  # [@key] and @key
    MANUBOT = auto()  # the same, where a key is an identifier or its alias
    MYST = auto()  # roles and [@key]; a bare @name may be any label
    SPHINX = auto()  # roles only
    BIBTEX = auto()
    BIBLATEX = auto()
    TYPST = auto()

    @property
    def minds_case(self) -> bool:
        return self not in (Dialect.BIBTEX, Dialect.SPHINX)

    @property
    def tool(self) -> str | None:
        """Which of bibtex, biber and pandoc reads its libraries, if any does."""
        tools = {Dialect.BIBTEX: "bibtex", Dialect.BIBLATEX: "biber", Dialect.PANDOC: "pandoc"}
        return tools.get(self)


class Labels(NamedTuple):
    """What else a name may mean, where no entry has it as its key."""

    names: Container[str] = ()  # of the work's own figures, sections and the like
    are_computed: bool = False  # its code makes others, which we cannot know
    key_prefixes: Sequence[str] = ()


class NamedLibrary(NamedTuple):
    written: str
    places: Sequence[str]  # where it may be; the first that exists is it
    at: Located | None  # None for the `library` setting
    is_supplied: bool = False  # by the document itself or its tool, so it need not exist


class ProjectConfig(NamedTuple):
    dialect: Dialect = Dialect.PANDOC
    libraries: Sequence[NamedLibrary] = ()
    entries: Sequence[Entry] = ()  # that stand in the document or its project
    label_prefixes: Sequence[str] = ()  # of the project's own kinds of cross reference
    citing_macros: Mapping[str, "Wrapper"] = {}  # of a LaTeX project's own, by name
    citing_commands: Collection[str] = ()  # that a package makes for it
    labels: Callable[[], Labels] = Labels  # slow to find, and seldom needed
    is_damaged: bool = False  # a file of the work does not parse, so what it may cite is unknown

    @property
    def has_library(self) -> bool:
        return (
            bool(self.libraries or self.entries or self.is_damaged)
            or self.dialect is Dialect.MANUBOT
        )

    def joined(self, other: "ProjectConfig") -> "ProjectConfig":
        """With the dialect of the other."""
        return ProjectConfig(
            other.dialect,
            [*self.libraries, *other.libraries],
            [*self.entries, *other.entries],
            [*self.label_prefixes, *other.label_prefixes],
            {**self.citing_macros, **other.citing_macros},
            {*self.citing_commands, *other.citing_commands},
            other.labels,
            self.is_damaged or other.is_damaged,
        )


def library_at(written: str, folders: Iterable[str], at: Located | None) -> NamedLibrary:
    """An address, or a path on its author's machine, leads to no place that may be read."""
    is_elsewhere = "://" in written or written.startswith("~") or os.path.isabs(written)
    places = [] if is_elsewhere else [paths.join(folder, written) for folder in folders]
    return NamedLibrary(written, list(dict.fromkeys(places)), at)


def library_of_code(code: str, folders: Iterable[str], at: Located | None) -> NamedLibrary:
    """Of Python or R, which is never run. Where it builds a path, its strings are the parts."""
    path = "/".join(part.strip("/") for _, part in re.findall(r"""(["'])(.*?)\1""", code))
    is_library = path.endswith((".bib", ".json", ".yaml"))
    return NamedLibrary(code, library_at(path, folders, at).places if is_library else [], at)


def matching(library: NamedLibrary, context: Context) -> list[NamedLibrary]:
    """Those that the wildcards in its name stand for, or else itself."""
    for place in library.places:
        folder, name = paths.parent(place), paths.name(place)
        if re.search(r"[*?]", name) and (
            files := context.children(folder, fnmatch.translate(name))
        ):
            return [NamedLibrary(path, [path], library.at) for path in files]
    return [library]


def libraries_in(listed: Node, *folders: str) -> list[NamedLibrary]:
    """From one name or a list of them."""
    nodes = listed.items() or [listed]
    return [library_at(node.text, folders, node) for node in nodes if node.text]


def settings_in(file: File | None) -> Node:
    """The first document of a YAML file. Raises `Unreadable`."""
    return file.values[0] if file and file.values else unplaced(None)


def nearest(names: Sequence[str], path: str, context: Context) -> File | None:
    """The project file of one of these names that is closest above a document."""
    above = context.project_files(paths.parent(path))
    named = (context.lasting_file(file) for file in above if paths.name(file) in names)
    return next(named, None)


def path_within(path: str, folder: str) -> str:
    return path.removeprefix(paths.child(folder, ""))


def is_about_the_project(path: str) -> bool:
    """A README or the like is no document, unless a project lists it by name."""
    return bool(re.compile(_ABOUT_THE_PROJECT).fullmatch(paths.stem(path)))


def is_hidden(path: str, folder: str) -> bool:
    """Quarto, bookdown and MyST pass over names that start with an underscore or a dot."""
    names = path_within(path, folder).split("/")
    return is_about_the_project(path) or any(name.startswith(("_", ".")) for name in names)


class Globs:
    """The files that a project's settings list, from its folder. A "!" takes one out again."""

    def __init__(self, globs: Iterable[str], folder: str) -> None:
        lines = [(glob[:1] == "!", glob.removeprefix("!").removeprefix("./")) for glob in globs]
        self.is_empty = not lines
        # A book may list thousands of chapters by name, and each pattern costs a search.
        is_plain = not any(is_negated for is_negated, _ in lines)
        names = {glob for _, glob in lines if is_plain and not re.search(r"[*?\[]", glob)}
        self._names = {paths.join(folder, name.lstrip("/")) for name in names}
        patterns = [f"{'!' * out}/{glob.lstrip('/')}" for out, glob in lines if glob not in names]
        self._patterns = Patterns(patterns, folder)

    def __contains__(self, path: str) -> bool:
        try:
            return (
                not self._names.isdisjoint([path, *paths.ancestors(path)]) or path in self._patterns
            )
        except (ValueError, re.error):
            return False

    def has_page(self, path: str) -> bool:
        """A table of contents may leave a page's suffix out."""
        names = (path, paths.child(paths.parent(path), paths.stem(path)))
        is_named = not self._names.isdisjoint(names)
        return is_named or (not is_about_the_project(path) and any(name in self for name in names))

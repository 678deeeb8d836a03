"""What a document's tool gives it to cite."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint import paths
from brenner_lint.formats.document import Context
from brenner_lint.settings import Patterns
from brenner_lint.sources.libraries.entry import Entry
from brenner_lint.sources.source import Located
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node, locate_in
from brenner_lint.syntax.text import Text

if TYPE_CHECKING:
    from brenner_lint.toolchains.tex_macros import Wrapper


class Dialect(Enum):
    PANDOC = auto()  # [@key] and @key
    MANUBOT = auto()  # the same, where a key is an identifier or its alias
    MYST = auto()  # roles and [@key]; a bare @name may be any label
    SPHINX = auto()  # roles only
    BIBTEX = auto()
    BIBLATEX = auto()

    @property
    def minds_case(self) -> bool:
        return self not in (Dialect.BIBTEX, Dialect.SPHINX)


class NamedLibrary(NamedTuple):
    written: str
    places: Sequence[str]  # where it may be; the first that exists is it
    at: Located | None  # None for the `library` setting


class ProjectConfig(NamedTuple):
    dialect: Dialect = Dialect.PANDOC
    libraries: Sequence[NamedLibrary] = ()
    entries: Sequence[Entry] = ()  # that stand in the document or its project
    inputs: Sequence[str] = ()  # the other files that this was read from
    label_prefixes: Sequence[str] = ()  # of the project's own kinds of cross reference
    citing_macros: Mapping[str, "Wrapper"] = {}  # of a LaTeX project's own, by name

    @property
    def has_library(self) -> bool:
        return bool(self.libraries or self.entries) or self.dialect is Dialect.MANUBOT

    def joined(self, other: "ProjectConfig") -> "ProjectConfig":
        """With the dialect of the other."""
        return ProjectConfig(
            other.dialect,
            [*self.libraries, *other.libraries],
            [*self.entries, *other.entries],
            [*self.inputs, *other.inputs],
            [*self.label_prefixes, *other.label_prefixes],
            {**self.citing_macros, **other.citing_macros},
        )


def library_at(written: str, folders: Iterable[str], at: Located) -> NamedLibrary:
    """An address, or a path on its author's machine, leads to no place that may be read."""
    is_elsewhere = "://" in written or written.startswith("~") or os.path.isabs(written)
    places = [] if is_elsewhere else [paths.join(folder, written) for folder in folders]
    return NamedLibrary(written, list(dict.fromkeys(places)), at)


def libraries_in(listed: Node, *folders: str) -> list[NamedLibrary]:
    """From one name or a list of them."""
    nodes = listed.items() or [listed]
    return [library_at(node.text, folders, node) for node in nodes if node.text]


def settings_in(file: File | None) -> Node:
    """The first document of a YAML file. Raises `Unreadable`."""
    return file.values[0] if file and file.values else Node(None, Text("", ""), locate_in({}))


def nearest(names: Sequence[str], path: str, context: Context) -> File | None:
    """The project file of one of these names that is closest above a document."""
    found = context.project_files(paths.parent(path))
    named = (context.lasting_file(file) for file in found if paths.name(file) in names)
    return next(named, None)


def path_within(path: str, folder: str) -> str:
    return path.removeprefix(paths.child(folder, ""))


def is_hidden(path: str, folder: str) -> bool:
    """Quarto, bookdown and MyST pass over names that start with an underscore or a dot."""
    return any(name.startswith(("_", ".")) for name in path_within(path, folder).split("/"))


def matches(globs: Sequence[str], path: str, folder: str) -> bool:
    """Whether a list of globs, from a project's folder, takes a file in. A "!" takes it out."""
    anchored = [
        f"!/{glob[1:].lstrip('/')}"
        if glob[:1] == "!"
        else f"/{glob.removeprefix('./').lstrip('/')}"
        for glob in globs
    ]
    try:
        return path in Patterns(anchored, folder)
    except (ValueError, re.error):
        return False

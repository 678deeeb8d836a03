"""What all documents share."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol, TypeVar

from brenner_lint.formats.layout import Thread, thread_holding
from brenner_lint.formats.manuscripts.bindings import SIGN, bindings_in
from brenner_lint.prose.model import Prose
from brenner_lint.prose.readers import prose_of
from brenner_lint.schema.validation import built_in
from brenner_lint.schema.violation import Violation
from brenner_lint.settings import Config
from brenner_lint.sources.identifiers import as_paths
from brenner_lint.sources.source import Work
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Unreadable

if TYPE_CHECKING:
    from brenner_lint.prose.references import ReferenceLists


T = TypeVar("T")


class Context(Protocol):
    """What a format may ask about other files, to tell whether a file is its own."""

    config: Config

    def exists(self, path: str) -> bool: ...

    def children(self, folder: str) -> list[str]: ...

    def lasting_file(self, path: str) -> File | None: ...

    def project_files(self, folder: str) -> list[str]: ...

    def of_files(
        self, work: Callable[[list[File]], T], folder: str, suffixes: tuple[str, ...]
    ) -> T: ...


class Document:
    """One file in one format. It depends on nothing but the file and its configuration.

    The constructor raises `Unreadable` if the file cannot be parsed.
    """

    faults: Sequence[Unreadable] = ()  # in parts of it, which leave the rest readable

    def __init__(self, file: File, config: Config) -> None:
        self.file = file
        self.path = file.path

    @staticmethod
    def recognises(file: File) -> bool:
        """Whether a file with this format's usual name really is in this format."""
        return True

    @classmethod
    def owns(cls, file: File, context: Context) -> bool:
        """`recognises`, for a format that must look at other files too."""
        return cls.recognises(file)

    @classmethod
    def inputs(cls, file: File, context: Context) -> Iterable[str]:
        """The files outside its thread whose change must recheck this one. They need not exist."""
        return ()

    @staticmethod
    def landmarks(file: File) -> set[str]:
        """What stays when the file is renamed and reformatted at once, and other files lack."""
        return set()

    @staticmethod
    def is_private(file: File, config: Config) -> bool:
        """Whether the file's lines must stay out of code frames."""
        return False


D = TypeVar("D", bound=Document)


def parse(kind: type[D], file: File, config: Config) -> D:
    """The file as a document, parsed at most once. Raises `Unreadable`."""
    if kind not in file.documents:
        try:
            file.documents[kind] = kind(file, config)
        except Unreadable as error:
            file.documents[kind] = error
    document: D | Unreadable = file.documents[kind]
    if isinstance(document, Unreadable):
        raise document
    return document


def validated(schema: str, node: Node) -> tuple[list[Violation], Node]:
    """What a built-in schema finds wrong, and the node without the values that it rejects."""
    violations = built_in(schema).violations(node)
    if not violations:
        return violations, node
    depth = len(node.steps)
    return violations, node.without(v.node.steps[depth:] for v in violations if v.rejects_value)


class JsonDocument(Document):
    """A JSON file with a schema. `raw` is all of it; `root` has only the valid values."""

    schema: ClassVar[str]

    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self.raw = file.json
        self.violations, self.root = validated(self.schema, self.raw)


class ProseDocument(Document):
    """A file of prose that cites."""

    @property
    def prose(self) -> Prose:
        return prose_of(self.file)

    @cached_property
    def references(self) -> "ReferenceLists":
        from brenner_lint.prose.references import references_of

        return references_of(self.file)

    @cached_property
    def thread(self) -> Thread | None:
        """The thread whose pack it may cite."""
        return thread_holding(self.path)

    @classmethod
    def inputs(cls, file: File, context: Context) -> Iterable[str]:
        from brenner_lint.toolchains.detect import project_config_of

        setup = project_config_of(file, context)
        places = [place for library in setup.libraries for place in library.places]
        named = context.config.libraries
        bound = bindings_in(prose_of(file), file.path) if re.search(SIGN, file.preview) else ()
        results = [binding.path for binding in bound]
        return [*super().inputs(file, context), *setup.inputs, *places, *named, *results]

    def is_prose_at(self, offset: int) -> bool:
        """False for a part of the prose that has a structure, and rules, of its own."""
        return True


class SourcedQuotation(NamedTuple):
    """Words that are said to stand in the source which `source` identifies."""

    text: str
    source: str
    node: Node
    source_node: Node


class NamedSource(NamedTuple):
    """A field that names a source, in the record, finding or object that cites it."""

    name: str
    node: Node
    holder: Node
    work: Callable[[], Work] = Work


class QuotesSources(Document):
    """A document whose quotations are checked against local copies."""

    sought = ""  # the keys that mark a quotation, where the user names them and may misspell them

    @property
    def quotations(self) -> Sequence[SourcedQuotation]:
        raise NotImplementedError

    @property
    def named_sources(self) -> Sequence[NamedSource]:
        """Every source that its fields cite, quoted or not."""
        raise NotImplementedError

    @property
    def sources(self) -> list[str]:
        return [named.name for named in self.named_sources]

    @classmethod
    def inputs(cls, file: File, context: Context) -> Iterable[str]:
        config = context.config
        sources = parse(cls, file, config).sources
        named = (path for source in sources for path in as_paths(source, config.folder))
        return [*super().inputs(file, context), *named]

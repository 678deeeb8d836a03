"""What all documents share."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple, TypeVar

from brenner_lint.schema.validation import built_in
from brenner_lint.schema.violation import Violation
from brenner_lint.settings import Config
from brenner_lint.sources.source import Work
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Unreadable
from brenner_lint.toolchains.model import Context


class Document:
    """One file in one format. It depends on nothing but the file and its configuration.

    The constructor raises `Unreadable` if the file cannot be parsed.
    """

    faults: Sequence[Unreadable] = ()  # in parts of it, which leave the rest readable

    may_be_misread = False  # so nothing that rests on our reading of it is an error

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
    if kind not in file.readings:
        try:
            file.readings[kind] = kind(file, config)
        except Unreadable as error:
            file.readings[kind] = error
    document: D | Unreadable = file.readings[kind]
    if isinstance(document, Unreadable):
        raise document
    return document


def validated(schema: str, node: Node) -> tuple[list[Violation], Node]:
    """What a built-in schema finds wrong, and the node without the values that it rejects."""
    violations = built_in(schema).violations(node)
    return violations, _without_rejected(node, violations)


def _without_rejected(node: Node, violations: list[Violation]) -> Node:
    rejected = (v.node.steps[len(node.steps) :] for v in violations if v.rejects_value)
    return node.without(rejected) if violations else node


class JsonDocument(Document):
    """A JSON file with a schema. `raw` is all of it; `root` has only the valid values."""

    schema: ClassVar[str]

    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self.raw = file.json
        self.violations = built_in(self.schema).violations_in(file, self.raw)
        self.root = _without_rejected(self.raw, self.violations)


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

"""What all documents share."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from brenner_lint.schema.validation import Violation, built_in
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Span


class Document:
    """One file in one format. It depends on nothing but the file and its configuration.

    The constructor raises `Unreadable` if the file cannot be parsed.
    """

    def __init__(self, file: File, config: Config) -> None:
        self.file = file
        self.path = file.path

    @staticmethod
    def recognises(file: File) -> bool:
        """Whether a file with this format's usual name really is in this format."""
        return True

    @staticmethod
    def is_private(file: File, config: Config) -> bool:
        """Whether the file's lines must stay out of code frames."""
        return False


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


class SourcedQuotation(NamedTuple):
    """Words that are said to stand in the source which `source` identifies."""

    text: str
    source: str
    node: Node

    @property
    def span(self) -> Span:
        return self.node.span


class QuotesSources(Document):
    """A document whose quotations are checked against local copies."""

    sought = ""  # the keys that mark a quotation, where the user names them and may misspell them

    @property
    def quotations(self) -> Sequence[SourcedQuotation]:
        raise NotImplementedError

    @property
    def sources(self) -> Sequence[str]:
        """Every source that it cites, quoted or not."""
        return [quotation.source for quotation in self.quotations]

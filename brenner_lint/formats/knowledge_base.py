"""Any YAML or JSON whose objects quote a source, as the `quotes` setting describes."""

from brenner_lint.formats.document import QuotesSources, SourcedQuotation
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node


def _as_written(node: Node) -> str | None:
    """An unquoted arXiv id or PMID is a number to the parser, which would drop its zeros."""
    if node.number is None:
        return node.text
    written = node.span.value
    return written if written[:1].isdigit() else str(node.number)


class KnowledgeBase(QuotesSources):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        keys = {(entry.source, entry.text) for entry in config.quotes if file.path in entry.files}
        self.sought = ", or ".join(f'both "{source}" and "{text}"' for source, text in sorted(keys))
        self._quotations = [
            SourcedQuotation(_as_written(node[text]) or "", identifier, node[text], node[source])
            for root in file.values
            for node in root.objects()
            for source, text in sorted(keys)
            if text in node.value and (identifier := _as_written(node[source]))
        ]

    @property
    def quotations(self) -> list[SourcedQuotation]:
        return self._quotations

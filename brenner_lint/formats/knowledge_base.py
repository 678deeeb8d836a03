"""Any YAML or JSON whose objects quote a source, as the `quotes` setting describes."""

from brenner_lint.formats.document import QuotesSources, SourcedQuotation
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File


class KnowledgeBase(QuotesSources):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        keys = {(entry.source, entry.text) for entry in config.quotes if file.path in entry.files}
        self.sought = ", or ".join(f'both "{source}" and "{text}"' for source, text in sorted(keys))
        self._quotations = [
            SourcedQuotation(node[text].as_written or "", identifier, node[text], node[source])
            for root in file.values
            for node in root.objects()
            for source, text in sorted(keys)
            if text in node.value and (identifier := node[source].as_written)
        ]

    @property
    def quotations(self) -> list[SourcedQuotation]:
        return self._quotations

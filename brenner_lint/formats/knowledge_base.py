"""Any YAML or JSON whose objects quote a source, as the `quotes` setting describes."""

from brenner_lint.formats.document import NamedSource, QuotesSources, SourcedQuotation
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File


class KnowledgeBase(QuotesSources):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        keys = {(entry.source, entry.text) for entry in config.quotes if file.path in entry.files}
        self.sought = ", or ".join(f'both "{source}" and "{text}"' for source, text in sorted(keys))
        self._quotations: list[SourcedQuotation] = []
        self._named: list[NamedSource] = []
        for node in (node for root in file.values for node in root.objects()):
            for source, text in sorted(keys):
                if source in node.value and (identifier := node[source].as_written):
                    self._named.append(NamedSource(identifier, node[source], node))
                    if text in node.value:
                        words = node[text].as_written or ""
                        self._quotations.append(
                            SourcedQuotation(words, identifier, node[text], node[source])
                        )

    @property
    def quotations(self) -> list[SourcedQuotation]:
        return self._quotations

    @property
    def named_sources(self) -> list[NamedSource]:
        return self._named

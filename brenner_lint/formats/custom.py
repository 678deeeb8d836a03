"""JSON, JSON Lines or YAML that has a schema of the user's own."""

from brenner_lint.formats.document import Document
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node, locate_in


class Custom(Document):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        roots = file.values
        if not roots and file.suffix not in (".jsonl", ".ndjson"):  # empty YAML is null
            roots = [Node(None, file.text, locate_in({}))]
        self.violations = [
            violation
            for schema in config.schemas_for(file.path)
            for root in roots
            for violation in schema.violations(root)
        ]

    @staticmethod
    def is_private(file: File, config: Config) -> bool:
        return not config.show_values

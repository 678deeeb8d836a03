"""A per-record report, and the manifest of the run that made it."""

from brenner_lint.formats.document import JsonDocument
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File


class RecordReport(JsonDocument):
    schema = "report"

    @staticmethod
    def recognises(file: File) -> bool:
        text = file.preview
        return '"report_version"' in text or '"record_summary"' in text

    @staticmethod
    def is_private(file: File, config: Config) -> bool:
        return '"comment"' in file.preview


class Manifest(JsonDocument):
    schema = "run-manifest"

    @staticmethod
    def recognises(file: File) -> bool:
        text = file.preview
        return '"rdkit_version"' in text or '"n_molecules_input"' in text

"""Proposed changes to an artifact: JSON files under `deltas/`, and `delta` fences in Markdown."""

import re

from brenner_lint.formats.document import Document, validated
from brenner_lint.formats.layout import thread_of
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.json import read_json


class Deltas(Document):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self.thread = thread_of(self.path)
        if file.suffix == ".md":
            markdown = file.markdown
            fences = (fence for fence in markdown.fences if fence.title.split()[:1] == ["delta"])
            roots = [read_json(file.text, *markdown.fence_content(fence)) for fence in fences]
        else:
            roots = file.values
        checked = [
            validated("delta", node)
            for root in roots
            for node in (root.items() if isinstance(root.value, list) else [root])
        ]
        self.violations = [violation for violations, _ in checked for violation in violations]
        self.deltas = [node for _, node in checked]

    @staticmethod
    def recognises(file: File) -> bool:
        if file.suffix != ".md":
            return True
        text = file.preview
        return "delta" in text and bool(re.search(r"(?:```|~~~) ?delta\s", text))

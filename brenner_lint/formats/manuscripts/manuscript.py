"""Prose with no structure of ours: a paper, a chapter, a report, or the other notes of a thread."""

from brenner_lint.formats import registry
from brenner_lint.formats.layout import is_thread_markdown, thread_of
from brenner_lint.formats.prose_document import ProseDocument, project_config_of, prose_of
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable
from brenner_lint.toolchains.model import Context


def _is_in_thread(path: str, context: Context) -> bool:
    thread = thread_of(path)
    if not is_thread_markdown(path) or path in thread.artifacts:
        return False
    return any(map(context.exists, (thread.pack, thread.artifacts[0])))


class Manuscript(ProseDocument):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        format = registry.named(registry.DOCUMENT, file.suffix)
        self.may_be_misread = format.may_be_misread
        if not format.is_text:
            prose_of(file)  # so that a damaged one is opened once, and not by each rule

    @staticmethod
    def recognises(file: File) -> bool:
        return False  # it takes other files to tell

    @classmethod
    def owns(cls, file: File, context: Context) -> bool:
        if context.config.is_in_sources(file.path):
            return False
        try:
            return _is_in_thread(file.path, context) or project_config_of(file, context).has_library
        except Unreadable:
            return True

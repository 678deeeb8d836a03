"""Prose with no structure of ours: a paper, a chapter, a report, or the other notes of a thread."""

from brenner_lint.formats.document import ProseDocument, Surroundings
from brenner_lint.formats.layout import is_thread_markdown, thread_of
from brenner_lint.formats.projects.finding import setup_of
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable


def _is_in_thread(path: str, surroundings: Surroundings) -> bool:
    thread = thread_of(path)
    if not is_thread_markdown(path) or path in thread.artifacts:
        return False
    return any(map(surroundings.exists, (thread.pack, thread.artifacts[0])))


class Manuscript(ProseDocument):
    @staticmethod
    def recognises(file: File) -> bool:
        return False  # it takes other files to tell

    @classmethod
    def owns(cls, file: File, surroundings: Surroundings) -> bool:
        if surroundings.config.is_in_sources(file.path):
            return False
        try:
            return (
                _is_in_thread(file.path, surroundings) or setup_of(file, surroundings).has_library
            )
        except Unreadable:
            return True

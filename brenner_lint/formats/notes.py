"""Prose with no structure of ours: the other Markdown of a thread."""

from brenner_lint.formats.document import ProseDocument, Surroundings
from brenner_lint.formats.layout import thread_holding
from brenner_lint.syntax.file import File


class Notes(ProseDocument):
    @staticmethod
    def recognises(file: File) -> bool:
        return False

    @classmethod
    def owns(cls, file: File, surroundings: Surroundings) -> bool:
        thread = thread_holding(file.path)
        if thread is None or file.path in thread.artifacts:
            return False
        return any(map(surroundings.exists, (thread.pack, thread.artifacts[0])))

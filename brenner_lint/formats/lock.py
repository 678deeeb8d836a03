"""The lock, as a file that is checked for damage."""

from brenner_lint.formats.document import Document
from brenner_lint.formats.layout import lock_paths
from brenner_lint.settings import Config
from brenner_lint.sources.lock import Lock
from brenner_lint.syntax.file import File
from brenner_lint.toolchains.model import Context


class LockFile(Document):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self.faults = Lock(file).faults

    @classmethod
    def owns(cls, file: File, context: Context) -> bool:
        return file.path in lock_paths(context.config.folder)

"""The locks and the reviews, as files that are checked for damage."""

from brenner_lint import paths
from brenner_lint.formats import layout
from brenner_lint.formats.document import Document
from brenner_lint.schema.json_lines import StoredLines
from brenner_lint.settings import Config
from brenner_lint.sources import lock, recorded, reviews
from brenner_lint.syntax.file import File
from brenner_lint.toolchains.model import Context

_READERS = {
    layout.LOCK: lock.read_lines,
    layout.QUOTATION_LOCK: recorded.read_lines,
    layout.REVIEWS: reviews.read_lines,
}


def stored_lines(file: File) -> StoredLines:
    return _READERS[paths.name(file.path)](file)


class LockFile(Document):
    def __init__(self, file: File, config: Config) -> None:
        super().__init__(file, config)
        self.faults = stored_lines(file).faults

    @classmethod
    def owns(cls, file: File, context: Context) -> bool:
        name = paths.name(file.path)
        # Many a dataset of other reviews has that name.
        is_ours = name != layout.REVIEWS or reviews.is_ours(file)
        return is_ours and file.path in layout.lock_paths(context.config.folder, name)

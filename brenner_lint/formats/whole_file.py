"""Documents for the rules that are about a file as a whole."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint import limits, paths
from brenner_lint.formats.document import Document
from brenner_lint.syntax.text import Unreadable

if TYPE_CHECKING:
    from brenner_lint.prose.model import Suppression

_KINDS = {
    "a PDF": ".pdf",
    "an e-book": ".epub",
    "a Word document": ".doc .docx",
    "an archive": ".zip .tar .gz .tgz .bz2 .xz .zst .7z .rar",
    "a dataset": ".h5 .hdf5 .hdf .parquet",
}
_BY_SUFFIX = {suffix: kind for kind, suffixes in _KINDS.items() for suffix in suffixes.split()}
_LARGE = 5 * limits.MB


def bulk_kind(path: str, size: int) -> str | None:
    """What makes a file a paper or a dataset, in words."""
    return _BY_SUFFIX.get(paths.suffix(path)) or ("over 5 MB" if size > _LARGE else None)


class Bulk(Document):
    """A paper or dataset among the research files, which git would commit."""


class Reading(NamedTuple):
    """How reading and checking a file went. The `file` rules judge this."""

    unreadable: Sequence[Unreadable] = ()
    unused: Sequence["Suppression"] = ()

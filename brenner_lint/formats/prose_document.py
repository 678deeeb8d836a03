"""A file of prose that cites, read by whichever module its format names."""

from functools import cached_property

from brenner_lint.formats import registry
from brenner_lint.formats.document import Document
from brenner_lint.formats.layout import Thread, thread_holding
from brenner_lint.prose.model import Prose, Suppression
from brenner_lint.prose.references import ReferenceLists
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Place, Span
from brenner_lint.toolchains.detect import detect
from brenner_lint.toolchains.front_matter import own_config
from brenner_lint.toolchains.model import Context, ProjectConfig


def _format(file: File) -> registry.Format:
    """A file that a setting lists may have any suffix, and is then Markdown."""
    return registry.named(registry.DOCUMENT, file.suffix)


def prose_of(file: File) -> Prose:
    prose: Prose = file.once(_format(file).reading.read)
    return prose


def _references(file: File) -> ReferenceLists:
    return ReferenceLists(prose_of(file))


def project_config_of(file: File, context: Context) -> ProjectConfig:
    """What a document may cite. Raises `Unreadable` for front matter that does not parse."""
    format = _format(file)
    read = getattr(format.reading, "front_matter", None)
    own = own_config(file, read) if read else ProjectConfig()
    return own.joined(detect(file.path, format.toolchains, context))


def suppressions_of(file: File) -> list[Suppression]:
    if file.suffix not in _format(file).suffixes or "brenner-lint" not in file.preview:
        return []
    return list(_format(file).reading.suppressions(file))


def part_of(file: File, place: Span | Place) -> str | None:
    """What an author calls the part that a place lies in, where a line number is of little help."""
    is_own = isinstance(place, Span) and place.text.path == file.path
    if not is_own or file.suffix not in _format(file).suffixes:
        return None
    name = getattr(_format(file).reading, "part_of", None)
    return name(file, place) if name else None


class ProseDocument(Document):
    @property
    def prose(self) -> Prose:
        return prose_of(self.file)

    @cached_property
    def references(self) -> ReferenceLists:
        return self.file.once(_references)

    @cached_property
    def thread(self) -> Thread | None:
        """The thread whose pack it may cite."""
        return thread_holding(self.path)

    def is_prose_at(self, offset: int) -> bool:
        """False for a part of the prose that has a structure, and rules, of its own."""
        return True

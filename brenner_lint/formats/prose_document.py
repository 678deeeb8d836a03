"""A file of prose that cites, read by whichever module its format names."""

import contextlib
from collections.abc import Iterator
from functools import cached_property

from brenner_lint import paths
from brenner_lint.formats import registry
from brenner_lint.formats.document import Document
from brenner_lint.formats.layout import Thread, thread_holding
from brenner_lint.phrases import not_checked
from brenner_lint.prose.model import MarkKind, Prose, Stretch, Suppression
from brenner_lint.prose.references import ReferenceLists
from brenner_lint.sources.libraries.entry import Entry
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Place, Span, Unreadable
from brenner_lint.toolchains.detect import detect
from brenner_lint.toolchains.front_matter import own_config
from brenner_lint.toolchains.including import wholes_of
from brenner_lint.toolchains.model import Context, Dialect, ProjectConfig

_KNITTED = (".qmd", ".rmd")


def _format(file: File) -> registry.Format:
    """A file that a setting lists may have any suffix, and is then Markdown."""
    return registry.named(registry.DOCUMENT, file.suffix)


def _read(file: File) -> Prose:
    prose: Prose = _format(file).reading.read(file)
    return prose


def prose_of(file: File) -> Prose:
    return file.once(_read)


def _references(file: File) -> ReferenceLists:
    return ReferenceLists(prose_of(file))


def has_front_matter(file: File) -> bool:
    """Whether it is of the kinds that pandoc reads as Markdown."""
    return hasattr(_format(file).reading, "front_matter")


def _entries_in_fields(file: File) -> list[Entry]:
    """The library that a Word file carries. Each entry stands where it is first cited."""
    from brenner_lint.sources.libraries.csl import entry_at

    prose, works = prose_of(file), _format(file).reading.works(file)
    firsts = {mark.value: mark for mark in reversed(prose.marked(MarkKind.KEY))}
    return [
        entry_at(Stretch(prose, *firsts[key].offsets), key, work)
        for key, work in works.items()
        if key in firsts
    ]


def _config_of(file: File, context: Context) -> ProjectConfig:
    format = _format(file)
    if hasattr(format.reading, "works"):
        return ProjectConfig(entries=file.once(_entries_in_fields))
    own = (
        own_config(file, format.reading.front_matter, context)
        if has_front_matter(file)
        else ProjectConfig()
    )
    project = detect(file.path, format.toolchains, context)
    # Sphinx takes no library from a page, so this one is for pandoc, such as a journal's paper.
    is_apart = own.has_library and project.dialect is Dialect.SPHINX and "{cite" not in file.preview
    return own if is_apart else own.joined(project)


def project_config_of(file: File, context: Context) -> ProjectConfig:
    """What a document may cite. Raises `Unreadable` for front matter that does not parse."""
    config = _config_of(file, context)
    # Seeking what takes a file in means reading many others, so it must show a need.
    may_be_part = "quarto" in _format(file).toolchains and not thread_holding(file.path)
    if not may_be_part or config.has_library:
        return config
    if file.suffix not in _KNITTED and "@" not in file.preview:
        return config
    wholes = wholes_of(file.path, "", _KNITTED, context)
    for whole in filter(None, map(context.lasting_file, wholes)):
        with contextlib.suppress(Unreadable):  # it reports that itself
            config = config.joined(_config_of(whole, context))
    return config if config.has_library else detect(file.path, ["pandoc"], context)


def unread_parts(file: File, context: Context) -> Iterator[str]:
    """Says of each part of a document that we cannot check, why not."""
    if not _format(file).is_text and not file.once(_references).every:
        if not prose_of(file).marked(MarkKind.KEY):
            yield f"no reference list was found in {file.path}, so its citations were not checked"
        return
    suffixes = registry.suffixes_of(registry.DOCUMENT)
    unread: dict[str, list[str]] = {}  # by the reason
    for name in dict.fromkeys(getattr(_format(file).reading, "parts", lambda _: ())(file)):
        stems = (paths.join(folder, name.lstrip("/")) for folder in paths.ancestors(file.path))
        places = [stem + end for stem in stems for end in ("", ".tex", ".Rnw")]
        if (part := next(filter(context.exists, places), None)) is None:
            own = next(filter(None, map(context.other_spelling, places)), None)
            reason = f"it is spelt {own} in the repository" if own else "it is missing"
            unread.setdefault(reason, []).append(name)
        elif not part.lower().endswith((*suffixes, ".bbl", ".sty")):
            unread.setdefault("it is of no known type", []).append(part)
    for reason, names in unread.items():
        yield not_checked(names, reason, f", which {file.path} includes,")


def suppressions_of(file: File) -> list[Suppression]:
    format = _format(file)
    if not format.is_text or file.suffix not in format.suffixes:
        return []
    return list(format.reading.suppressions(file)) if "brenner-lint" in file.preview else []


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

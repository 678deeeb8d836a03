"""Typst, where any file of a work may call `bibliography`, and a label may look like a key."""

import re
from collections.abc import Iterator
from functools import cache, partial

from brenner_lint import paths
from brenner_lint.prose.typst import included_by
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Span, Unreadable
from brenner_lint.syntax.typst import tree_of
from brenner_lint.toolchains.including import works
from brenner_lint.toolchains.model import (
    Context,
    Dialect,
    Labels,
    NamedLibrary,
    ProjectConfig,
    library_at,
)

_LABEL = re.compile(r'label\(\s*(?:"([^"\\]*)"\s*\))?')
# Code that takes references over, and the packages for glossaries and the like that do so.
_HANDLES_REFERENCES = re.compile(
    r'\bshow\s+ref\b[^\n]*\bquery\(|"@preview/[\w-]*(?:gloss|acro|abbr|equate|alexandria|pergamon|pinit|lovelace)'
)


def _strings(file: File, start: int, end: int, suffixes: tuple[str, ...]) -> Iterator[Span]:
    pieces = (piece for piece in file.once(tree_of).pieces if piece.kind == "string")
    spans = (
        file.text.span(one.start + 1, one.end - 1) for one in pieces if start <= one.start < end
    )
    return (span for span in spans if span.value.lower().endswith(suffixes))


def _libraries(parts: list[File]) -> list[NamedLibrary]:
    """A template may be handed the name, and call `bibliography` itself."""
    calls = [
        (file, call)
        for file in parts
        for call in file.once(tree_of).calls
        if call.name == "bibliography"
    ]
    named = [
        span
        for file, call in calls
        for span in _strings(file, call.start, call.end, (".bib", ".yml", ".yaml"))
    ]
    named = named or [
        span for file in parts for span in _strings(file, 0, len(file.text.value), (".bib",))
    ]
    starts = ((span, paths.ancestors(span.path)) for span in named)
    return [library_at(span.value.lstrip("/"), folders, span) for span, folders in starts]


class _MadeLabels(set[str]):
    """Code numbers the parts of what it labels, as in `listing:12` for a listing's line."""

    def __contains__(self, name: object) -> bool:
        return any(map(super().__contains__, (name, re.sub(r"(?:[.:][0-9]+)+\Z", "", str(name)))))


def _handed_to_code(file: File) -> Iterator[str]:
    """The strings and labels of which code may make a label, or an entry of a glossary."""
    source = file.text.value
    for start, end, kind in file.once(tree_of).pieces:
        if kind in ("string", "label") and not _is_sought(source, start):
            yield source[start + 1 : end - 1]


def _is_sought(source: str, offset: int) -> bool:
    before = source[max(offset - 30, 0) : offset]
    return bool(re.search(r"\b(?:cite|ref|link|query)\(\s*(?:label\(\s*)?\Z", before))


def _labels(parts: list[File]) -> Labels:
    names, are_computed = set(), False
    for file in parts:
        tree, source = file.once(tree_of), file.text.value
        names.update(tree.labels)
        for call in (call for call in tree.calls if call.name == "label"):
            if (made := _LABEL.match(source, call.start)) and not _is_sought(source, call.start):
                names.add(made[1])
                are_computed |= made[1] is None
        are_computed |= bool(_HANDLES_REFERENCES.search(source))
    if not are_computed:
        return Labels(names)
    return Labels(_MadeLabels(names.union(*map(_handed_to_code, parts))), are_computed=True)


def _includes(file: File) -> list[str]:
    """Those of a damaged file are read as well as may be, so that its work stays whole."""
    try:
        return included_by(file, "include", "import")
    except Unreadable:
        return re.findall(r'\b(?:include|import)\s*"([^"@]+)"', file.preview)


def _config_of(parts: list[File]) -> ProjectConfig:
    try:
        return ProjectConfig(
            Dialect.TYPST, _libraries(parts), labels=cache(partial(_labels, parts))
        )
    except Unreadable:
        # The damaged file reports that itself. Until it is mended, any name may be its label.
        has_library = any("bibliography(" in part.preview for part in parts)
        return ProjectConfig(Dialect.TYPST, is_damaged=has_library)


def _configs(folder: str, every: list[File]) -> dict[str, ProjectConfig]:
    """A file that several works take in may use the keys and labels of any."""
    files = {file.path: file for file in every}
    sharing: dict[str, tuple[str, ...]] = {}
    for work in map(tuple, works({file.path: _includes(file) for file in every}, [""])):
        sharing |= {path: (*sharing[path], *work) if path in sharing else work for path in work}
    configs = {
        work: _config_of([files[path] for path in dict.fromkeys(work)])
        for work in set(sharing.values())
    }
    return {path: configs[work] for path, work in sharing.items()}


def project_config(path: str, context: Context) -> ProjectConfig | None:
    return context.of_files(_configs, "", (".typ",)).get(path)

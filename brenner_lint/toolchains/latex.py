"""LaTeX, where the file that names the library may be far from the one that cites."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from brenner_lint import paths
from brenner_lint.prose.latex import without_comments
from brenner_lint.prose.tex_commands import CITE
from brenner_lint.prose.tex_symbols import plain_text
from brenner_lint.sources.identifiers import first_doi
from brenner_lint.sources.libraries.entry import Entry, EntryField
from brenner_lint.sources.source import Work
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Text
from brenner_lint.toolchains import tex_macros
from brenner_lint.toolchains.model import Context, Dialect, NamedLibrary, ProjectConfig, library_at

_STYLE_SUFFIXES = (".sty", ".cls")  # read only for the macros that they define
_ARGUMENT = r"\{([^{}]*)\}"
_INCLUDE = re.compile(
    rf"\\(?:input|include|subfile|subfileinclude)(?:\s*{_ARGUMENT}|\s+([\w./-]+))"
    rf"|\\(?:sub)?(?:import|inputfrom|includefrom)\*?\s*{_ARGUMENT}\s*{_ARGUMENT}"
)
_LIBRARY = re.compile(
    r"\\(?P<command>(?:no)?bibliography|addbibresource|addglobalbib|addsectionbib)\s*(?:\[[^\]]*\])?"
    r"\s*\{(?P<names>[^{}]*(?:\{[^{}]*\}[^{}]*)?)\}"
)
_ITEM = re.compile(
    r"\\bibitem\s*(?:\[(?:[^\[\]{}]|\{(?:[^{}]|\{[^{}]*\})*+\})*+\])?[\s%]*\{\s*([^{}\s]+)\s*\}"
)
_ITEM_END = re.compile(r"\\bibitem\b|\\end\{thebibliography\}|\Z")


class _Scanned(NamedTuple):
    text: Text  # without its comments
    includes: list[str]

    @property
    def names_a_library(self) -> bool:
        source = self.text.value
        return bool(_LIBRARY.search(source)) or "\\begin{thebibliography}" in source


def _without_macro(path: str) -> str:
    """A macro at the start of a path is not expanded. Most often it is the project's own folder."""
    return re.sub(r"\A\\[A-Za-z]+\s*/", "", path.strip())


def _included_by(source: str) -> list[str]:
    return [
        f"{match[3]}/{match[4]}" if match[4] else match[1] or match[2] or ""
        for match in _INCLUDE.finditer(source)
    ]


def _scanned(text: Text, including: Mapping[str, tex_macros.Wrapper]) -> _Scanned:
    by_macros = (name for use in tex_macros.uses(including, text.value) for name in use.handed_on())
    return _Scanned(text, list(map(_without_macro, [*_included_by(text.value), *by_macros])))


def _parts(root: str, files: dict[str, _Scanned]) -> list[str]:
    """The root and all that it reaches, each once, so that a circle ends."""
    parts = {root: None}
    pending = [root]
    while pending:
        whole = pending.pop()
        for name in files[whole].includes:
            folders = (paths.parent(root), paths.parent(whole))
            places = (
                paths.join(folder, name + suffix)
                for folder in folders
                for suffix in (".tex", "", ".bbl")
            )
            part = next((place for place in places if place in files), None)
            if part and part not in parts:
                parts[part] = None
                pending.append(part)
    return list(parts)


def _libraries(text: Text, root: str) -> Iterator[NamedLibrary]:
    # LaTeX is run in the root's folder, or in one above it.
    folders = [paths.parent(root), paths.parent(text.path), *paths.ancestors(root)]
    for match in _LIBRARY.finditer(text.value):
        for name in re.compile(r"[^,\s][^,]*").finditer(text.value, *match.span("names")):
            written = _without_macro(name[0].replace("\\jobname", paths.stem(root)))
            if "#" in written:  # in a definition
                continue
            if match["command"].endswith("bibliography") and not written.endswith(".bib"):
                written += ".bib"
            yield library_at(written, folders, (text.span(*name.span())))


def _items(text: Text) -> Iterator[Entry]:
    for item in _ITEM.finditer(text.value):
        end = _ITEM_END.search(text.value, item.end())
        words = text.value[item.end() : end.start() if end else None]
        at = text.span(*item.span(1))
        doi = first_doi(words.replace("\\_", "_").replace("}", " "))
        yield Entry(item[1], at, {"doi": EntryField(doi, at)} if doi else {}, partial(_work, words))


def _work(words: str) -> Work:
    return Work(text=plain_text(words))


def _config_of(
    root: str, parts: list[str], files: dict[str, _Scanned], macros: list[tex_macros.Definition]
) -> ProjectConfig:
    texts = [files[part].text for part in parts]
    is_biblatex = any(
        "\\addbibresource" in text.value or "{biblatex}" in text.value for text in texts
    )
    # Another paper in the repository may use the same name for something else.
    own = (macro for macro in macros if macro.path in parts or _is_style(macro.path))
    return ProjectConfig(
        Dialect.BIBLATEX if is_biblatex else Dialect.BIBTEX,
        [library for text in texts for library in _libraries(text, root)],
        [entry for text in texts for entry in _items(text)],
        citing_macros=tex_macros.wrappers(own, tex_macros.keys_given_in),
    )


def _is_style(path: str) -> bool:
    return paths.suffix(path) in _STYLE_SUFFIXES


def _telling_macros(texts: list[Text]) -> list[tex_macros.Definition]:
    """Every definition of each name that, in at least one of them, includes or cites."""
    defined = [
        macro
        for text in texts
        for macro in tex_macros.definitions(text.path, text.value)
        if not CITE.fullmatch(macro.name)  # the reader finds these, whatever they now mean
    ]
    names = {
        macro.name
        for macro in defined
        if _included_by(macro.body) or any(tex_macros.keys_given_in(macro.body))
    }
    return [macro for macro in defined if macro.name in names]


def _configs(folder: str, every: list[File]) -> dict[str, ProjectConfig]:
    """A file that several roots take in may cite the libraries of any."""
    texts = [Text(file.path, without_comments(file.preview)) for file in every]
    macros = _telling_macros(texts)
    including = tex_macros.wrappers(macros, _included_by)
    files = {text.path: _scanned(text, including) for text in texts if not _is_style(text.path)}
    trees = {path: _parts(path, files) for path in files}
    configs: dict[str, ProjectConfig] = {}
    covered: set[str] = set()
    for root in sorted(files, key=lambda path: -len(trees[path])):
        if root in covered:
            continue
        covered.update(parts := trees[root])
        if any(files[part].names_a_library for part in parts):
            config = _config_of(root, parts, files, macros)
            for part in parts:
                configs[part] = configs[part].joined(config) if part in configs else config
    return configs


def project_config(path: str, context: Context) -> ProjectConfig | None:
    return context.of_files(_configs, "", (".tex", ".bbl", *_STYLE_SUFFIXES)).get(path)

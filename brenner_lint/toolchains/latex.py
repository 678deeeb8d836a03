"""LaTeX and Sweave, where the file that names the library may be far from the one that cites."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from functools import partial

from brenner_lint import paths
from brenner_lint.prose.includes import included_in
from brenner_lint.prose.tex_commands import CITE, balanced
from brenner_lint.prose.tex_source import included_by, typeset
from brenner_lint.prose.tex_symbols import plain_text
from brenner_lint.sources.libraries import bibtex
from brenner_lint.sources.libraries.entry import Entry, EntryField
from brenner_lint.sources.references import mentioned_in, typed
from brenner_lint.sources.source import Work
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Text
from brenner_lint.toolchains import tex_macros
from brenner_lint.toolchains.including import works
from brenner_lint.toolchains.model import (
    Context,
    Dialect,
    NamedLibrary,
    ProjectConfig,
    library_at,
    matching,
)

_STYLES = (".sty", ".cls")  # read for their macros, and for the libraries that they name
_PARTS = (".tex", ".rnw", ".Rnw", ".ltx", ".tikz", ".pgf", ".pdf_tex", ".bbl")
# These come with TeX, and define no entry.
_JOURNAL_NAMES = ("IEEEabrv.bib", "IEEEfull.bib", "mrabbrev.bib")
_NAMES = r"[^{}\[\]]*+(?:\{[^{}]*\}[^{}\[\]]*+)?"
_NAME = re.compile(r"[^,\s](?:[^,{]++|\{[^{}]*+\}|\{)*+")
# The later ones are multibib's, bibunits', bibtopic's and biblatex's for a part of a work.
_LIBRARY = re.compile(
    rf"""\\(?: (?P<whole>add(?:bibresource|globalbib|sectionbib))\s*(?:\[[^\]]*\])?\s*\{{
             | (?:no|default)?bibliography(?P<kind>[A-Za-z]*+)\s*\{{
             | putbib\s*\[ | begin\{{btSect\}}\s*(?:\[[^\]]*\])?\s*\{{
             | (?P<section>newrefsection|begin\{{refsection\}})\[ )
        (?P<names>{_NAMES})""",
    re.VERBOSE,
)
_NOTE = rf"(?:\[(?:[^\[\]{{}}]++|\{{{balanced(3)}\}})*+\])?[\s%]*"
_ITEM = re.compile(
    rf"\\(?:bibitem\s*{_NOTE}|harvarditem\s*{_NOTE}(?:\{{{balanced(3)}\}}\s*){{2}}|bib\*?"
    r"|defbibentryset|[mM](?:paren|text|foot|auto|super)?cite(?=\{[^{},]*,\s*\*))"
    r"\{\s*([^{},\s#\\]+)\s*[,}]"
)
_ITEM_END = re.compile(r"\\(?:bibitem|harvarditem|bib)\b|\\end\{\w*(?:bibliography|biblist)\}|\Z")
_OWN_LIST = re.compile(r"\\begin\{(?:(?:mcite)?thebibliography|biblist)\}")
_WRITTEN_FILE = re.compile(
    r"(?ms)^[^%\n]*?\\begin\{filecontents\*?\}(?:\[[^\]]*\])?\{([^{}]*\.bib)\}(.*?)\\end\{filecontents"
)
_STYLE = re.compile(
    r"\\(?:usepackage|RequirePackage|documentclass|LoadClass)(?:\[([^\]]*)\])?\{([^{}]*)\}"
)


def _without_macro(path: str) -> str:
    """A macro at the start of a path is most often the project's own folder."""
    return re.sub(r"\A\\[A-Za-z]+\s*/", "", path.strip())


def _includes(
    file: File, source: str, macros: Mapping[str, tex_macros.Wrapper], constants: Mapping[str, str]
) -> list[str]:
    names = included_by(source)
    names += [name for use in tex_macros.uses(macros, source) for name in use.handed_on()]
    names += included_in(file.preview) if file.suffix == ".rnw" else []
    for options, listed in _STYLE.findall(source):
        if listed == "subfiles":  # it takes its preamble from the main file
            names.append(options)
        names += [f"{name.strip()}{suffix}" for name in listed.split(",") for suffix in _STYLES]
    names += [tex_macros.expanded(name, constants) for name in names if "\\" in name]
    return list(map(_without_macro, names))


def _libraries(
    text: Text, root: str, kinds: set[str], constants: Mapping[str, str]
) -> Iterator[NamedLibrary]:
    # LaTeX is run in the root's folder, or in one above it.
    folders = [paths.parent(root), paths.parent(text.path), *paths.ancestors(root)]
    for command in _LIBRARY.finditer(text.value):
        if command["kind"] and command["kind"] not in kinds:  # such as \bibliographystyle
            continue
        suffix = "" if command["whole"] else ".bib"
        for name in _NAME.finditer(text.value, *command.span("names")):
            typed_name = re.sub(r"\\subfix\{([^{}]*)\}", r"\1", name[0]).replace('"', "")
            if re.search(r"[#$]|\{\{", typed_name):  # in a definition, or in a template
                continue
            for meant in _NAME.findall(tex_macros.expanded(typed_name, constants)):
                written = _without_macro(meant).removesuffix(suffix) + suffix
                library = library_at(written, folders, text.span(*name.span()))
                # The macro may name a folder on its author's machine, of which this is a clone.
                unexpanded = _without_macro(typed_name).removesuffix(suffix) + suffix
                if unexpanded != written and "\\" not in unexpanded:
                    others = library_at(unexpanded, folders, None).places
                    library = library._replace(places=[*library.places, *others])
                yield library._replace(is_supplied=written in _JOURNAL_NAMES)


def _items(text: Text) -> Iterator[Entry]:
    for item in _ITEM.finditer(text.value):
        end = _ITEM_END.search(text.value, item.end(), item.end() + 5000)
        words = text.value[item.end() : end.start() if end else None] if "item" in item[0] else ""
        at = text.span(*item.span(1))
        own = mentioned_in(words.replace("\\_", "_"), is_remark=False)
        identifiers = {kind: EntryField(name, at) for kind, name in own.items()}
        yield Entry(item[1], at, identifiers, partial(_work, words))


def _work(words: str) -> Work:
    return typed(plain_text(words))


def _dialect(source: str) -> Dialect:
    if "\\addbibresource" not in source and "{biblatex" not in source:
        return Dialect.BIBTEX
    return Dialect.BIBTEX if re.search(r"backend\s*=\s*bibtex", source) else Dialect.BIBLATEX


def _config_of(
    parts: list[File],
    texts: Mapping[str, Text],
    macros: list[tex_macros.Definition],
    constants: Mapping[str, dict[str, str]],
) -> ProjectConfig:
    """Of one work, whose root comes first. `constants` are those that each file itself defines."""
    root, own = parts[0].path, [texts[part.path] for part in parts]
    source = "\n".join(text.value for text in own)
    kinds = {
        kind
        for listed in re.findall(r"\\newcites\{([^{}]*)\}", source)
        for kind in re.findall(r"\w+", listed)
    }
    # Another paper in the repository may use the same name for something else.
    paths_here = {text.path for text in own}
    defined = [one for one in macros if one.path in paths_here or one.path.endswith(_STYLES)]
    shared = tex_macros.constants(defined) | {"jobname": paths.stem(root)}
    libraries = [
        library
        for text in own
        for library in _libraries(text, root, kinds, ChainMap(constants[text.path], shared))
    ]
    entries = [entry for text in own for entry in _items(text)]
    if not libraries and not _OWN_LIST.search(source):
        return ProjectConfig()
    for part in (part for part in parts if "{filecontents" in part.preview):
        for written in _WRITTEN_FILE.finditer(part.preview):
            entries += bibtex.entries_within(part, *written.span(2))
            name = written[1].replace("\\jobname", paths.stem(root))
            libraries = [
                one._replace(is_supplied=one.is_supplied or one.written == name)
                for one in libraries
            ]
    commands = ("cite", "citep", "citet", "citealp", "citealt", "nocite")
    return ProjectConfig(
        _dialect(source),
        libraries,
        entries,
        citing_macros=tex_macros.wrappers(defined, tex_macros.keys_given_in),
        citing_commands={command + kind for command in commands for kind in kinds},
    )


def _configs(folder: str, every: list[File]) -> dict[str, ProjectConfig]:
    """A file that several roots take in may cite the libraries of any."""
    texts = {file.path: Text(file.path, typeset(file.path, file.preview)) for file in every}
    defined = {path: list(tex_macros.definitions(path, text.value)) for path, text in texts.items()}
    # The reader finds the citing commands, whatever they now mean.
    macros = [macro for own in defined.values() for macro in own if not CITE.fullmatch(macro.name)]
    including, shared = tex_macros.wrappers(macros, included_by), tex_macros.constants(macros)
    constants = {path: tex_macros.constants(own) for path, own in defined.items()}
    files = {file.path: file for file in every}
    includes = {
        path: _includes(file, texts[path].value, including, ChainMap(constants[path], shared))
        for path, file in files.items()
    }
    configs: dict[str, ProjectConfig] = {}
    for parts in works(includes, ("", *_PARTS)):
        config = _config_of([files[part] for part in parts], texts, macros, constants)
        for part in parts if config.has_library else ():
            configs[part] = configs[part].joined(config) if part in configs else config
    return configs


def _with_search_path(library: NamedLibrary, context: Context) -> NamedLibrary:
    """latexmk may be told of other folders that hold libraries."""
    if any(map(context.exists, library.places)):
        return library
    places = list(library.places)
    for folder in dict.fromkeys(place.removesuffix(library.written) for place in library.places):
        for settings in filter(
            None, (context.lasting_file(folder + name) for name in ("latexmkrc", ".latexmkrc"))
        ):
            lists = re.findall(r"""BIBINPUTS['"]?\}?\s*[=,]\s*['"]([^'"]*)""", settings.preview)
            others = (other for listed in lists for other in re.findall(r"[^:;$]+", listed))
            places += [paths.join(folder, f"{other}/{library.written}") for other in others]
    return library._replace(places=places)


def project_config(path: str, context: Context) -> ProjectConfig | None:
    config = context.of_files(_configs, "", (*_PARTS, *_STYLES)).get(path)
    if config is None:
        return None
    libraries = (library for named in config.libraries for library in matching(named, context))
    return config._replace(libraries=[_with_search_path(one, context) for one in libraries])

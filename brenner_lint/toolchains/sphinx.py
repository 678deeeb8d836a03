"""Sphinx and Jupyter Book, which cite with sphinxcontrib-bibtex."""

import ast
import re
import warnings
from collections.abc import Iterator
from functools import partial

from brenner_lint import paths
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Place, Unreadable
from brenner_lint.toolchains import model
from brenner_lint.toolchains.including import wholes_of
from brenner_lint.toolchains.model import (
    Context,
    Dialect,
    Globs,
    Labels,
    NamedLibrary,
    ProjectConfig,
    libraries_in,
    library_at,
    library_of_code,
    matching,
    settings_in,
)

_SETTING = "bibtex_bibfiles"
_PAGES = (".md", ".markdown", ".ipynb", ".rst")


def _nodes(conf: File) -> list[ast.AST]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(conf.text.value)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Unreadable(Cause.SYNTAX, Place(conf.path), "it is not valid Python") from None


def _items(value: ast.expr, conf: File, follows_names: bool) -> Iterator[ast.expr]:
    if isinstance(value, ast.List | ast.Tuple):
        yield from (item for inner in value.elts for item in _items(inner, conf, follows_names))
    elif isinstance(value, ast.BinOp) and ast.List in (type(value.left), type(value.right)):
        yield from (
            item for side in (value.left, value.right) for item in _items(side, conf, follows_names)
        )
    elif isinstance(value, ast.Name) and follows_names:
        yield from list(_assigned(conf, value.id, follows_names=False)) or [value]
    else:
        yield value


def _assigned(conf: File, name: str, *, follows_names: bool = True) -> Iterator[ast.expr]:
    """The items of each list that `conf.py` gives a variable. It is read, never run."""
    for node in conf.once(_nodes):
        values: list[ast.expr] = []
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if any(isinstance(target, ast.Name) and target.id == name for target in targets):
                values = [node.value]
        elif isinstance(node, ast.Call) and ast.unparse(node.func).startswith(f"{name}."):
            values = node.args
        yield from (item for value in values for item in _items(value, conf, follows_names))


def _literal(node: ast.AST) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _library(node: ast.expr, conf: File) -> NamedLibrary:
    at, folders = (
        conf.text.line_at(conf.text.line_starts[node.lineno - 1]),
        [paths.parent(conf.path)],
    )
    if written := _literal(node):
        return library_at(written, folders, at)
    return library_of_code(ast.unparse(node), folders, at)


def _from_conf(conf: File) -> tuple[list[NamedLibrary], list[str]]:
    excluded = filter(None, map(_literal, _assigned(conf, "exclude_patterns")))
    return [_library(node, conf) for node in _assigned(conf, _SETTING)], list(excluded)


def _from_book(config: File) -> tuple[list[NamedLibrary], list[str]]:
    settings, folder = settings_in(config), paths.parent(config.path)
    owners = settings, settings["sphinx"]["config"]
    libraries = [library for owner in owners for library in libraries_in(owner[_SETTING], folder)]
    return libraries, settings["exclude_patterns"].texts()


def _contents(toc: File) -> Globs:
    entries = settings_in(toc).objects()
    names = (entry[key].text for entry in entries for key in ("root", "file", "glob"))
    return Globs(filter(None, names), paths.parent(toc.path))


def _labels(folder: str, files: list[File]) -> Labels:
    prefixes = (re.findall(r":keyprefix:[ ]+([^\s\\]+)", file.preview) for file in files)
    return Labels(key_prefixes=sorted({prefix for own in prefixes for prefix in own}))


def _listed_names(folder: str, files: list[File]) -> set[str]:
    """The last part of each line that may be an entry of a toctree."""
    lines = (
        line for file in files if "toctree" in file.preview for line in file.preview.split("\n")
    )
    return {paths.stem(line.rpartition("<")[2].strip(" \t>")) for line in lines}


def _is_built(path: str, project: File, excluded: list[str], context: Context) -> bool:
    folder = paths.parent(project.path)
    if path in Globs([*excluded, "_build", "**/.*"], folder):
        return False
    is_book = project.suffix != ".py"
    builds_all = not is_book or settings_in(project)["only_build_toc_files"].value is not True
    if builds_all and not model.is_about_the_project(path):
        return True
    if not is_book:
        return paths.stem(path) in context.of_files(_listed_names, folder, _PAGES)
    toc = context.lasting_file(paths.child(folder, "_toc.yml"))
    return toc is not None and toc.once(_contents).has_page(path)


def project_config(path: str, context: Context) -> ProjectConfig | None:
    project = model.nearest(model.PROJECT_FILES["sphinx"], path, context)
    if project is None or _SETTING not in project.preview or paths.suffix(path) not in _PAGES:
        return None
    folder = paths.parent(project.path)
    libraries, excluded = project.once(_from_conf if project.suffix == ".py" else _from_book)
    is_built = partial(_is_built, project=project, excluded=excluded, context=context)
    if not is_built(path) and not any(map(is_built, wholes_of(path, folder, _PAGES, context))):
        return None
    labels = partial(context.of_files, _labels, folder, _PAGES)
    libraries = [library for named in libraries for library in matching(named, context)]
    return ProjectConfig(Dialect.SPHINX, libraries, labels=labels)

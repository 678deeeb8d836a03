"""Sphinx and Jupyter Book, which cite with sphinxcontrib-bibtex."""

import ast
import warnings
from collections.abc import Iterator

from brenner_lint import paths
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Place, Unreadable
from brenner_lint.toolchains import model
from brenner_lint.toolchains.model import (
    Context,
    Dialect,
    Globs,
    NamedLibrary,
    ProjectConfig,
    libraries_in,
    library_at,
    settings_in,
)

_SETTING = "bibtex_bibfiles"


def _nodes(conf: File) -> list[ast.AST]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(conf.text.value)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Unreadable(Cause.SYNTAX, Place(conf.path), "it is not valid Python") from None


def _assigned(conf: File, name: str) -> Iterator[ast.expr]:
    """The items of each list that `conf.py` gives a variable. It is read, never run."""
    for node in conf.once(_nodes):
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) and node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if any(isinstance(target, ast.Name) and target.id == name for target in targets):
                yield from (
                    node.value.elts
                    if isinstance(node.value, ast.List | ast.Tuple)
                    else [node.value]
                )
        elif isinstance(node, ast.Call) and ast.unparse(node.func).startswith(f"{name}."):
            yield from node.args


def _literal(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _library(node: ast.expr, conf: File) -> NamedLibrary:
    at = conf.text.line_at(conf.text.line_starts[node.lineno - 1])
    if (written := _literal(node)) is None:  # it is worked out when Sphinx runs
        return NamedLibrary(ast.unparse(node), [], at)
    return library_at(written, [paths.parent(conf.path)], at)


def _from_conf(conf: File) -> tuple[list[NamedLibrary], list[str]]:
    excluded = filter(None, map(_literal, _assigned(conf, "exclude_patterns")))
    return [_library(node, conf) for node in _assigned(conf, _SETTING)], list(excluded)


def _from_book(config: File) -> tuple[list[NamedLibrary], list[str]]:
    settings, folder = settings_in(config), paths.parent(config.path)
    owners = settings, settings["sphinx"]["config"]
    libraries = [
        named_library for owner in owners for named_library in libraries_in(owner[_SETTING], folder)
    ]
    return libraries, settings["exclude_patterns"].texts()


def _contents(toc: File) -> Globs:
    entries = settings_in(toc).objects()
    names = (entry[key].text for entry in entries for key in ("root", "file", "glob"))
    return Globs(filter(None, names), paths.parent(toc.path))


def _is_in_contents(path: str, project: File, context: Context) -> bool:
    """Only where Jupyter Book is told to build nothing else."""
    if project.suffix == ".py" or settings_in(project)["only_build_toc_files"].value is not True:
        return True
    toc = context.lasting_file(paths.child(paths.parent(project.path), "_toc.yml"))
    return toc is not None and toc.once(_contents).has_page(path)


def project_config(path: str, context: Context) -> ProjectConfig | None:
    project = model.nearest(model.PROJECT_FILES["sphinx"], path, context)
    if (
        project is None
        or _SETTING not in project.preview
        or paths.suffix(path) not in (".md", ".ipynb")
    ):
        return None
    folder = paths.parent(project.path)
    libraries, excluded = project.once(_from_conf if project.suffix == ".py" else _from_book)
    is_excluded = path in Globs([*excluded, "_build", "**/.*"], folder)
    if is_excluded or not _is_in_contents(path, project, context):
        return None
    return ProjectConfig(Dialect.SPHINX, libraries)

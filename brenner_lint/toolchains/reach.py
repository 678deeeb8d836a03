"""Which files may become documents, or change libraries, when another file changes."""

from collections.abc import Callable
from typing import NamedTuple

from brenner_lint import paths
from brenner_lint.formats import layout
from brenner_lint.syntax.file import File

STYLE_SUFFIXES = (".sty", ".cls")  # read only for the macros that they define
LATEX_SUFFIXES = (".tex", ".bbl", *STYLE_SUFFIXES)
_INCLUDING = ("{{< include", "child")  # Quarto's and knitr's ways to bring in another file


class Reach(NamedTuple):
    folder: str
    suffixes: tuple[str, ...]

    def holds(self, path: str) -> bool:
        return paths.suffix(path) in self.suffixes


def is_project_file(path: str) -> bool:
    name = paths.name(path)
    is_read_beside_one = name.startswith(("_quarto-", "_bookdown.", "_toc.", "manual-references"))
    return name in layout.PROJECT_FILES or is_read_beside_one


def reach_of(path: str, open_file: Callable[[str], File | None]) -> Reach | None:
    suffix = paths.suffix(path)
    if is_project_file(path):
        return Reach(paths.parent(path), layout.DOCUMENT_SUFFIXES)
    if suffix == ".bib":  # MyST takes in every one that it finds
        projects = (
            folder for folder in paths.ancestors(path) if open_file(paths.child(folder, "myst.yml"))
        )
        return next((Reach(folder, (".md", ".ipynb")) for folder in projects), None)
    if suffix in LATEX_SUFFIXES:
        return Reach("", (".tex",))
    is_authored = suffix in (".qmd", ".rmd")
    if (
        is_authored
        and (file := open_file(path))
        and any(sign in file.preview for sign in _INCLUDING)
    ):
        return Reach("", (".qmd", ".rmd", ".md"))
    return None

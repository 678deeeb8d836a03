"""Files that are rendered as parts of others, by Quarto's shortcode or knitr's child chunks."""

import re
from collections.abc import Callable

from brenner_lint import paths
from brenner_lint.formats.document import Context
from brenner_lint.syntax.file import File

_INCLUDE = re.compile(
    r"""\{\{<\s*include\s+["']?([^"'>\n]+?)["']?\s*>\}\}|child\b[^\n"']{0,8}["']([^"'\n]+)["']"""
)


def _includes(files: list[File]) -> dict[str, list[str]]:
    return {
        file.path: [shortcode or child for shortcode, child in _INCLUDE.findall(file.preview)]
        for file in files
    }


def includers(
    path: str, folder: str, is_rendered: Callable[[str], bool], context: Context
) -> list[str]:
    """The files through which a rendered one takes this one in. Empty if none does."""
    includes = context.of_files(_includes, folder, (".qmd", ".rmd"))
    found, pending = [], [path]
    while pending:
        part = pending.pop()
        for whole, names in includes.items():
            starts = (paths.parent(whole), folder)
            is_taken_in = any(
                paths.join(start, name.lstrip("/")) == part for name in names for start in starts
            )
            if is_taken_in and whole not in found:
                found.append(whole)
                pending.append(whole)
    return found if any(map(is_rendered, found)) else []

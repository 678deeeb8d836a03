"""Files that are rendered as parts of others, by Quarto's shortcode or knitr's child chunks."""

import re
from collections.abc import Callable

from brenner_lint import paths
from brenner_lint.syntax.file import File
from brenner_lint.toolchains.model import Context

_INCLUDE = re.compile(
    r"""\{\{<\s*include\s+["']?([^"'>\n]+?)["']?\s*>\}\}|child\b[^\n"']{0,8}["']([^"'\n]+)["']"""
)


def _includers(folder: str, files: list[File]) -> dict[str, list[str]]:
    includers: dict[str, list[str]] = {}
    for file in files:
        for shortcode, child in _INCLUDE.findall(file.preview):
            for start in (paths.parent(file.path), folder):
                part = paths.join(start, (shortcode or child).lstrip("/"))
                includers.setdefault(part, []).append(file.path)
    return includers


def is_included(
    path: str, folder: str, is_rendered: Callable[[str], bool], context: Context
) -> bool:
    """Whether a rendered file of the project takes this one in, directly or through others."""
    includers = context.of_files(_includers, folder, (".qmd", ".rmd"))
    seen, pending = {path}, [path]
    while pending:
        wholes = set(includers.get(pending.pop(), ())) - seen
        if any(map(is_rendered, wholes)):
            return True
        seen |= wholes
        pending += wholes
    return False

"""A linter for research repositories.

The names in `__all__` are the whole public API. Every submodule is private.
"""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

import brenner_lint  # so that the annotation of `lint` resolves at run time too
from brenner_lint.errors import UsageError

if TYPE_CHECKING:
    from brenner_lint.report import CitationCounts, Diagnostic, QuoteCounts, Report, SourceCounts

__version__ = "0.1.0"
__all__ = [
    "CitationCounts",
    "Diagnostic",
    "QuoteCounts",
    "Report",
    "SourceCounts",
    "UsageError",
    "lint",
]


def __getattr__(name: str) -> type:
    """The result types load on first use, which spares a commit that has nothing to check."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from brenner_lint import report

    kind: type = getattr(report, name)
    return kind


def lint(
    paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str] = (),
) -> "brenner_lint.Report":
    """Check files or folders, as `brenner-lint check` does. With none, check the current folder.

    Raises `UsageError` for a path that does not exist or an invalid configuration.
    """
    from brenner_lint.engine.request import Request
    from brenner_lint.engine.run import run
    from brenner_lint.engine.scopes import Named

    named = [paths] if isinstance(paths, str | os.PathLike) else paths
    return run(Request(Named([os.fspath(path) for path in named]), cache=False)).report

"""A linter for research repositories.

The names in `__all__` are the whole public API. Every submodule is private.
"""

import os
from collections.abc import Iterable

from brenner_lint.errors import UsageError
from brenner_lint.report import CitationCounts, Diagnostic, QuoteCounts, Report

__version__ = "0.1.0"
__all__ = ["CitationCounts", "Diagnostic", "QuoteCounts", "Report", "UsageError", "lint"]


def lint(paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str] = ()) -> Report:
    """Check files or folders, as `brenner-lint check` does. With none, check the current folder.

    Raises `UsageError` for a path that does not exist or an invalid configuration.
    """
    from brenner_lint.engine.request import Request
    from brenner_lint.engine.run import run
    from brenner_lint.engine.scopes import Named

    named = [paths] if isinstance(paths, str | os.PathLike) else paths
    return run(Request(Named([os.fspath(path) for path in named]), cache=False)).report

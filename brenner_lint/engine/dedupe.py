"""A fault is reported once, however many files lead to it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from brenner_lint import paths
from brenner_lint.checked import Found, Results
from brenner_lint.trees.base import Tree

if TYPE_CHECKING:
    from brenner_lint.report import Diagnostic


def _target(path: str, tree: Tree) -> str:
    for _ in range(paths.MOST_LINKS):
        if (target := tree.link_target(path)) is None:
            break
        path = target
    return path


def _substance(reported: Found) -> tuple[object, ...]:
    diagnostic = reported.diagnostic
    return diagnostic.rule, diagnostic.line, diagnostic.column, diagnostic.message


def targets(checked: Iterable[str], tree: Tree) -> dict[str, str]:
    """Each link among these files, with the file that it ends at."""
    return {path: target for path in checked if (target := _target(path, tree)) != path}


def without_twins(results: Results, links: dict[str, str]) -> Results:
    """A link keeps the problems that come of its own name or place."""
    kept = dict(results)
    for link, target in links.items():
        if target in results:
            seen = set(map(_substance, results[target].found))
            own = [reported for reported in results[link].found if _substance(reported) not in seen]
            kept[link] = results[link]._replace(found=own)
            if not own and not kept[link].faults and kept[link].tally == results[target].tally:
                del kept[link]
    return kept


def without_repeats(results: Results) -> Results:
    """Every chapter of a book finds the same fault in the project's settings."""
    seen: set[Diagnostic] = set()
    kept = dict(results)
    for path in sorted(results):
        if every := results[path].found:
            kept[path] = results[path]._replace(
                found=[reported for reported in every if reported.diagnostic not in seen]
            )
            seen.update(reported.diagnostic for reported in every)
    return kept

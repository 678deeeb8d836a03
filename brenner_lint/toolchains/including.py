"""Files that are typeset as parts of others."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from brenner_lint import paths
from brenner_lint.prose.includes import included_in
from brenner_lint.syntax.file import File
from brenner_lint.toolchains.model import Context


def _reached(
    root: str, includes: Mapping[str, Sequence[str]], suffixes: Sequence[str]
) -> list[str]:
    """The root and all that it reaches, each once, so that a circle ends."""
    parts, pending = {root: None}, [root]
    while pending:
        whole = pending.pop()
        for name in includes[whole]:
            # A path from the top, as Typst has them, starts at a folder that we can only guess.
            folders = paths.ancestors(root) if name[:1] == "/" else map(paths.parent, (root, whole))
            stem = name.lstrip("/").removesuffix(".tex")
            places = (paths.join(at, stem + suffix) for at in folders for suffix in suffixes)
            part = next((place for place in places if place in includes), None)
            if part and part not in parts:
                parts[part] = None
                pending.append(part)
    return list(parts)


def works(includes: Mapping[str, Sequence[str]], suffixes: Sequence[str]) -> Iterator[list[str]]:
    """The files of each work, its root first. An included name may lack one of the suffixes."""
    reached = {path: _reached(path, includes, suffixes) for path in includes}
    covered: set[str] = set()
    for root in sorted(includes, key=lambda path: -len(reached[path])):
        if root not in covered:
            covered.update(reached[root])
            yield reached[root]


def _included_by(file: File) -> list[str]:
    return included_in(file.preview)


def _includers(folder: str, files: list[File]) -> dict[str, list[str]]:
    includers: dict[str, list[str]] = {}
    for file in files:
        for name in file.cached("includes", partial(_included_by, file)):
            for start in paths.ancestors(file.path):  # its own folder, or the project's
                includers.setdefault(paths.join(start, name.lstrip("/")), []).append(file.path)
    return includers


def wholes_of(path: str, folder: str, suffixes: tuple[str, ...], context: Context) -> list[str]:
    """The files of some types that take this one in, directly or through others."""
    includers = context.of_files(_includers, folder, suffixes)
    wholes = [path]
    for part in wholes:
        wholes += [whole for whole in dict.fromkeys(includers.get(part, ())) if whole not in wholes]
    return wholes[1:]

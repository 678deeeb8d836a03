"""Each kind of question that `Repo` records: how to answer it, and which changes bear on it."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from brenner_lint import paths
from brenner_lint.checked import ANY_NAME, Watch
from brenner_lint.formats.registry import FINDING
from brenner_lint.repo.snapshot import Snapshot
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.toolchains.model import PROJECT_NAMES

_PROJECT_FILE = "|".join(map(re.escape, PROJECT_NAMES))


class QuestionKind(NamedTuple):
    """Both are given a snapshot, a configuration and the question's argument."""

    answer: Callable[[Snapshot, Config, str], str]
    watches: Callable[[Snapshot, Config, str], Iterable[Watch]] = lambda *_: ()


def _digest(file: File | None) -> str:
    return file.digest if file else ""


def _ending_in(suffixes: Iterable[str]) -> str:
    return f"(?is:.*(?:{'|'.join(map(re.escape, suffixes))}))"


def _the_path(snapshot: Snapshot, config: Config, path: str) -> Iterator[Watch]:
    yield Watch(path)


def _children(snapshot: Snapshot, config: Config, asked: str) -> Iterator[Watch]:
    folder, names = asked.split("\0")
    yield Watch(folder, names)


def _findings(snapshot: Snapshot, config: Config, folder: str) -> Iterator[Watch]:
    yield Watch(folder, ANY_NAME if FINDING.name in config.files else _ending_in(FINDING.suffixes))


def _project_files(snapshot: Snapshot, config: Config, folder: str) -> Iterator[Watch]:
    return (Watch(above, _PROJECT_FILE) for above in (folder, *paths.ancestors(folder)))


def _of_types(snapshot: Snapshot, config: Config, asked: str) -> Iterator[Watch]:
    folder, *suffixes = asked.split("\0")
    yield Watch(folder, _ending_in(suffixes), is_deep=True)


def _spellings(snapshot: Snapshot, config: Config, path: str) -> Iterator[Watch]:
    yield Watch("", _ending_in([paths.suffix(path)]), is_deep=True)


def _all_copies(snapshot: Snapshot, config: Config, _: str) -> Iterator[Watch]:
    return (Watch(folder, ANY_NAME, is_deep=True) for folder in config.sources)


def _copies(snapshot: Snapshot, config: Config, source: str) -> Iterator[Watch]:
    index = snapshot.copy_index(config)
    yield from _all_copies(snapshot, config, "")
    yield from map(Watch, index.named_paths(source))
    yield from (Watch(copy.path) for copy in index.copies(source))


QUESTIONS = {
    "file": QuestionKind(lambda snapshot, _, path: _digest(snapshot.file(path)), _the_path),
    "exists": QuestionKind(lambda snapshot, _, path: str(bool(snapshot.blob(path))), _the_path),
    "named": QuestionKind(lambda snapshot, _, path: _digest(snapshot.named_file(path)), _the_path),
    "children": QuestionKind(
        lambda snapshot, _, asked: "\0".join(snapshot.children(*asked.split("\0"))), _children
    ),
    "findings": QuestionKind(
        lambda snapshot, _, folder: snapshot.findings_digest(folder), _findings
    ),
    "projects": QuestionKind(
        lambda snapshot, _, folder: "\0".join(snapshot.project_files(folder)), _project_files
    ),
    "types": QuestionKind(
        lambda snapshot, _, asked: snapshot.types_digest(*asked.split("\0")), _of_types
    ),
    "spelling": QuestionKind(
        lambda snapshot, _, path: snapshot.other_spelling(path) or "", _spellings
    ),
    "any copy": QuestionKind(
        lambda snapshot, config, _: str(snapshot.copy_index(config).is_empty), _all_copies
    ),
    "copies": QuestionKind(
        lambda snapshot, config, name: snapshot.copy_index(config).answer(name), _copies
    ),
    # History differs only for a file that has itself changed.
    "earlier": QuestionKind(
        lambda snapshot, _, path: " ".join(map(_digest, snapshot.earlier(path)))
    ),
    "base folder": QuestionKind(lambda snapshot, _, folder: snapshot.base_folder_ids(folder)),
    "merged": QuestionKind(lambda snapshot, *_: str(snapshot.merged)),
}

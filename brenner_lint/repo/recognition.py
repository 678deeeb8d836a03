"""Which formats a file is in. Other people's files with the same names must stay silent."""

from brenner_lint import paths
from brenner_lint.formats import layout, registry
from brenner_lint.formats.document import parse
from brenner_lint.formats.registry import ARTIFACT, BIB, DOCUMENT, FINDING, Format
from brenner_lint.formats.whole_file import bulk_kind
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.snapshot import Snapshot
from brenner_lint.settings import Config
from brenner_lint.syntax.file import LFS_POINTER, File
from brenner_lint.syntax.text import Unreadable

_NOTHING = ("", "{}", "[]", "null")


def _has_lost_its_content(format: Format, file: File, config: Config) -> bool:
    try:
        parse(format.kind, file, config)
    except Unreadable:
        return True
    return file.suffix != ".parquet" and file.preview.strip() in _NOTHING


def _was_claimed(format: Format, file: File, repo: Repo) -> bool:
    """Emptying a file, or deleting its last finding, must not take it out of sight."""
    if format.name == DOCUMENT:  # an empty one has nothing to report, and a pointer has no prose
        return file.preview.startswith(LFS_POINTER.decode()) and any(
            format.kind.owns(earlier, repo) for earlier in repo.earlier_files(file)
        )
    if not any(map(format.kind.recognises, repo.earlier_files(file))):
        return False
    return format is FINDING or _has_lost_its_content(format, file, repo.config)


def formats_of(file: File, repo: Repo) -> list[Format]:
    configured = registry.configured(file.path, repo.config)
    formats: list[Format] = []
    has_prose = False
    for format in registry.candidates(file.path, repo.config):
        if format.name == DOCUMENT and has_prose:
            continue  # an artifact or a findings file checks its own prose
        if format in configured or format.kind.owns(file, repo) or _was_claimed(format, file, repo):
            formats.append(format)
            has_prose = has_prose or (format in (ARTIFACT, FINDING) and file.suffix == ".md")
    if has_prose:
        formats = [format for format in formats if format.name != DOCUMENT]
    if has_prose and BIB not in formats and BIB.kind.recognises(file):
        formats.append(BIB)
    return formats


def may_be_bulk(path: str, snapshot: Snapshot, config: Config) -> bool:
    """Whether this is a paper or dataset that git would take, in a sources or thread's folder."""
    thread = layout.thread_holding(path)
    in_thread = thread is not None and paths.within(path, thread.folder)
    if not snapshot.view.in_git or not (in_thread or config.is_in_sources(path)):
        return False
    if thread and path in (thread.pack, thread.rendering, *thread.artifacts):
        return False
    file = snapshot.file(path) if snapshot.view.tree.blob(path) else None
    return bool(file and bulk_kind(path, file.blob.size) and snapshot.view.tree.files(path))


def is_among_research(path: str, repo: Repo) -> bool:
    """Other people have folders named `artifacts` too."""
    thread = layout.thread_of(path)
    own = (thread.pack, thread.rendering, *thread.artifacts)
    return repo.config.is_in_sources(path) or any(map(repo.exists, own))

"""The other files of a research thread."""

from collections.abc import Collection
from typing import NamedTuple

from brenner_lint.formats.document import Document
from brenner_lint.formats.layout import Thread, thread_holding
from brenner_lint.formats.prose_document import ProseDocument
from brenner_lint.formats.threads.pack import Pack
from brenner_lint.repo.repo import Repo


class Evidence(NamedTuple):
    """A thread's pack, as those who cite it see it."""

    pack: Pack | None
    unreadable: bool
    is_thread: bool = True  # false for a document that lies in none

    def lacks(self, reference: str) -> bool:
        """Whether an id is surely absent. A pack that does not parse reports that itself."""
        return self.pack.lacks(reference) if self.pack else not self.unreadable


def evidence_of(thread: Thread, repo: Repo) -> Evidence:
    pack = repo.load(Pack, thread.pack)
    return Evidence(pack, unreadable=pack is None and repo.exists(thread.pack))


def evidence_for(document: Document, repo: Repo) -> Evidence:
    """Other people have folders named `artifacts` too, with neither a pack nor an artifact."""
    thread = document.thread if isinstance(document, ProseDocument) else None
    if thread is None:
        return Evidence(None, unreadable=False, is_thread=False)
    evidence = evidence_of(thread, repo)
    is_artifact = document.path in thread.artifacts or thread_holding(document.path) is None
    is_thread = (
        evidence.pack or evidence.unreadable or is_artifact or repo.exists(thread.artifacts[0])
    )
    return evidence._replace(is_thread=bool(is_thread))


def item_ids(thread: Thread, repo: Repo) -> Collection[str] | None:
    """The items of the thread's artifact, or None if it has none that can be read."""
    ids: dict[str, None] | None = None
    for path in filter(repo.exists, thread.artifacts):
        from brenner_lint.formats.threads.artifact import Artifact

        if (artifact := repo.load(Artifact, path)) is None:
            return None
        ids = (ids or {}) | dict.fromkeys(item.id for item in artifact.items)
    return ids

"""The other files of a research thread."""

from collections.abc import Collection
from typing import NamedTuple

from brenner_lint.formats.layout import Thread
from brenner_lint.formats.pack import Pack
from brenner_lint.repo.repo import Repo


class Evidence(NamedTuple):
    """A thread's pack, as those who cite it see it."""

    pack: Pack | None
    unreadable: bool

    def lacks(self, reference: str) -> bool:
        """Whether an id is surely absent. A pack that does not parse reports that itself."""
        return self.pack.lacks(reference) if self.pack else not self.unreadable


def evidence_of(thread: Thread, repo: Repo) -> Evidence:
    pack = repo.load(Pack, thread.pack)
    return Evidence(pack, unreadable=pack is None and repo.exists(thread.pack))


def item_ids(thread: Thread, repo: Repo) -> Collection[str] | None:
    """The items of the thread's artifact, or None if it has none that can be read."""
    ids: dict[str, None] | None = None
    for path in filter(repo.exists, thread.artifacts):
        from brenner_lint.formats.artifact import Artifact

        if (artifact := repo.load(Artifact, path)) is None:
            return None
        ids = (ids or {}) | dict.fromkeys(item.id for item in artifact.items)
    return ids

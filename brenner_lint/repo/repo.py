"""A rule's window on the repository.

It records what was asked. That is the cache's key, and all that we know of what depends on what.
"""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from brenner_lint.checked import Question, Watch
from brenner_lint.formats.document import Document, parse
from brenner_lint.formats.layout import LOCK, is_pack, lock_paths, thread_of
from brenner_lint.repo.questions import QUESTIONS
from brenner_lint.repo.snapshot import Snapshot
from brenner_lint.settings import Config
from brenner_lint.sources.copies import Copy
from brenner_lint.sources.copy_index import CopyIndex
from brenner_lint.sources.identifiers import canonical
from brenner_lint.sources.lock import Lock, LockLine
from brenner_lint.sources.references import search_name
from brenner_lint.sources.source import Source
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable

if TYPE_CHECKING:
    from brenner_lint.formats.threads.transcript import Transcript

D = TypeVar("D", bound=Document)
A = TypeVar("A")
R = TypeVar("R")


def _is_same(copy: File, quoting: File) -> bool:
    if copy.path == quoting.path or (
        is_pack(quoting.path) and copy.path == thread_of(quoting.path).rendering
    ):
        return True
    return copy.blob.size == quoting.blob.size and copy.digest == quoting.digest


class Repo:
    def __init__(
        self, snapshot: Snapshot, config: Config, enabled: Callable[[str], bool], recording: bool
    ) -> None:
        self.config = config
        self.enabled = enabled
        self.asked: dict[Question, str] = {}
        self.watches: set[Watch] = set()
        self.can_be_asked_again = recording  # under this configuration
        self.notes: list[str] = []
        self.libraries: set[str] = set()  # that the file names, and that are checked in their turn
        self.progress = snapshot.progress
        self._snapshot = snapshot
        self._recording = recording
        self._results: dict[object, Any] = {}

    def _record(self, kind: str, argument: str = "") -> None:
        if self._recording and (kind, argument) not in self.asked:
            answer, watches = QUESTIONS[kind]
            self.asked[kind, argument] = answer(self._snapshot, self.config, argument)
            self.watches.update(watches(self._snapshot, self.config, argument))

    def once(self, work: Callable[[A, "Repo"], R], document: A) -> R:
        """A result that several rules need for one document, worked out by the first to ask."""
        key = (work, id(document))
        if key not in self._results:
            self._results[key] = work(document, self)
        result: R = self._results[key]
        return result

    def forget(self) -> None:
        """The results of `once` refer back to it, and would wait for the garbage collector."""
        self._results.clear()

    def of_folder(self, work: Callable[[str, "Repo"], R], folder: str) -> R:
        """A result that the findings of a folder share. `work` reads only such files."""
        self._record("findings", folder)
        unrecorded = Repo(self._snapshot, self.config, self.enabled, recording=False)
        return self._snapshot.shared((work, folder), lambda: work(folder, unrecorded))

    def of_files(
        self, work: Callable[[str, list[File]], R], folder: str, suffixes: tuple[str, ...]
    ) -> R:
        """A result that many files need, from all the files of some types under a folder."""
        self._record("types", "\0".join([folder, *suffixes]))
        snapshot = self._snapshot
        return snapshot.shared(
            (work, folder), lambda: work(folder, snapshot.files_of_types(folder, *suffixes))
        )

    def project_files(self, folder: str) -> list[str]:
        self._record("projects", folder)
        return self._snapshot.project_files(folder)

    def lasting_file(self, path: str) -> File | None:
        """A file that many others read. One that the settings name may be ignored, or outside."""
        if path in self.config.libraries and self._snapshot.blob(path) is None:
            self._record("named", path)
            return self._snapshot.named_file(path)
        file = self._snapshot.lasting_file(path)
        self._record("file", path)
        return file

    def for_file(self, path: str) -> "Repo":
        """As another file's rules would see the repository. What they ask is recorded here too."""
        other = Repo(self._snapshot, self._snapshot.config_for(path), self.enabled, self._recording)
        other.asked, other.watches = self.asked, self.watches
        self.can_be_asked_again &= other.config is self.config
        return other

    def exists(self, path: str) -> bool:
        self._record("exists", path)
        return self._snapshot.blob(path) is not None

    def file(self, path: str) -> File | None:
        self._record("file", path)
        return self._snapshot.file(path)

    def other_spelling(self, path: str) -> str | None:
        """Of a path that is missing: the file whose name differs only in case or in its accents."""
        self._record("spelling", path)
        return self._snapshot.other_spelling(path)

    def children(self, folder: str, names: str) -> list[str]:
        """The files of a folder whose whole names match a pattern."""
        self._record("children", f"{folder}\0{names}")
        return self._snapshot.children(folder, names)

    def _parsed(self, kind: type[D], file: File | None) -> D | None:
        try:
            return parse(kind, file, self.config) if file else None
        except Unreadable:
            return None

    def load(self, kind: type[D], path: str, noting: str = "") -> D | None:
        """Another file, or None if it is absent or cannot be read.

        A claimed file reports that itself. For any other, `noting` says what follows from it.
        """
        try:
            file = self.file(path)
            return parse(kind, file, self._snapshot.config_for(path)) if file else None
        except Unreadable as error:
            if noting:
                self.notes.append(f"{path} cannot be read, {noting} ({error})")
            return None

    def earlier_files(self, file: File) -> list[File]:
        """The file in each base commit where it was different."""
        self._record("earlier", file.path)
        return [old for old in self._snapshot.earlier(file.path) if old.digest != file.digest]

    def bases(self, document: D) -> list[D]:
        """The document in each base commit where it was different and could be read."""
        key = (Repo.bases, id(document))
        if key not in self._results:
            files = self.earlier_files(document.file)
            parsed = (self._parsed(type(document), file) for file in files)
            self._results[key] = [base for base in parsed if base]
        bases: list[D] = self._results[key]
        return bases

    def sides(self, document: D) -> list[D]:
        """Like `bases`, with the document itself standing in for a base where it is the same."""
        digests = [old.digest for old in self._snapshot.earlier(document.path)]
        return self.bases(document) + [document] * digests.count(document.file.digest)

    @property
    def merged(self) -> bool:
        """Whether another line of work has joined since the base."""
        self._record("merged")
        return self._snapshot.merged

    @property
    def transcript(self) -> "Transcript | None":
        path = self.config.transcript
        if path is None:
            return None
        from brenner_lint.formats.threads.transcript import Transcript

        self._record("named", path)
        trusted = self._snapshot.view.trusted

        def read() -> Transcript | None:
            transcript = self._parsed(Transcript, self._snapshot.named_file(path))
            # Removing the transcript must not switch off the checks against it.
            if transcript is None and trusted and (blob := trusted.blob(path)):
                return self._parsed(Transcript, File(path, blob))
            return transcript

        transcript = self._snapshot.shared((Transcript, path), read)
        if transcript is None:
            self.notes.append(f"the transcript {path} cannot be read, so §n was taken on trust")
        return transcript

    def stored(self, name: str, read: Callable[[File], R]) -> R | None:
        """One of the files that lie beside the lock, if it is there."""
        places = lock_paths(self.config.folder, name)
        file = next(filter(None, map(self.lasting_file, places)), None)
        return self._snapshot.shared((read, file.path), lambda: read(file)) if file else None

    @cached_property
    def lock(self) -> Lock | None:
        if (lock := self.stored(LOCK, Lock)) and lock.faults:
            self.notes.append(
                f"{lock.path} is damaged, so some sources were not checked against it"
            )
        return lock

    def locked(self, source: str) -> list[LockLine]:
        """The lines of the lock that name a source, its own first."""
        return self.lock.about(canonical(source)) if self.lock else []

    @cached_property
    def copy_index(self) -> CopyIndex:
        """For commands. Rules ask through the methods below, which record the question."""
        return self._snapshot.copy_index(self.config)

    @cached_property
    def has_copies(self) -> bool:
        self._record("any copy")
        return not self.copy_index.is_empty

    def _filed_as(self, source: str) -> list[Copy]:
        if self.copy_index.may_hold(source):
            self._record("copies", source)
            return self.copy_index.copies(source)
        self._record("any copy")
        return []

    def _joined_by_lock(self, names: set[str]) -> set[str]:
        return names.union(*(line.names for name in names for line in self.locked(name)))

    def names_of(self, source: str) -> set[str]:
        """Each identifier that the lock or a copy gives to the same work."""
        names = self._joined_by_lock({canonical(source)})
        if not self.has_copies:
            return names
        copies = (copy for name in sorted(names) for copy in self._filed_as(name))
        return self._joined_by_lock(names.union(*(copy.identifiers for copy in copies)))

    def one_name_each(self, sources: Iterable[str]) -> dict[str, str]:
        """For each source, a name that all those of the same work share."""
        shared: dict[str, str] = {}
        found = {}
        for source in sources:
            names = self.names_of(source)
            taken = (shared[name] for name in sorted(names) if name in shared)
            found[source] = next(taken, canonical(source))
            shared |= dict.fromkeys(names, found[source])
        return found

    def copies(self, source: str) -> list[Copy]:
        """The local copies of a source, under any of its identifiers."""
        copies = self._filed_as(source)
        if self.has_copies and all(copy.is_partial for copy in copies):
            others = sorted(self.names_of(source) - {canonical(source)})
            every = [*copies, *(copy for name in others for copy in self._filed_as(name))]
            return list({copy.path: copy for copy in every}.values())
        return copies

    def copies_of(self, source: Source, apart_from: File) -> list[Copy]:
        """A file never verifies its own quotations, under any name or through its rendering."""
        names = [*source.identifiers, *source.copy_names]
        if self.has_copies and self.lock and self.lock.has_searches:
            names += filter(None, [search_name(source)])
        found = {copy.path: copy for name in names for copy in self.copies(name)}
        return [copy for copy in found.values() if not _is_same(copy.file, apart_from)]

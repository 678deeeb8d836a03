"""Finds the thread that a command is about, and changes its pack safely."""

import contextlib
import os
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import cached_property

from brenner_lint import paths
from brenner_lint.engine.project import Project
from brenner_lint.engine.workspace import Workspace, current
from brenner_lint.errors import UsageError
from brenner_lint.formats import layout
from brenner_lint.formats.layout import Thread
from brenner_lint.formats.threads.pack import Pack
from brenner_lint.formats.threads.rendering import first_difference, is_own_notes, render
from brenner_lint.phrases import did_you_mean, quoted
from brenner_lint.repo.repo import Repo
from brenner_lint.settings import Config
from brenner_lint.syntax import json_edits
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Edit, Text, Unreadable, where
from brenner_lint.trees.base import MemoryBlob
from brenner_lint.trees.disk import WorkTree
from brenner_lint.writer import Write


class Refused(UsageError):
    """The command is sound, but the research files are not as it needs them. Exit status 1."""

    status = 1


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def thread_here(workspace: Workspace) -> Thread | None:
    return layout.thread_holding(paths.child(workspace.path_of("."), layout.PACK))


def _only_thread(workspace: Workspace) -> Thread:
    listed = set(Project(workspace).view.tree.files(""))
    threads = set(filter(None, map(layout.thread_holding, listed)))
    real = [
        thread for thread in threads if not {thread.pack, thread.artifacts[0]}.isdisjoint(listed)
    ]
    if len(real) != 1:
        raise UsageError("give --thread-id, or run this inside a thread's folder")
    return real[0]


def find_thread(thread_id: str | None, workspace: Workspace | None = None) -> "ThreadFolder":
    workspace = workspace or current()
    if thread_id is None:
        return ThreadFolder(workspace, thread_here(workspace) or _only_thread(workspace))
    if not thread_id.isprintable() or re.search(r'[/\\:*?"<>|]|\A(?:\.|\s|\Z)|[.\s]\Z', thread_id):
        raise UsageError(f"{quoted(thread_id)} cannot be a thread id: it must be one folder's name")
    inside = paths.child(workspace.path_of("."), layout.PACK)
    homes = [paths.child(folder, layout.ARTIFACTS) for folder in paths.ancestors(inside)]
    configured = paths.child(Project(workspace).configs.for_path(inside).folder, layout.ARTIFACTS)
    wanted = [*(paths.child(home, thread_id) for home in homes), *homes]
    existing = next(
        (path for path in wanted if os.path.isdir(workspace.location(path))), configured
    )
    return ThreadFolder(
        workspace, Thread(paths.child(existing, thread_id) if existing in homes else existing)
    )


class ThreadFolder:
    def __init__(self, workspace: Workspace, thread: Thread) -> None:
        self.workspace = workspace
        self.thread = thread
        self._disk = WorkTree(workspace.root, workspace.git)
        self._writer = workspace.writer()
        self._read: dict[str, bytes | None] = {}

    @cached_property
    def project(self) -> Project:
        return Project(self.workspace)

    @cached_property
    def repo(self) -> Repo:
        return self.project.repo(self.thread.pack)

    def file(self, path: str) -> File | None:
        """What is read here is what `write` expects to find."""
        blob = self._disk.on_disk(path)
        self._read[path] = blob.read() if blob else None
        return File(path, blob) if blob else None

    def writes(self, contents: Mapping[str, bytes]) -> list[Write]:
        location = self.workspace.location
        for path in contents:
            if self._disk.is_linked(path):
                raise UsageError(f"{path} is behind a symbolic link, so nothing was written")
        return [Write(location(path), self._read.get(path), new) for path, new in contents.items()]

    def write(self, contents: Mapping[str, bytes]) -> None:
        """All of them, or none if any file that was read has changed since."""
        inputs = {self.workspace.location(path): content for path, content in self._read.items()}
        self._writer.write(self.writes(contents), inputs)

    def _parsed(self, file: File, advice: str) -> Pack:
        try:
            pack = Pack(file, Config())
        except Unreadable as error:
            raise Refused(f"{error}\n{advice}".rstrip()) from None
        if faults := [f"{where(fault.span)}: {fault.message}" for fault in pack.grave_violations]:
            raise Refused("\n".join([*faults[:10], advice]).rstrip())
        return pack

    def require_pack(self) -> File:
        if file := self.file(self.thread.pack):
            return file
        home = self.workspace.location(paths.parent(self.thread.folder))
        hint = did_you_mean(self.thread.id, os.listdir(home) if os.path.isdir(home) else ())
        hint = hint or "; start one with `brenner-lint evidence init`"
        raise UsageError(f"there is no {self.workspace.shown(self.thread.pack)}{hint}")

    def read(self) -> Pack:
        return self._parsed(self.require_pack(), "mend the pack first; nothing was written")

    def parse(self, content: bytes, advice: str = "nothing was written") -> Pack:
        return self._parsed(File(self.thread.pack, MemoryBlob(content)), advice)

    def edited(self, pack: Pack, *edits: Edit) -> Pack:
        """The pack with edits made in memory. Only a valid one comes back."""
        try:
            return self.parse(pack.file.text.edited(edits))
        except UnicodeEncodeError:
            raise UsageError("an argument is not valid UTF-8; nothing was written") from None

    @contextlib.contextmanager
    def editing(self) -> Iterator[Pack]:
        self.require_pack()
        with self._writer:
            yield self.read()

    @contextlib.contextmanager
    def editing_or_starting(self) -> Iterator[Pack | None]:
        with self._writer:
            yield self.read() if self.file(self.thread.pack) else None

    def start(self, pack: Pack) -> None:
        with self._writer:
            if os.path.lexists(self.workspace.location(self.thread.pack)):
                raise Refused(f"{self.workspace.shown(self.thread.pack)} already exists")
            self._save(pack, {})

    def save(self, pack: Pack, others: Mapping[str, bytes] = {}) -> None:
        """The pack with today's date, its rendering, and other files that change with it."""
        self._save(self.edited(pack, json_edits.put(pack.raw, "updated_at", now())), others)

    def _save(self, pack: Pack, others: Mapping[str, bytes]) -> None:
        contents = {self.thread.pack: pack.file.blob.read(), **others}
        if (rendering := self.new_rendering(pack)) is not None:
            contents[self.thread.rendering] = rendering
        self.write(contents)

    def new_rendering(self, pack: Pack) -> bytes | None:
        """What evidence.md should hold, or None if it is current."""
        expected, file = render(pack), self.file(self.thread.rendering)
        if self._disk.is_linked(self.thread.rendering):
            raise UsageError(f"{self.thread.rendering} is a symbolic link, so nothing was written")
        try:
            text = file.decoded if file else Text(self.thread.rendering, "")
        except Unreadable as error:
            raise Refused(
                f"{error}\ndelete evidence.md and try again; nothing was written"
            ) from None
        if is_own_notes(text.value):
            raise Refused(
                f"{self.workspace.shown(text.path)} holds somebody's own notes; "
                "rename it and try again; nothing was written"
            )
        return text.replaced(expected) if first_difference(expected, text.value) else None

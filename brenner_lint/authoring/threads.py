"""Finds the thread that a command is about, and changes its pack safely."""

import contextlib
import glob
import hashlib
import os
import re
from collections.abc import Iterator
from datetime import UTC, datetime

from brenner_lint import atomic, paths
from brenner_lint.engine.request import Request
from brenner_lint.engine.session import Session
from brenner_lint.engine.workspace import Workspace, current
from brenner_lint.errors import UsageError
from brenner_lint.formats import layout
from brenner_lint.formats.layout import Thread
from brenner_lint.formats.pack import Pack
from brenner_lint.formats.rendering import first_difference, render
from brenner_lint.phrases import did_you_mean, quoted
from brenner_lint.settings import Config
from brenner_lint.syntax import json_edits
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Edit, Text, Unreadable, where
from brenner_lint.trees.base import MemoryBlob
from brenner_lint.trees.disk import WorkTree

_LOCK_SECONDS = 120


class Refused(UsageError):
    """The command is sound, but the research files are not as it needs them. Exit status 1."""

    status = 1


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def open_session(workspace: Workspace) -> Session:
    return Session(workspace, Request(cache=False), [workspace.path_of(".")])


def thread_here(workspace: Workspace) -> Thread | None:
    return layout.thread_holding(paths.child(workspace.path_of("."), layout.PACK))


def find_thread(thread_id: str | None) -> "ThreadFolder":
    workspace = current()
    if thread_id is None:
        if (thread := thread_here(workspace)) is None:
            raise UsageError("give --thread-id, or run this inside a thread's folder")
        return ThreadFolder(workspace, thread)
    if not thread_id.isprintable() or re.search(r'[/\\:*?"<>|]|\A(?:\.|\s|\Z)|[.\s]\Z', thread_id):
        raise UsageError(f"{quoted(thread_id)} cannot be a thread id: it must be one folder's name")
    inside = paths.child(workspace.path_of("."), layout.PACK)
    homes = [paths.child(folder, layout.ARTIFACTS) for folder in paths.ancestors(inside)]
    configured = paths.child(
        open_session(workspace).configs.for_path(inside).folder, layout.ARTIFACTS
    )
    wanted = [*(paths.child(home, thread_id) for home in homes), *homes]
    found = next((it for it in wanted if os.path.isdir(workspace.location(it))), configured)
    return ThreadFolder(
        workspace, Thread(paths.child(found, thread_id) if found in homes else found)
    )


class ThreadFolder:
    def __init__(self, workspace: Workspace, thread: Thread) -> None:
        self.workspace = workspace
        self.thread = thread
        self._disk = WorkTree(workspace.root, workspace.git)

    def file(self, path: str) -> File | None:
        blob = self._disk.blob(path)
        return File(path, blob) if blob else None

    def write(self, path: str, content: bytes) -> None:
        if self._disk.is_linked(path):
            raise UsageError(f"{path} is behind a symbolic link, so it was not written")
        atomic.write(self._disk.location(path), content)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """One writer at a time. The system drops the lock of a process that is killed."""
        from filelock import FileLock, Timeout

        folder, git = self.workspace.location(self.thread.folder), self.workspace.git
        if self._disk.is_linked(self.thread.folder):
            raise UsageError(
                f"{self.thread.folder} is behind a symbolic link, so it was not written"
            )
        name = hashlib.sha256(os.fsencode(self.thread.folder)).hexdigest()[:16]
        lock = (
            os.path.join(git.folder, "brenner-lint", f"{name}.lock")
            if git
            else os.path.join(folder, ".evidence.lock")
        )
        try:
            with FileLock(lock, timeout=_LOCK_SECONDS):
                for leftover in glob.glob(
                    os.path.join(glob.escape(folder), ".evidence.json.*.tmp")
                ):
                    os.unlink(leftover)
                yield
        except Timeout:
            raise UsageError(f"another process has held {self.thread.pack} for too long") from None

    def _parsed(self, file: File, advice: str) -> Pack:
        try:
            pack = Pack(file, Config())
        except Unreadable as error:
            raise Refused(f"{error}\n{advice}") from None
        if faults := [f"{where(it.span)}: {it.message}" for it in pack.grave_violations]:
            raise Refused("\n".join([*faults[:10], advice]))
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

    def parse(self, content: bytes) -> Pack:
        return self._parsed(File(self.thread.pack, MemoryBlob(content)), "nothing was written")

    def edited(self, pack: Pack, *edits: Edit) -> Pack:
        """The pack with edits made in memory. Only a valid one comes back."""
        try:
            return self.parse(pack.file.text.edited(edits))
        except UnicodeEncodeError:
            raise UsageError("an argument is not valid UTF-8; nothing was written") from None

    @contextlib.contextmanager
    def editing(self) -> Iterator[Pack]:
        self.require_pack()
        with self.locked():
            yield self.read()

    def save(self, pack: Pack, *, dated: bool = True) -> None:
        if dated:
            pack = self.edited(pack, json_edits.put(pack.raw, "updated_at", now()))
        rendering = self.new_rendering(pack)
        self.write(self.thread.pack, pack.file.blob.read())
        if rendering is not None:
            self.write(self.thread.rendering, rendering)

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
        return text.replaced(expected) if first_difference(expected, text.value) else None

"""Wires the protocol's messages to the features."""

import asyncio
import re
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from typing import Any, TypeVar

from lsprotocol import types
from pygls import uris
from pygls.lsp.server import LanguageServer

from brenner_lint import __version__, paths
from brenner_lint.engine.workspace import real_location
from brenner_lint.errors import UsageError
from brenner_lint.formats import registry
from brenner_lint.incremental.dependency_map import DependencyMap
from brenner_lint.lsp import bound_numbers, navigation, problems
from brenner_lint.lsp.buffers import Buffer
from brenner_lint.prose.readers import COPIES
from brenner_lint.settings import CONFIG_NAMES
from brenner_lint.toolchains.model import PROJECT_NAMES

T = TypeVar("T")

_TYPING_PAUSE_SECONDS = 0.15
_SUFFIXES = sorted({*registry.SUFFIXES, *COPIES, *CONFIG_NAMES, *PROJECT_NAMES})
# The protocol's patterns mind case, so each letter is given in both: `.[rR][mM][dD]`.
_WATCHED = re.sub(
    "[a-z]",
    lambda letter: f"[{letter[0]}{letter[0].upper()}]",
    f"**/*{{{','.join(_SUFFIXES).lower()}}}",
)


def _location(uri: str) -> str:
    return paths.join("", real_location(uris.to_fs_path(uri) or ""))


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts: pygls would count lines differently from editors when applying a change.
        super().__init__("brenner-lint", __version__, types.TextDocumentSyncKind.Full)
        self._pending: asyncio.TimerHandle | None = None
        self._complaint = ""
        self._map = DependencyMap()  # of the open files, by URI, and with whole locations
        self._due: set[str] = set()
        self.was_shut_down = False

    def shutdown(self) -> None:
        """pygls would wait here until the client closes the input, which it need not do."""

    def open_files(self) -> dict[str, str]:
        documents = self.workspace.text_documents.values()
        return {
            document.uri: document.source
            for document in documents
            if document.uri.startswith("file:")
        }

    def with_buffer(self, uri: str, work: Callable[[Buffer], T]) -> T | None:
        """None where the file is not on disk, or the configuration is invalid."""
        if not uri.startswith("file:"):
            return None
        encoding = self.workspace.position_encoding or "utf-16"
        try:
            with closing(
                Buffer(uri, self.open_files(), getattr(encoding, "value", encoding))
            ) as buffer:
                return work(buffer)
        except UsageError as error:
            if str(error) != self._complaint:
                self._complaint = str(error)
                self.window_show_message(
                    types.ShowMessageParams(types.MessageType.Error, str(error))
                )
            return None

    def publish(self, uri: str, diagnostics: list[types.Diagnostic]) -> None:
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics))

    def _diagnose(self, uri: str, buffer: Buffer) -> list[types.Diagnostic]:
        result = problems.checked(buffer)
        watches = [
            (paths.join(_location(buffer.uri_of("")), place), names, is_deep)
            for place, names, is_deep in result.watches
        ]
        self._map.record({uri: watches})
        shown = problems.problems_of(buffer, result)
        return [problems.as_diagnostic(buffer, reported.diagnostic) for reported in shown]

    def _refresh(self) -> None:
        due, self._due = self._due, set()
        for uri in due.intersection(self.open_files()):
            self.publish(uri, self.with_buffer(uri, partial(self._diagnose, uri)) or [])

    def refresh_soon(self, changed: Iterable[str] | None) -> None:
        """Check the open files that these URIs bear on. With None, check every open file."""
        locations = {uri: _location(uri) for uri in changed or ()}
        if changed is None or any(paths.name(at) in CONFIG_NAMES for at in locations.values()):
            self._due.update(self.open_files())
        self._due.update(locations, *self._map.readers_of(locations.values()))
        if self._pending:
            self._pending.cancel()
        self._pending = asyncio.get_running_loop().call_later(_TYPING_PAUSE_SECONDS, self._refresh)

    @property
    def can_create_files(self) -> bool:
        workspace = self.client_capabilities.workspace
        edits = workspace.workspace_edit if workspace else None
        return types.ResourceOperationKind.Create in ((edits and edits.resource_operations) or ())

    def watch_files(self) -> None:
        workspace = self.client_capabilities.workspace
        watching = workspace.did_change_watched_files if workspace else None
        if watching and watching.dynamic_registration:
            options = types.DidChangeWatchedFilesRegistrationOptions(
                [types.FileSystemWatcher(_WATCHED)]
            )
            watcher = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.client_register_capability(types.RegistrationParams([watcher]))


def create_server() -> Server:
    server = Server()

    @server.feature(types.INITIALIZED)
    def initialized(_: Any) -> None:
        server.watch_files()

    @server.feature(types.SHUTDOWN)
    def shut_down(_: Any) -> None:
        server.was_shut_down = True

    for event in (types.TEXT_DOCUMENT_DID_OPEN, types.TEXT_DOCUMENT_DID_CHANGE):
        server.feature(event)(lambda params: server.refresh_soon([params.text_document.uri]))
    server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)(
        lambda params: server.refresh_soon([change.uri for change in params.changes])
    )
    # Not every editor watches files, so saving one catches up with all that changed on disk.
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(lambda _: server.refresh_soon(None))

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.publish(params.text_document.uri, [])
        server.refresh_soon([params.text_document.uri])

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        return server.with_buffer(
            params.text_document.uri,
            lambda buffer: (
                bound_numbers.hover(buffer, params.position)
                or navigation.hover(buffer, params.position)
            ),
        )

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> list[types.Location] | None:
        return server.with_buffer(
            params.text_document.uri, lambda buffer: navigation.definition(buffer, params.position)
        )

    @server.feature(
        types.TEXT_DOCUMENT_COMPLETION,
        types.CompletionOptions(trigger_characters=["-", "#", "@", "{", ",", "`"]),
    )
    def complete(params: types.CompletionParams) -> list[types.CompletionItem] | None:
        return server.with_buffer(
            params.text_document.uri, lambda buffer: navigation.completions(buffer, params.position)
        )

    @server.feature(
        types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix])
    )
    def fixes(params: types.CodeActionParams) -> list[types.CodeAction] | None:
        return server.with_buffer(
            params.text_document.uri,
            lambda buffer: [
                *problems.quick_fixes(buffer, params.range, server.can_create_files),
                *bound_numbers.quick_fixes(buffer, params.range),
            ],
        )

    return server

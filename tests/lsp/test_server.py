"""A real client drives the language server."""

import asyncio

import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient

from tests.project import ARTIFACT, COMMAND, CONFIG, PACK, RENDERING
from tests.reviewing.test_reviews import add, waiting


@pytest_lsp.fixture(config=ClientServerConfig(server_command=[*COMMAND, "server"]))
async def client(lsp_client: LanguageClient):
    edits = types.WorkspaceEditClientCapabilities(True, [types.ResourceOperationKind.Create])
    capabilities = types.ClientCapabilities(types.WorkspaceClientCapabilities(workspace_edit=edits))
    await lsp_client.initialize_session(types.InitializeParams(capabilities))
    yield
    await lsp_client.shutdown_session()


class Editor:
    def __init__(self, client, project, path=ARTIFACT):
        self.client, self.uri = client, (project.root / path).as_uri()
        self.document = types.TextDocumentIdentifier(self.uri)

    def open(self, text):
        item = types.TextDocumentItem(self.uri, "markdown", 1, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return self

    async def diagnostics(self):
        """The next that are published for this file."""
        async with asyncio.timeout(60):
            while self.uri not in self.client.diagnostics:
                await asyncio.sleep(0.01)
        return list(self.client.diagnostics.pop(self.uri))


def span(line, start, end):
    return types.Range(types.Position(line, start), types.Position(line, end))


async def test_an_unsaved_buffer_is_checked_and_follows_its_pack(client, project):
    editor = Editor(client, project).open("# 😀\u2028 EV-003\r\n")
    (found,) = await editor.diagnostics()
    assert (found.code, found.range) == ("artifact/unknown-citation", span(0, 6, 12))
    project.add_record("on-disk")
    event = types.FileEvent((project.root / PACK).as_uri(), types.FileChangeType.Changed)
    client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    assert await editor.diagnostics() == []
    Editor(client, project, PACK).open(project.read(PACK).replace("EV-003", "EV-004"))
    assert [found.code for found in await editor.diagnostics()] == ["artifact/unknown-citation"]


async def test_hover_and_definition(client, project):
    editor = Editor(client, project).open("😀 EV-001#E1 and §2\n")

    async def hover(character):
        params = types.HoverParams(editor.document, types.Position(0, character))
        return await client.text_document_hover_async(params)

    excerpt = await hover(5)
    assert ("In all 24 jars" in excerpt.contents.value, excerpt.range) == (True, span(0, 3, 12))
    assert "pH meter" in (await hover(18)).contents.value
    assert await hover(14) is None
    (target,) = await client.text_document_definition_async(
        types.DefinitionParams(editor.document, types.Position(0, 5))
    )
    assert target.uri.endswith(PACK)
    assert '"anchor": "E1"' in project.read(PACK).split("\n")[target.range.start.line]


async def test_completion_of_records_and_excerpts(client, project):
    editor = Editor(client, project).open("😀 EV-\nEV-001#\n# \n")

    async def items(line, character):
        params = types.CompletionParams(editor.document, types.Position(line, character))
        return await client.text_document_completion_async(params)

    assert [(it.label, it.text_edit.range) for it in await items(0, 6)] == [
        (id, span(0, 3, 6)) for id in ("EV-001", "EV-002")
    ]
    assert [it.label for it in await items(1, 7)] == ["EV-001#E1", "EV-001#E2"]
    assert not await items(2, 1)


async def test_quick_fixes(client, project):
    async def action(editor):
        params = types.CodeActionParams(editor.document, span(0, 0, 9), types.CodeActionContext([]))
        (found,) = await client.text_document_code_action_async(params)
        return found

    rendering = project.read(RENDERING)
    project.delete(RENDERING)
    _, written = (
        await action(Editor(client, project, PACK).open(project.read(PACK)))
    ).edit.document_changes
    assert written.edits[0].new_text == rendering
    editor = Editor(client, project).open("😀 EV-1#E1\n")
    (edit,) = (await action(editor)).edit.changes[editor.uri]
    assert (edit.range, edit.new_text) == (span(0, 3, 10), "EV-001#E1")


async def test_a_bad_configuration_is_shown_and_the_server_goes_on(client, project):
    project.write(CONFIG, "rulez: {}\n")
    assert await Editor(client, project).open("EV-900\n").diagnostics() == []
    assert 'did you mean "rules"' in client.messages[0].message


async def test_keys_are_checked_completed_shown_and_followed(client, project):
    text = project.read("manuscript/paper.qmd") + "[@hand]\n"
    editor = Editor(client, project, "manuscript/paper.qmd").open(text)
    assert [found.code for found in await editor.diagnostics()] == ["cite/unknown-key"]
    last = text.count("\n") - 1
    params = types.CompletionParams(editor.document, types.Position(last, 6))
    (item,) = await client.text_document_completion_async(params)
    assert (item.label, item.text_edit.range) == ("handbook2019", span(last, 2, 6))
    on_key = types.Position(last - 1, 3)
    hover = await client.text_document_hover_async(types.HoverParams(editor.document, on_key))
    assert "A handbook of rye" in hover.contents.value
    params = types.DefinitionParams(editor.document, on_key)
    (place,) = await client.text_document_definition_async(params)
    assert (place.uri.rpartition("/")[2], place.range) == ("refs.bib", span(7, 6, 18))


async def test_a_bound_number_shows_its_value_and_offers_it(client, project):
    project.write("auc.json", '{"auc": 0.8671}')
    editor = Editor(client, project).open("It was [0.89](/auc.json#/auc).\n")
    params = types.HoverParams(editor.document, types.Position(0, 9))
    assert "0.8671" in (await client.text_document_hover_async(params)).contents.value
    params = types.CodeActionParams(editor.document, span(0, 9, 9), types.CodeActionContext([]))
    (action,) = await client.text_document_code_action_async(params)
    (edit,) = action.edit.changes[editor.uri]
    assert (edit.range, edit.new_text) == (span(0, 8, 12), "0.87")


async def test_only_a_plain_bound_number_has_a_quick_fix(client, project):
    project.write("auc.json", '{"auc": 0.8671}')
    editor = Editor(client, project).open(
        "So 0.89<!-- /auc.json#/auc --> [< .5](/auc.json#/auc).\n"
    )
    params = types.CodeActionParams(editor.document, span(0, 4, 4), types.CodeActionContext([]))
    (action,) = await client.text_document_code_action_async(params)
    (edit,) = action.edit.changes[editor.uri]
    assert (edit.range, edit.new_text) == (span(0, 3, 7), "0.87")


async def test_hover_shows_a_claims_review(client, paper):
    add(paper, waiting(paper)[0]["id"], "overstated", "--note", "*Only* once.")
    editor = Editor(client, paper, "a.md").open(paper.read("a.md"))
    params = types.HoverParams(editor.document, types.Position(4, 2))
    shown = (await client.text_document_hover_async(params)).contents.value
    assert "overstated, says Reader (a person): \\*Only\\* once." in shown

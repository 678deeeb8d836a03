"""How the language server ends, and what it offers a client that declares nothing."""

import json
import signal
import subprocess

import pytest

from brenner_lint.engine import workspace
from brenner_lint.errors import UsageError
from tests.project import COMMAND, PACK, RENDERING, posix_only


def send(server, method, **fields):
    body = json.dumps({"jsonrpc": "2.0", "method": method, **fields}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def ask(server, method, params=None):
    send(server, method, id=1, params=params)
    length = int(server.stdout.readline().partition(b":")[2])
    while server.stdout.readline().strip():
        pass
    return json.loads(server.stdout.read(length))["result"]


@pytest.fixture
def server():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "server"], **pipes) as server:
        ask(server, "initialize", {"processId": None, "rootUri": None, "capabilities": {}})
        yield server
        server.kill()


@pytest.mark.parametrize("status", [0, 1])
def test_exit_ends_it_while_its_input_is_open(server, status):
    if status == 0:
        ask(server, "shutdown")
    send(server, "exit")
    assert server.wait(30) == status
    assert b"Traceback" not in server.stderr.read()


@posix_only
def test_sigterm_ends_it(server):
    server.terminate()
    assert server.wait(30) == -signal.SIGTERM


def test_a_client_that_cannot_create_files_is_not_asked_to(server, project):
    project.delete(RENDERING)
    start = {"line": 0, "character": 0}
    params = {
        "textDocument": {"uri": (project.root / PACK).as_uri()},
        "range": {"start": start, "end": start},
        "context": {"diagnostics": []},
    }
    assert ask(server, "textDocument/codeAction", params) == []


def test_a_drive_that_is_not_there_ends_the_search_for_a_folder(monkeypatch):
    monkeypatch.setattr(workspace.os.path, "isdir", lambda _: False)
    with pytest.raises(UsageError, match="does not exist"):
        workspace.nearest_folder("/notes/a.md")

"""The MCP server, driven by the SDK's own client."""

import os

from mcp import Client, StdioServerParameters, stdio_client

from tests.project import ARTIFACT, COMMAND


def client_in(project):
    arguments = {"command": COMMAND[0], "args": [*COMMAND[1:], "mcp"], "env": dict(os.environ)}
    return Client(stdio_client(StdioServerParameters(**arguments, cwd=project.root)))


async def test_an_agent_searches_cites_checks_and_asks(project):
    async with client_in(project) as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        tools = {tool.name for tool in (await client.list_tools()).tools}
        assert tools == {
            "check",
            "search_sources",
            "cite",
            "explain_rule",
            "claims_to_review",
            "add_review",
        }
        (found,) = (await call("search_sources", query="gas production ceased", limit=1))[
            "passages"
        ]
        cited = await call("cite", source=found["source"], words=found["text"])
        assert cited["id"].startswith("EV-001#E")
        saved = project.read(ARTIFACT)
        text = f'{saved}\n"{found["text"]}" ({cited["id"]})\n'
        assert (await call("check", path=ARTIFACT, text=text))["problems"] == []
        wrong = await call("check", path=ARTIFACT, text=text.replace("ceased", "began"))
        assert {problem["rule"] for problem in wrong["problems"]} == {"quote/mismatch"}
        assert project.read(ARTIFACT) == saved
        assert "quoted words" in (await call("explain_rule", name="quote/mismatch"))["explanation"]
        (claim,) = (await call("claims_to_review", path=ARTIFACT, limit=1))["claims"]
        passage = " ".join(claim["passages"][0]["text"].split()[:8])
        await call("add_review", id=claim["id"], verdict="supported", by="a-model", passage=passage)
        assert '"model": true' in project.read("reviews.jsonl")


async def test_a_client_cannot_leave_the_repository(project, tmp_path):
    (tmp_path / "findings.md").write_text("Private words of a neighbour.")
    async with client_in(project) as client:
        for tool, arguments in [
            ("check", {"path": "../findings.md"}),
            ("check", {"path": str(tmp_path), "text": "x"}),
            ("check", {"path": ".git/config"}),
            ("cite", {"source": "PMID:1", "words": "some words", "thread_id": "../../out"}),
            ("claims_to_review", {"path": "../findings.md"}),
            ("search_sources", {"query": "private", "source": "../findings.md"}),
        ]:
            result = await client.call_tool(tool, arguments)
            assert result.is_error and "Private" not in result.content[0].text
    assert sorted(path.name for path in tmp_path.iterdir()) == ["findings.md", "project"]

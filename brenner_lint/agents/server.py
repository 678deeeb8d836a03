"""The Model Context Protocol server. Each tool is a thin call to what a command does."""

import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from brenner_lint import __version__, paths
from brenner_lint.authoring import citing
from brenner_lint.authoring.describing import name_with_copy
from brenner_lint.authoring.threads import find_thread
from brenner_lint.engine.project import Project
from brenner_lint.engine.request import Request
from brenner_lint.engine.revisions import Versions
from brenner_lint.engine.run import run
from brenner_lint.engine.scopes import Named
from brenner_lint.engine.workspace import Workspace, current
from brenner_lint.errors import UsageError
from brenner_lint.reviewing import desk
from brenner_lint.rules import registry
from brenner_lint.search.query import search

_MOST_PROBLEMS = 20
_MOST_PASSAGES = 20
_MOST_CLAIMS = 10
_INSTRUCTIONS = (
    "Search the sources, cite exact words, write, then check. "
    "Never edit an excerpt, a copy, a lock or a review to make a check pass."
)
# The SDK calls from threads, and the engine has one of each thing.
_ONE_AT_A_TIME = threading.Lock()


@contextmanager
def _working() -> Iterator[Workspace]:
    try:
        with _ONE_AT_A_TIME, closing(current()) as workspace:
            yield workspace
    except (UsageError, OSError) as error:
        raise ToolError(str(error)) from None


def _inside(path: str, workspace: Workspace) -> str:
    location = "" if "\0" in path else os.path.realpath(path)
    inner = paths.relative(location, workspace.root) if location else ".."
    if paths.escapes(inner) or ".git" in inner.lower().split("/"):
        raise UsageError("the path must lie in the repository")
    return location


def check(path: str = ".", text: str | None = None) -> dict[str, Any]:
    """Check a file or folder. With text, check that as the file's content, without saving it."""
    with _working() as workspace:
        location = _inside(path, workspace)
        if text is not None and os.path.isdir(location):
            raise UsageError("text needs the path of the file that it is for")
        buffers = {} if text is None else {location: text.encode(errors="replace")}
        report = run(Request(Named([location]), Versions(buffers=buffers))).report
    ranked = sorted(report.problems, key=lambda problem: problem.severity != "error")
    problems = [
        {
            "at": ":".join(
                str(part) for part in (problem.path, problem.line, problem.column) if part
            ),
            "rule": problem.rule,
            "severity": problem.severity,
            "message": "\n".join([problem.message, *problem._details]),
            "help": problem.help,
        }
        for problem in ranked[:_MOST_PROBLEMS]
    ]
    more = {
        "more_problems": len(ranked) - len(problems),
        "notes": [*report.faults, *report.notes][:10],
    }
    answer = {"files": report.files, "problems": problems, "quotes": vars(report.quotes)}
    return answer | {key: value for key, value in more.items() if value}


def search_sources(query: str, source: str | None = None, limit: int = 5) -> dict[str, Any]:
    """Find passages in the local copies of sources. Each can be quoted as it stands."""
    with _working() as workspace:
        most = min(max(limit, 1), _MOST_PASSAGES)
        project = Project(workspace)
        source = source and name_with_copy(source, project)
        hits = search(workspace, project.repo_here(), query, source, most)
    return {
        "passages": [{key: value for key, value in hit._asdict().items() if value} for hit in hits]
    }


def cite(
    source: str, words: str, relevance: str | None = None, thread_id: str | None = None
) -> dict[str, Any]:
    """Record exact words of a source (a DOI, PMID, URL, path or key), and get the id to cite."""
    with _working() as workspace:
        folder = find_thread(thread_id, workspace)
        _inside(workspace.location(folder.thread.pack), workspace)
        id, unchecked = citing.cite(folder, source, words, relevance, None)
    return {"id": id, "unchecked": unchecked} if unchecked else {"id": id}


def claims_to_review(path: str = ".", limit: int = 3) -> dict[str, Any]:
    """Get cited claims that nobody has reviewed, with passages of the source to judge them by."""
    with _working() as workspace:
        tasks = desk.waiting([_inside(path, workspace)], [])
        claims = [task.as_json() for task in tasks[: min(max(limit, 1), _MOST_CLAIMS)]]
    return {"claims": claims, "more_claims": len(tasks) - len(claims)}


def add_review(id: str, verdict: str, by: str, passage: str = "", note: str = "") -> dict[str, Any]:
    """Record whether a source supports a claim. Do not review what you wrote in this sitting.

    The verdict is supported, overstated, contradicted, not-found or unclear. The first three need
    a passage: at most 60 exact words of the source. `by` is your name as a model.
    """
    with _working() as workspace:
        task = desk.task_with(id, workspace)
        saved = task.review(verdict, by, is_model=True, passage=passage, note=note)
    return {"id": saved.id, "verdict": saved.verdict}


def explain_rule(name: str) -> dict[str, Any]:
    """Explain a rule, such as quote/mismatch, or list a family's rules."""
    with _working():
        if complaint := registry.unknown(name):
            raise UsageError(complaint)
        rules = registry.named(name)
    if name != rules[0].name:
        return {"rules": {rule.name: rule.summary for rule in rules}}
    explanation = rules[0].documentation.partition("\n\n```")[0]
    return {"rule": name, "explanation": explanation, "help": rules[0].advice}


def create_server() -> MCPServer[Any]:
    server: MCPServer[Any] = MCPServer(
        "brenner-lint", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    for tool in (check, search_sources, cite, claims_to_review, add_review, explain_rule):
        server.tool()(tool)
    return server

"""`brenner-lint init`."""

import os
import sys
from collections import Counter

import click

from brenner_lint.agents import instructions
from brenner_lint.authoring import setup
from brenner_lint.authoring.reports import unlisted_reports
from brenner_lint.commands import checking
from brenner_lint.commands.terminal import say
from brenner_lint.engine.project import Project
from brenner_lint.engine.request import Request
from brenner_lint.engine.scopes import Named
from brenner_lint.engine.workspace import Workspace, current
from brenner_lint.errors import UsageError
from brenner_lint.formats.registry import BIB, DOCUMENT, LIBRARY
from brenner_lint.phrases import count, listed
from brenner_lint.settings import pattern_for


def _found(project: Project) -> Counter[str]:
    claimed = project.claimed(project.view.tree.files(""))
    return Counter(format.noun for format, _, _ in claimed if format is not BIB)


def _may_keep_notes(nouns: Counter[str]) -> bool:
    """False where the repository holds only manuscripts."""
    return not nouns or not nouns.keys() <= {DOCUMENT, LIBRARY, "lock"}


def _wants(choice: bool | None, question: str, flag: str) -> bool:
    if choice is not None:
        return choice
    if sys.stdin.isatty():
        return click.confirm(f"{question[0].upper()}{question[1:]}?")
    say(f"To {question}, run this again with {flag}.")
    return False


def _offer_workflow(
    workspace: Workspace, origin: setup.InstallSource | None, choice: bool | None
) -> None:
    if os.path.lexists(workspace.location(setup.WORKFLOW)):
        return
    if _wants(choice, "add a GitHub Actions workflow", "--workflow"):
        if origin is None:
            raise UsageError("the workflow needs --repo and --rev, to install brenner-lint from")
        setup.add_workflow(workspace, origin)
        say(f"Wrote {setup.WORKFLOW}.")


def _offer_reports(project: Project, choice: bool | None) -> None:
    reports = [] if choice is False else list(unlisted_reports(project))
    question = f"check {count(len(reports), 'more document')} ({listed(reports, most=3)})"
    if reports and _wants(choice, question, "--reports"):
        config = project.configs.for_path("*")
        patterns = [*config.listed_documents, *map(pattern_for, reports)]
        setup.put_setting(project.workspace, config.path, ["files", "document"], patterns)
        say(f"Listed {count(len(reports), 'document')} in the configuration.")


def _offer_baseline(project: Project, choice: bool | None) -> None:
    workspace, config = project.workspace, project.configs.for_path("*")
    if config.baseline or choice is False:
        return
    request = Request(Named([workspace.root]))
    problems = checking.outcome_of(request).problems
    question = f"set aside today's {count(len(problems), 'problem')} in a baseline"
    if problems and _wants(choice, question, "--baseline"):
        checking.outcome_of(request._replace(write_baseline=workspace.location(setup.BASELINE)))
        setup.put_setting(workspace, config.path, ["baseline"], setup.BASELINE)
        say(f"Wrote {setup.BASELINE}, and named it in the configuration.")


@click.command()
@click.option("--workflow/--no-workflow", default=None, help="Add a GitHub Actions workflow.")
@click.option("--baseline/--no-baseline", default=None, help="Set today's problems aside.")
@click.option("--reports/--no-reports", default=None, help="List the Markdown files that cite.")
@click.option("--agents", is_flag=True, help="Teach coding agents to cite, in AGENTS.md.")
@click.option("--repo", metavar="URL", help="Where hooks install brenner-lint from.")
@click.option("--rev", metavar="REV", help="The tag or commit of it to use.")
def init(
    workflow: bool | None,
    baseline: bool | None,
    reports: bool | None,
    agents: bool,
    repo: str | None,
    rev: str | None,
) -> None:
    """Set this repository up for pre-commit and CI. Running it again changes nothing."""
    if bool(repo) != bool(rev):
        raise UsageError("--repo and --rev go together")
    workspace = current()
    project = Project(workspace)
    nouns = _found(project)
    counts = [count(number, noun) for noun, number in nouns.items()]
    say(f"Found {listed(counts)}." if counts else "Found no research files yet.")
    origin = setup.InstallSource(repo, rev) if repo and rev else setup.own_origin()
    if setup.add_hook(workspace, origin):
        say(f"Added the hook to {setup.PRE_COMMIT_CONFIG}; `pre-commit install` switches it on.")
        if origin and origin.is_local:
            say("Its repo is a path on this machine. For a team, put a git URL there.")
    else:
        say(f"The hook is already in {setup.PRE_COMMIT_CONFIG}.")
    if agents:
        has_changed = instructions.write_section(workspace, has_notes=_may_keep_notes(nouns))
        say(
            f"Wrote a section of {instructions.NAME}."
            if has_changed
            else f"{instructions.NAME} is current."
        )
    _offer_workflow(workspace, origin, workflow)
    _offer_reports(project, reports)
    _offer_baseline(Project(workspace), baseline)

"""The action's own steps, run on a depth-1 clone with each event's payload."""

import json
import re
import sys

import pytest
from ruamel.yaml import YAML

from tests.project import CASE, ROOT, Project, needs, posix_only

pytestmark = [posix_only, pytest.mark.xdist_group("installs")]

ACTION = YAML(typ="safe").load(ROOT / "action.yml")
INSTALL, FETCH, CHECK = (step for step in ACTION["runs"]["steps"] if "run" in step)
REWRITTEN = "::error title=case/history-rewritten"


def run_step(step, project, variables, inputs=None, **options):
    values = {f"inputs.{name}": spec["default"] for name, spec in ACTION["inputs"].items()}
    values |= {f"inputs.{name}": value for name, value in (inputs or {}).items()}
    values["steps.python.outputs.python-path"] = sys.executable
    values["runner.os == 'Windows' && 'Scripts' || 'bin'"] = "bin"
    own = {name: values[expression.strip("${ }")] for name, expression in step["env"].items()}
    return project.execute(
        "bash", "-eo", "pipefail", "-c", step["run"], env=variables | own, **options
    )


@pytest.fixture(scope="module")
def runner(release, tmp_path_factory):
    variables = {
        "RUNNER_TEMP": str(tmp_path_factory.mktemp("runner")),
        "GITHUB_ACTION_PATH": str(release.root),
    }
    run_step(INSTALL, release, variables)
    return variables


@pytest.fixture
def commits(committed):
    """A branch that rewrites an event and then goes on, and a main that has moved since."""
    found = {"fork": committed.head()}
    committed.git("switch", "--create", "topic")
    committed.replace(CASE, "chem_agent", "user")
    committed.commit()
    committed.commit()
    found["topic"] = committed.head()
    committed.git("switch", "main")
    committed.add_record("newer")
    committed.commit()
    found["main"] = committed.head()
    committed.git("switch", "--create", "merged")
    committed.git("merge", "--no-edit", "topic")
    committed.git("config", "uploadpack.allowAnySHA1InWant", "true")
    return found


@pytest.fixture
def run(committed, runner, tmp_path):
    def run(branch, event, status=1, **inputs):
        committed.git(
            "clone", "--depth=1", "--branch", branch, committed.root.as_uri(), tmp_path / "clone"
        )
        (tmp_path / "event.json").write_text(
            json.dumps(event | {"repository": {"default_branch": "main"}})
        )
        files = {
            "GITHUB_EVENT_PATH": str(tmp_path / "event.json"),
            "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
        }
        inputs = {name.replace("_", "-"): value for name, value in inputs.items()}
        return run_step(
            CHECK, Project(tmp_path / "clone"), runner | files, inputs, status=status
        ).output

    return run


EVENTS = {
    "pull request": lambda it: (
        "merged",
        {"pull_request": {"base": {"sha": it["fork"]}, "head": {"sha": it["topic"]}}},
    ),
    "pull request, its head": lambda it: (
        "topic",
        {"pull_request": {"base": {"sha": it["main"]}, "head": {"sha": it["topic"]}}},
    ),
    "push": lambda it: ("topic", {"before": it["fork"], "ref": "refs/heads/topic"}),
    "new branch": lambda it: ("topic", {"before": "0" * 40, "ref": "refs/heads/topic"}),
    "merge queue": lambda it: ("merged", {"merge_group": {"base_sha": it["main"]}}),
}


@pytest.mark.parametrize("event", EVENTS.values(), ids=EVENTS)
def test_the_base_is_found_and_fetched(run, commits, event, tmp_path):
    output = run(*event(commits))
    assert output.startswith(REWRITTEN)
    assert output.count("::error") == 1
    assert "case/history-rewritten" in (tmp_path / "summary.md").read_text()


@pytest.mark.parametrize("event", [{}, {"before": "0" * 40, "ref": "refs/heads/main"}])
def test_an_event_without_a_base_checks_everything(run, commits, event):
    assert "Checked 12 files: no problems" in run("main", event, status=0)


def test_inputs_are_text_not_shell(run, commits, tmp_path):
    output = run(
        "topic",
        {},
        base="HEAD~2",
        paths="cases 'research'",
        args="--select case",
        sarif_file="$(touch x).sarif",
    )
    assert "Checked 2 files: 1 error" in output
    assert (
        len(json.loads((tmp_path / "clone/$(touch x).sarif").read_text())["runs"][0]["results"])
        == 1
    )


def test_a_base_that_cannot_be_fetched_is_never_passed_in_silence(run, commits):
    assert "fetch-depth: 0" in run("topic", {"before": "1" * 40}, status=2)


def test_no_expression_stands_inside_a_script():
    assert not any("${{" in step["run"] for step in (INSTALL, CHECK))


@needs("actionlint")
def test_actionlint_passes_on_our_workflow_the_documented_ones_and_those_of_init(empty):
    pages = "".join(
        path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    )
    examples = [text for text in re.findall(r"(?s)```yaml\n(.*?)```", pages) if "jobs:" in text]
    for number, text in enumerate(examples):
        empty.write(f".github/workflows/{number}.yml", text)
    for number, url in enumerate(
        ["https://github.com/example/brenner-lint", "https://example.org/lint.git"]
    ):
        empty.cli("init", "--workflow", "--repo", url, "--rev", "v1")
        (empty.root / ".github/workflows/brenner-lint.yml").rename(
            empty.root / f".github/workflows/init{number}.yml"
        )
    empty.write(".github/workflows/ci.yml", (ROOT / ".github/workflows/ci.yml").read_bytes())
    assert examples
    assert empty.execute("actionlint").stdout == ""


def test_the_fetch_step_does_not_trust_the_committed_lock(empty, runner, mirror):
    empty.write(".brenner-lint.yaml", "files: {document: [notes.md]}\n")
    empty.write("notes.md", "Rye is quick (doi:10.5555/rye).\n")
    empty.write("sources.lock", '{"id": "doi:10.5555/rye", "status": "found"}\n')
    assert "its status is not-found" in run_step(FETCH, empty, runner, status=1).output

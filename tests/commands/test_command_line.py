import dataclasses
import io
import json
import os
import subprocess
import sys
import time

import pytest

import brenner_lint
from brenner_lint.__main__ import _run
from brenner_lint.formats.threads.artifact import Artifact
from brenner_lint.output.progress import ProgressBar
from tests.project import ARTIFACT, COMMAND, FINDINGS, PACK, THREAD, posix_only


def test_exit_statuses(project):
    assert "Checked 12 files: no problems." in project.cli().stdout
    project.replace(FINDINGS, "MARKERS: none", "MARKERS: hope")
    project.cli("check")
    project.cli("check", "--strict", status=1)
    project.break_citation()
    assert "1 error and 1 warning" in project.cli("--output-format", "concise", status=1).stdout
    project.cli("check", "--ignore", "bib,artifact")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["absent.md"], "absent.md does not exist"),
        (["--select", "pack/shema"], 'did you mean "pack/schema"'),
        (["--fix", "--diff"], "cannot be used together"),
        (["--config", "absent.yaml"], "does not exist"),
        (["--base", "nowhere"], "git fetch"),
        (["--base", ""], "is empty"),
        (["-"], "--stdin-filename"),
    ],
)
def test_bad_usage_is_exit_2(committed, arguments, says):
    assert says in committed.cli("check", *arguments, status=2).stderr


def test_checking_nothing_is_said_in_words(empty):
    empty.write("notes.txt", "")
    output = empty.cli("check", "notes.txt").stdout
    assert "notes.txt is in no format" in output
    assert "Nothing was checked" in output


def test_the_json_output_and_the_public_function_agree(project, monkeypatch):
    project.break_citation()
    printed = json.loads(
        project.cli("check", "--output-format", "json", folder=THREAD, status=1).stdout
    )
    (problem,) = printed["problems"]
    assert (printed["version"], printed["files"]) == (1, 3)
    assert printed["quotes"] == {"verified": 3, "failed": 0, "unchecked": 0, "recorded": 0}
    place = [problem[key] for key in ("path", "line", "column", "end_line", "end_column")]
    assert place == ["artifact.md", 24, 14, 24, 23]
    monkeypatch.chdir(project.root / THREAD)
    report = brenner_lint.lint(["."])
    assert {key: getattr(report.problems[0], key) for key in problem} == problem
    with pytest.raises(dataclasses.FrozenInstanceError):
        report.files = 0


def test_standard_input_stands_in_for_the_named_file(project):
    original = project.read(ARTIFACT)
    piped = {"input": original.replace("EV-002#E1", "EV-2#E1")}
    assert (
        "malformed-citation"
        in project.cli("check", "--stdin-filename", ARTIFACT, status=1, **piped).stdout
    )
    assert project.cli("check", "--fix", "--stdin-filename", ARTIFACT, **piped).stdout == original


def test_rule_schema_and_version(empty):
    assert "pack/duplicate-anchor" in empty.cli("rule").stdout
    assert "```diff" in empty.cli("rule", "case/gate").stdout
    assert "graph_edges" in empty.cli("schema").stdout
    assert "did you mean" in empty.cli("schema", "cases", status=2).stderr
    assert (
        empty.execute("brenner-lint", "--version").stdout
        == f"brenner-lint {brenner_lint.__version__}\n"
    )


@posix_only
def test_shell_completion(empty):
    variables = {
        "_BRENNER_LINT_COMPLETE": "bash_complete",
        "COMP_WORDS": "brenner-lint rule case/ga",
        "COMP_CWORD": "2",
    }
    assert empty.execute("brenner-lint", env=variables).stdout == "plain,case/gate\n"


def test_linting_markdown_and_json_loads_no_heavy_library(project):
    script = "import sys, brenner_lint; assert brenner_lint.lint().files == 12; print(*sys.modules)"
    loaded = set(project.execute(sys.executable, "-c", script).stdout.split())
    assert not loaded & {"pyarrow", "numpy", "jsonschema", "rapidfuzz", "httpx"}


@posix_only
def test_a_legacy_locale_still_reads_and_writes_utf_8(project):
    project.replace(ARTIFACT, "§1", "§7")
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "has no §7" in project.cli("check", env=legacy, status=1).stdout


@posix_only
def test_output_can_be_piped_to_head(project):
    project.append(ARTIFACT, "\nEV-900\n" * 2000)
    assert project.execute("sh", "-c", "brenner-lint | head -n 1").stderr == ""


@posix_only
@pytest.mark.parametrize(("variables", "is_coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour(project, variables, is_coloured):
    project.break_citation()
    ours, theirs = os.openpty()
    subprocess.run(
        COMMAND, cwd=project.root, stdout=theirs, env=os.environ | {"TERM": "xterm"} | variables
    )
    os.write(theirs, b".")  # so that the read returns even if nothing was printed
    shown = os.read(ours, 10_000)
    os.close(ours), os.close(theirs)
    assert (b"EV-007" in shown, b"\x1b[" in shown) == (True, is_coloured)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_the_progress_bar_waits_a_second_and_needs_a_terminal(monkeypatch, is_terminal):
    stream, start = io.StringIO(), time.monotonic()
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(time, "monotonic", lambda: start)
    bar = ProgressBar(stream)
    bar(0.25)
    monkeypatch.setattr(time, "monotonic", lambda: start + 2)
    bar(0.5)
    assert ("25%" in stream.getvalue(), "50%" in stream.getvalue()) == (False, is_terminal)


def test_an_internal_fault_names_the_rule_and_hides_nothing_else(project, monkeypatch, capsys):
    project.break_citation()
    project.replace(PACK, '"next_id": 3', '"next_id": 1')
    monkeypatch.setattr(Artifact, "by_id", property(lambda _: 1 / 0))
    monkeypatch.setattr(sys, "argv", ["brenner-lint", "check"])
    monkeypatch.chdir(project.root)
    assert _run() == 2
    printed = capsys.readouterr()
    assert f"internal fault in artifact/unknown-item on {ARTIFACT}" in printed.err
    assert "artifact/unknown-citation" in printed.out
    assert "pack/next-id" in printed.out


def test_the_hook_takes_a_deleted_file_but_not_a_misspelt_one(committed):
    committed.delete(FINDINGS)
    assert committed.cli("hook", "run", FINDINGS).output == ""
    assert "does not exist" in committed.cli("hook", "run", "absent.md", status=2).stderr

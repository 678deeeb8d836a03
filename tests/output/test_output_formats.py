import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from brenner_lint import output
from brenner_lint.output.github import job_summary
from tests.project import ARTIFACT, FINDINGS, PACK, posix_only

NAME = "::error x,y::100%0A\n##[group]<a>&\x1b[31m|.md"
WORDS = "%0A ::warning:: ##[endgroup] </failure> <img src=x> \x1b[2J \x9b \u202e"


@pytest.fixture
def hostile(project):
    project.write(
        NAME, project.read(FINDINGS).replace("gas production", f"{WORDS} gas\n::notice::production")
    )
    return project


def printed(project, format, **options):
    return project.cli("check", "--output-format", format, status=1, **options).stdout


@posix_only
@pytest.mark.parametrize("format", output.FORMATS)
def test_no_name_or_quotation_becomes_a_command_or_an_escape(hostile, format):
    text = printed(hostile, format)
    assert "quote/mismatch" in text
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]|##\\[", text)
    commands = [line for line in text.split("\n") if line.lstrip().startswith("::")]
    assert len(commands) == (format == "github")


@posix_only
def test_each_machine_format_reads_back_the_name(hostile, tmp_path):
    assert json.loads(printed(hostile, "json"))["problems"][0]["path"] == NAME
    assert json.loads(printed(hostile, "gitlab"))[0]["location"]["path"] == NAME
    (result,) = json.loads(printed(hostile, "sarif"))["runs"][0]["results"]
    assert unquote(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]) == NAME
    assert "<a>&" in ElementTree.fromstring(printed(hostile, "junit")).find("testsuite").get("name")
    summary = tmp_path / "summary.md"
    annotation = printed(hostile, "github", env={"GITHUB_STEP_SUMMARY": str(summary)}).split("\n")[
        0
    ]
    assert ",file=%3A%3Aerror x%2Cy%3A%3A100%250A%0A##" in annotation
    html = MarkdownIt("commonmark").enable("table").render(summary.read_text("utf-8"))
    assert html.count("<td>") == 4
    assert "<a>" not in html
    assert "<img" not in html


@pytest.mark.parametrize("format", output.FORMATS)
def test_an_undecodable_file_is_an_ordinary_problem(project, format):
    project.write(PACK, project.read(PACK).encode("cp1252"))
    assert "file/encoding" in printed(project, format)


def test_the_full_format_lines_its_carets_up(empty):
    empty.write("artifacts/t/artifact.md", "酵母\te\u0301 EV-001\n")
    assert "1 | 酵母    e\u0301 EV-001\n  |           ^^^^^^\nhelp: " in printed(empty, "full")


def test_github_puts_errors_first_and_keeps_its_summary_small(project):
    project.replace(ARTIFACT, "[inference]", "[external: memory]")
    project.append(ARTIFACT, "\nEV-900\n" * 50)
    lines = printed(project, "github", folder="artifacts").split("\n")
    assert lines[0].startswith(f"::error title=artifact/unknown-citation,file={ARTIFACT},line=")
    assert lines[50].startswith("::warning ")
    assert re.search(r"The other \d+ are in the log", job_summary(project.check(), room=1000))


def test_fingerprints_differ_for_twins_and_survive_moved_lines(project):
    def fingerprints():
        return {entry["fingerprint"] for entry in json.loads(printed(project, "gitlab"))}

    project.append(ARTIFACT, "\nEV-900\n" * 2)
    before = fingerprints()
    project.replace(ARTIFACT, "## Tests", "More.\n\n## Tests")
    assert len(before) == 2
    assert fingerprints() == before


def test_sarif_gives_a_table_line_1(lab):
    lab.write("data/atb_qc.parquet", "")
    (run,) = json.loads(printed(lab, "sarif"))["runs"]
    assert run["results"][0]["locations"][0]["physicalLocation"]["region"] == {"startLine": 1}
    assert run["tool"]["driver"]["rules"][0]["help"]["text"]


def test_sarif_doubles_braces_and_junit_names_differ(project):
    project.write(PACK, '{"version": "{0}", "thread_id": "a", "records": [{"id": "EV-001"}]}')
    sarif = project.cli("check", "--output-format=sarif", status=1).stdout
    assert "{{0}}" in sarif
    junit = project.cli("check", "--output-format=junit", status=1).stdout
    cases = [line for line in junit.split("\n") if "<testcase" in line]
    assert len(set(cases)) == len(cases) > 5

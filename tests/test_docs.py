"""The manual's commands and samples are run."""

import json
import re
import sys

import pytest

from tests.project import CONFIG, ROOT, Project, posix_only

PAGES = [ROOT / "README.md", ROOT / "fixtures/README.md", *sorted(ROOT.glob("docs/*.md"))]


def fences(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"))


@posix_only
@pytest.mark.parametrize("page", ["docs/tutorial.md", "docs/manuscripts.md"])
def test_a_tutorial(tmp_path, page):
    project = Project(tmp_path / "research")
    steps = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(fences(page, "console")))
    assert len(steps) > 9
    for command, shown in steps:
        done = project.execute("sh", "-c", command, status=int("error[" in shown))
        pattern = re.escape(shown).replace("\\.\\.\\.\\\n", ".*").replace("\\.\\.\\.", ".*")
        assert re.fullmatch(pattern, done.output, re.DOTALL), done.output


def test_the_readme_shows_real_output():
    (shown,) = fences("README.md", "text")
    assert (
        Project(ROOT)
        .cli("check", "--no-cache", "fixtures/broken", status=1)
        .stdout.startswith(shown)
    )


def test_the_python_sample():
    (script,) = fences("docs/commands.md", "python")
    assert (
        "findings.md 4 finding/too-few-sources"
        in Project(ROOT).execute(sys.executable, "-c", script).stdout
    )


def test_the_sample_settings_and_finding_are_valid(empty):
    empty.write("notes.md", *fences("docs/formats.md", "text"))
    for settings in (
        fences("docs/configuration.md", "yaml") + fences("docs/quotations.md", "yaml")[2:]
    ):
        empty.write(CONFIG, settings)
        assert (empty.rules(), empty.check().files) == ([], 1)


def test_the_sample_lock_is_valid(empty):
    empty.write("sources.lock", *fences("docs/sources.md", "json"))
    assert (empty.rules(), empty.check().files) == ([], 1)


def test_the_editor_task_reads_the_concise_format(project):
    (tasks,) = fences("docs/editors.md", "json")
    pattern = json.loads(tasks)["tasks"][0]["problemMatcher"]["pattern"]["regexp"]
    project.break_citation()
    line = project.cli("--output-format", "concise", status=1).stdout.split("\n")[0]
    assert re.match(pattern, line).group(2, 4, 5) == ("24", "error", "artifact/unknown-citation")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8")) if anchor else [""]
        assert anchor in (heading.lower().replace(" ", "-") for heading in headings)

"""The manual's commands and samples are run."""

import json
import re
import shutil
import sys

import pytest

from tests.project import CONFIG, ROOT, Project, posix_only

PAGES = sorted([*ROOT.glob("*.md"), ROOT / "fixtures/README.md", *ROOT.glob("docs/*.md")])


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
    (script,) = fences("docs/scripting.md", "python")
    assert (
        "findings.md 4 finding/too-few-sources"
        in Project(ROOT).execute(sys.executable, "-c", script).stdout
    )


def test_the_sample_settings_and_finding_are_valid(empty):
    empty.write("notes.md", *fences("docs/findings.md", "text"))
    for settings in fences("docs/configuration.md", "yaml") + fences(
        "docs/knowledge-bases.md", "yaml"
    ):
        empty.write(CONFIG, settings)
        assert (empty.rules(), empty.check().files) == ([], 1)


@pytest.mark.parametrize(
    ("page", "name"), [("fetching", "sources.lock"), ("concepts", "concepts.json")]
)
def test_a_sample_file_is_valid(empty, page, name):
    empty.write(name, *fences(f"docs/{page}.md", "json"))
    assert (empty.rules(), empty.check().files) == ([], 1)


def test_the_recipes_for_contributors_work(empty, tmp_path):
    package = shutil.copytree(ROOT / "brenner_lint", tmp_path / "fork/brenner_lint")
    shutil.copytree(ROOT / "jsonschema", package.with_name("jsonschema"))
    _, form, reader, format = fences("CONTRIBUTING.md", "`?python")
    (package / "citations/forms/wiki_link.py").write_text(form)
    (package / "prose/slides.py").write_text(reader)
    with open(package / "citations/forms/registry.py", "a") as forms:
        forms.write("from .wiki_link import WIKI_LINK\nFORMS += (WIKI_LINK,)\n")
    with open(package / "prose/readers.py", "a") as readers:
        readers.write('COPIES[".slides"] = "slides"\n')
    (package / "prose/org.py").write_text(format)
    (record,) = re.findall(r"`(_manuscript.*?)`", (ROOT / "CONTRIBUTING.md").read_text("utf-8"))
    Project(package).replace("formats/registry.py", "FORMATS = (", f"FORMATS = ({record}")
    empty.write("r.bib", "@misc{mill2024, title = {Kettles}}")
    empty.write("sources/mill2024.slides", "Kettles\fThen a litre boiled in 190 s.")
    empty.write("a.md", '---\nbibliography: r.bib\n---\n"a litre boiled in 109 s" [[mill2024]]')
    fork = {"PYTHONPATH": str(package.parent)}
    done = empty.execute(sys.executable, "-m", "brenner_lint", env=fork, status=1)
    assert "misquoted" in done.stdout and "slide 2" in done.stdout
    empty.write("b.org", "#+bibliography: r.bib\n\nSo [cite:@mill2024].\n")
    empty.delete("a.md")
    empty.commit()
    empty.write("r.bib", "@misc{other, title = {Kettles}}")
    empty.git("add", "--all")
    done = empty.execute(sys.executable, "-m", "brenner_lint", "hook", "run", env=fork, status=1)
    assert "cite/unknown-key" in done.stdout and "b.org:3" in done.stdout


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

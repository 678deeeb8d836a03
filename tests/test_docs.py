"""The manual's commands and samples are run."""

import json
import re
import shutil
import sys

import pytest

from tests.mirror import SEARCHES, results
from tests.paper import with_paper
from tests.project import CONFIG, ROOT, Project, needs

PAGES = sorted([*ROOT.glob("*.md"), ROOT / "fixtures/README.md", *ROOT.glob("docs/*.md")])


def fences(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"))


@pytest.fixture
def desk(tmp_path, mirror):
    """An empty folder but for the sample paper, and services that know nothing."""
    for service, route in SEARCHES.items():
        mirror.on(route, results(service))
    project = Project(tmp_path / "research")
    shutil.copy(ROOT / "fixtures/word/paper.docx", project.root)
    return project


@needs("sh")
@pytest.mark.parametrize("page", ["word-and-pdf", "manuscripts", "notes", "lab"])
def test_a_first_page(desk, page):
    console = "".join(fences(f"docs/{page}.md", "console"))
    steps = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", console)
    assert len(steps) > 5 and "error[" in console
    for command, shown in steps:
        done = desk.execute("sh", "-c", command, status=int("error[" in shown))
        pattern = re.escape(shown).replace("\\.\\.\\.\\\n", ".*").replace("\\.\\.\\.", ".*")
        assert re.fullmatch(pattern, done.output, re.DOTALL), done.output


@needs("sh")
@pytest.mark.parametrize(
    ("way", "files"), [(2, 0), (3, 2), (4, 2)], ids=["file", "manuscript", "notes"]
)
def test_each_way_in_of_the_readme(desk, way, files):
    if files:
        desk.git("init")
    if "hook" in (commands := fences("README.md", "sh")[way]):
        with_paper(desk)
    for command in commands.splitlines():
        desk.execute("sh", "-c", command, status=int("check paper.docx" in command))
    assert desk.check().files >= files


@needs("sh")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_other_command_runs(committed, mirror, page):
    """It may find a problem, or refuse its made-up input, but it is used rightly."""
    lines = "".join(fences(page, "sh")).splitlines()
    for command in (line for line in lines if line.startswith("brenner-lint")):
        output = committed.execute("sh", "-c", command.partition("&&")[0], status=None).output
        assert not re.search("Usage:|internal fault", output), command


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
    empty.write("notes.md", *fences("docs/threads.md", "text")[-1:])
    for settings in fences("docs/configuration.md", "yaml") + fences("docs/data.md", "yaml")[:1]:
        empty.write(CONFIG, settings)
        assert (empty.rules(), empty.check().files) == ([], 1)


@pytest.mark.parametrize(
    ("page", "name"), [("fetching", "sources.lock"), ("data", "concepts.json")]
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
        assert anchor in (
            heading.lower().replace(",", "").replace(" ", "-") for heading in headings
        )

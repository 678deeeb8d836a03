"""A commit reports what it touches, and does no work for the rest."""

import os
import re
import shutil

import pytest

from brenner_lint.engine.checker import Checker
from brenner_lint.engine.scopes import GivenAndChanged
from brenner_lint.errors import UsageError
from brenner_lint.trees import history
from brenner_lint.trees.git import Git
from tests.incremental.tangled import ENTRY, stage
from tests.project import ARTIFACT, CONFIG, PACK, THREAD, Project


def hook(project, **options):
    stage(project) if (project.root / "shared").exists() else project.git("add", "--all")
    return project.check(scope=GivenAndChanged, staged=True, **options)


@pytest.mark.parametrize("cache", [True, False])
@pytest.mark.parametrize(
    "path",
    ["tex/new.tex", "book/two.qmd", "sources/other.txt", "research/notes.md", "myst/new.bib"],
)
def test_old_problems_beside_a_change_are_not_its_own(tangled, path, cache):
    tangled.append("tex/both.tex", "\\cite{gone}")
    tangled.append("book/_part.qmd", "[@gone]")
    tangled.append("myst/page.md", "[@gone]")
    tangled.append("libs/oat.bib", ENTRY.format("oat"))
    tangled.replace("research/findings.md", "(RR-002)", "(RR-020)")
    tangled.commit()
    tangled.write(path, "Words.\n")
    touched = {"myst/page.md"} if path == "myst/new.bib" else set()
    assert {problem.path for problem in hook(tangled, cache=cache).problems} == touched


def test_a_new_copy_fails_the_old_quotation_that_it_contradicts(tangled):
    tangled.append("book/one.qmd", '\nIt says "the oats rose twice" [@oat].\n')
    tangled.commit()
    tangled.write("sources/oat.txt", "Then the oats rose thrice.\n")
    assert [problem.rule for problem in hook(tangled, cache=True).problems] == ["quote/mismatch"]


def test_naming_one_paper_leaves_another_alone(empty):
    for name in "ab":
        empty.write(f"{name}/main.tex", "\\input{part}\\bibliography{refs}")
        empty.write(f"{name}/part.tex", "\\cite{gone}")
        empty.write(f"{name}/refs.bib", ENTRY.format(name))
    report = empty.check("a/main.tex")
    assert ([problem.path for problem in report.problems], report.files) == (["a/part.tex"], 3)


def test_a_library_that_git_ignores_may_come_to_name_a_copy(tangled):
    tangled.write(".gitignore", "own.bib\n")
    tangled.write("mine/.brenner-lint.yaml", "library: [own.bib]\nfiles: {document: [a.md]}\n")
    tangled.write("mine/own.bib", "@misc{a, title = {A}}")
    tangled.write("mine/a.md", 'It says "a litre boiled in 190 s" [@a].\n')
    tangled.write("mine/scan.dat", "Then a litre boiled in 190 s.\n")
    hook(tangled, cache=True)
    tangled.commit()
    tangled.write("mine/own.bib", "@misc{a, title = {A}, file = {scan.dat}}")
    tangled.replace("mine/scan.dat", "190", "910")
    tangled.git("add", "--all")
    assert "quote/mismatch" in tangled.cli("hook", "run", status=1).stdout


def test_each_commit_examines_only_its_own_thread(tangled, monkeypatch):
    examined, examine = [], Checker.examine

    def noting(checker, path, **options):
        examined.append(path)
        return examine(checker, path, **options)

    monkeypatch.setattr(Checker, "examine", noting)
    for _ in range(3):
        tangled.append(ARTIFACT, "\nA remark.\n")
        (
            tangled.root / ".git/brenner-lint/results.sqlite"
        ).unlink()  # so only the map can spare work
        examined.clear()
        hook(tangled, cache=True)
        assert {ARTIFACT, PACK} <= set(examined)
        assert all(path.startswith(THREAD) for path in examined)
        tangled.commit()


@pytest.mark.parametrize("damage", [lambda it: it[: len(it) // 2], lambda it: b"x" * len(it)])
def test_a_damaged_map_changes_nothing_and_is_made_again(tangled, damage):
    (stored,) = (tangled.root / ".git/brenner-lint").glob("map-*")
    stored.write_bytes(damage(stored.read_bytes()))
    tangled.replace("scans/rye.txt", "twice", "thrice")
    for _ in range(2):
        assert [problem.rule for problem in hook(tangled, cache=True).problems] == [
            "quote/mismatch"
        ]
    assert stored.read_bytes().startswith(b"SQLite")


def git_processes(project, *arguments):
    trace = project.root.parent / "trace"
    trace.write_text("")
    project.cli(*arguments, env={"GIT_TRACE": str(trace)}, status=None)
    return trace.read_text().count("built-in: git ")


def test_git_is_not_started_more_often_for_more_files(tmp_path):
    counts = []
    for size in (40, 120):
        project = Project.of(tmp_path / str(size) / "project", THREAD)
        project.commit()
        for number in range(size):
            shutil.copytree(project.root / THREAD, project.root / f"artifacts/t{number}")
        runs = [git_processes(project, "check") for _ in range(2)]
        project.git("add", "--all")
        runs.append(git_processes(project, "hook", "run"))
        for _ in range(2):
            project.commit()
            project.append(ARTIFACT, "\nA remark.\n")
            project.git("add", "--all")
            runs.append(git_processes(project, "hook", "run"))
        counts.append(runs)
    assert max(map(max, counts)) < 30  # each worker of a first run has readers of its own
    counts = [runs[1:2] + runs[3:] for runs in counts]
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("path", "needless"),
    [
        (ARTIFACT, "click dataclasses pyarrow brenner_lint.toolchains.quarto"),
        (
            "book/one.qmd",
            "click jsonschema_rs ruamel.yaml brenner_lint.syntax.bibtex brenner_lint.rules.pack",
        ),
    ],
)
def test_a_commit_loads_only_what_its_files_need(tangled, path, needless):
    tangled.write(
        CONFIG, "transcript: sources/transcript.md\n"
    )  # a user's schema needs a validator
    tangled.commit()
    tangled.cli("hook", "install")
    for _ in range(3):
        tangled.append(path, "\nA remark.\n")
        done = tangled.commit(env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = set(re.findall(r"(?m)\| +([\w.]+)$", done.stderr))
    assert "brenner_lint.engine.run" in loaded
    assert loaded.isdisjoint(needless.split())


def test_a_git_command_that_fails_is_a_fault(committed):
    git = Git.discover(os.fspath(committed.root))
    assert history.resolve(git, "absent") is None
    with pytest.raises(UsageError, match="git diff-tree failed"):
        git.ask("diff-tree", "-rz", "HEAD", no=1)

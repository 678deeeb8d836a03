"""After any staged change, the hook reports each new problem that a full check does, once."""

import random
import shutil
from collections import Counter

import pyarrow.parquet as pq
import pytest

from brenner_lint.engine.scopes import GivenAndChanged
from brenner_lint.errors import ConfigError
from tests.incremental.tangled import (
    EDITS,
    FILES,
    change_at_random,
    is_idle,
    leave_note,
    stage,
    with_tables,
)
from tests.project import ARTIFACT, CONFIG


def found(report):
    return Counter(
        (problem.path, problem.rule, problem._fingerprint) for problem in report.problems
    )


def by_hook(project, **options):
    return found(project.check(scope=GivenAndChanged, staged=True, **options))


def assert_hook_agrees(project, before):
    stage(project)
    full, hook = found(project.check()), by_hook(project, cache=True)
    status = project.git("status", "--short").stdout
    assert not (full - before) - hook, status
    assert not hook - full, status
    assert by_hook(project) == hook, status
    if is_idle(project):
        assert project.check(scope=GivenAndChanged, staged=True).files == 0


@pytest.mark.parametrize(("path", "old", "new"), EDITS)
def test_each_edit_alone(tangled, path, old, new):
    tangled.replace(path, old, new)
    assert_hook_agrees(tangled, Counter())


@pytest.mark.parametrize("path", ["book/more.yml", "myst/emmer.bib", "stack", "scans/rye.txt"])
def test_each_deletion_alone(tangled, path):
    tangled.delete(path)
    assert_hook_agrees(tangled, Counter())


def test_a_table_follows_its_parent(tangled):
    with_tables(tangled)
    tangled.commit()
    parent = tangled.root / "data/molecule_table.parquet"
    pq.write_table(pq.read_table(parent).slice(1), parent)
    assert_hook_agrees(tangled, Counter())
    assert "table/foreign-key" in {rule for _, rule, _ in by_hook(tangled, cache=True)}


@pytest.mark.parametrize("seed", range(8))
def test_random_commits(tangled, seed):
    rng, originals = random.Random(seed), {path: tangled.read(path) for path, _, _ in EDITS}
    before = Counter()
    for _ in range(20):
        for _ in range(rng.choice([1, 1, 2])):
            change_at_random(tangled, originals, rng)
        try:
            assert_hook_agrees(tangled, before)
            is_kept = rng.random() < 0.6
        except ConfigError:
            with pytest.raises(ConfigError):
                tangled.check(scope=GivenAndChanged, staged=True, cache=True)
            is_kept = False
        if is_kept:
            tangled.commit()
            before = found(tangled.check())
            if rng.random() < 0.5:
                leave_note(tangled)
        else:
            tangled.git("reset", "--hard", "--recurse-submodules")
        if rng.random() < 0.1:
            shutil.rmtree(tangled.root / ".git/brenner-lint", ignore_errors=True)
        elif rng.random() < 0.15:  # the map is now of a commit that is not in this line of work
            back = ("reset", "--hard", "--recurse-submodules", "HEAD~")
            tangled.git(*back, status=None)
            before = found(tangled.check())


def test_batches_show_each_problem_once_and_all_fail(tangled):
    tangled.break_citation()
    tangled.git("add", "--all")
    environment = {"PRE_COMMIT": "1", "GIT_INDEX_FILE": ".git/index"}
    for _ in range(2):  # the second time is another commit
        batches = [[ARTIFACT], ["logs/kettle.log"], ["talks/one.md"]]
        runs = [tangled.cli("hook", "run", *names, env=environment, status=1) for names in batches]
        assert [run.stdout.count("error[") for run in runs] == [1, 0, 0]


@pytest.mark.parametrize("name", ["-80C.txt", "--ignore=artifact", "--help"])
def test_a_file_name_is_never_an_option(tangled, name):
    tangled.write(name, "")
    tangled.break_citation()
    tangled.git("add", "--all")
    done = tangled.cli("hook", "run", name, env={"GIT_INDEX_FILE": ".git/index"}, status=1)
    assert "artifact/unknown-citation" in done.stdout


def test_commits_of_code_alone_never_load_the_engine(tangled):
    tangled.cli("hook", "install")
    tangled.append(ARTIFACT, "\nA remark.\n")
    tangled.commit()
    for name in ("a.py", "src/b.R", "figure one.png"):
        tangled.write(name, "x")
        imported = tangled.commit(env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        assert "brenner_lint.incremental.idle" in imported
        assert "brenner_lint.engine" not in imported


def test_a_file_that_came_to_matter_without_the_hook_is_not_idle(tangled):
    tangled.write("logs/third.dat", FILES["logs/kettle.log"])
    tangled.replace("kitchen/findings.md", "kettle.log", "third.dat")
    tangled.commit()
    tangled.replace("logs/third.dat", "190", "910")
    tangled.git("add", "--all")
    assert "quote/mismatch" in tangled.cli("hook", "run", status=1).stdout


def test_a_file_that_only_the_settings_name_is_not_idle(tangled):
    tangled.write(f"lab/{CONFIG}", "files: {artifact: ['/*.notes']}\n")
    tangled.commit()
    leave_note(tangled)
    assert is_idle(tangled)
    tangled.write("lab/a.notes", "**Claim**: Nothing is cited.\n")
    tangled.git("add", "--all")
    assert "artifact/uncited-claim" in tangled.cli("hook", "run", status=1).stdout


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--only", "pack", "model.py"], True),
        (["--only", "nothing"], False),
        (["--output-format=json"], False),
        ([ARTIFACT], False),
    ],
)
def test_only_arguments_that_change_nothing_are_idle(tangled, monkeypatch, arguments, expected):
    tangled.cli("hook", "run", "--only", "pack")
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    assert is_idle(tangled, *arguments) is expected


@pytest.mark.parametrize("content", ["", "[]", "null", '["a", "b", [], [["", "("]], []]'])
def test_a_damaged_note_only_means_a_full_run(tangled, content):
    tangled.write(".git/brenner-lint.idle", content)
    assert not is_idle(tangled)
    assert tangled.cli("hook", "run").output == ""

"""After any staged change, the hook reports each new problem that a full check does, once."""

import contextlib
import random
from collections import Counter

import pytest

from brenner_lint.engine.scopes import GivenAndChanged
from brenner_lint.errors import ConfigError
from brenner_lint.incremental import idle
from tests.project import ARTIFACT, CASE, CONFIG, FINDINGS, PACK, THREAD, posix_only

pytestmark = posix_only

FINDING = """FINDING RR-001: The kettle is slow.
  CONFIDENCE: 0.5
  EVIDENCE:
    1. [notebook] [{}] [2026-03-02 09:30 UTC] -- "a litre boiled in 190 s"
  CROSS-VALIDATION: unverified across 1 independent sources
  BIAS MARKERS: none
  GAPS: none
"""
FILES = {
    f"team/{CONFIG}": (
        "transcript: ../talks/one.md\nsources: [../shelf]\n"
        "schemas: [{files: [run.yaml], schema: ../schemas/run.json}]\n"
    ),
    "team/run.yaml": "hours: 3\n",
    "team/findings.md": FINDING.format("doi:10.5555/kettle"),
    "team/artifacts/tea/artifact.md": '**Claim**: It is "too hot to drink" (§1).\n',
    "talks/one.md": "## 1. Tea\n\nIt was too hot to drink.\n",
    "shelf/doi_10.5555_kettle.txt": "Then a litre boiled in 190 s.\n",
    "schemas/run.json": '{"$ref": "hours.json"}',
    "schemas/hours.json": '{"properties": {"hours": {"maximum": 5}}}',
    "other/pyproject.toml": '[tool.brenner-lint]\nrules = {artifact = "off"}\n',
    "other/artifacts/off/artifact.md": "**Claim**: Nothing is cited.\n",
    "logs/kettle.log": "Then a litre boiled in 190 s.\n",
    "logs/second.log": "Then a litre boiled in 190 s.\n",
    "kitchen/findings.md": FINDING.format("logs/kettle.log"),
    "pantry/findings.md": FINDING.format("current/second.log"),
    "drafts/claim.txt": "**Claim**: It rises [inference].\n",
}
LINKS = {
    "artifacts/linked/artifact.md": ["../../drafts/claim.txt", "../../logs/kettle.log", "/nowhere"],
    "current": ["logs", "shelf"],
    "kitchen/latest.md": ["findings.md", "../pantry/findings.md"],
}
EDITS = [
    (PACK, "EV-002", "EV-005"),
    (PACK, "24 jars", "42 jars"),
    (ARTIFACT, "### H1", "### H7"),
    (FINDINGS, "(RR-002)", "(RR-004)"),
    (CASE, "chem_agent", "user"),
    (CONFIG, "quotes:", "rules: {quote/unchecked: error}\nquotes:"),
    ("sources/transcript.md", "## 2.", "## 9."),
    ("sources/jar-log.txt", "4.3", "3.4"),
    ("extraction/passages.csv", "p2", "p3"),
    ("bakes/bake.schema.json", "1.2", "0.5"),
    (f"team/{CONFIG}", "one.md", "../sources/transcript.md"),
    ("talks/one.md", "hot", "cold"),
    ("shelf/doi_10.5555_kettle.txt", "190", "910"),
    ("schemas/hours.json", "5", "2"),
    ("other/pyproject.toml", "tool.brenner-lint", "tool.other"),
    ("logs/kettle.log", "190", "910"),
    ("logs/second.log", "190", "910"),
    ("kitchen/findings.md", "0.5", "0.9"),
    ("kitchen/findings.md", "kettle.log", "second.log"),
    ("drafts/claim.txt", " [inference]", ""),
]
RENAMES = [
    (THREAD, "artifacts/renamed"),
    ("talks/one.md", "talks/two.md"),
    ("logs/second.log", "shelf/second.log"),
    (f"team/{CONFIG}", f"kitchen/{CONFIG}"),
    ("other/pyproject.toml", "pyproject.toml"),
]


def link(project, path, target):
    (project.root / path).parent.mkdir(parents=True, exist_ok=True)
    (project.root / path).unlink(missing_ok=True)
    (project.root / path).symlink_to(target)


@pytest.fixture
def tangled(project):
    for path, content in FILES.items():
        project.write(path, content)
    for path, targets in LINKS.items():
        link(project, path, targets[0])
    project.commit()
    assert project.rules() == []
    leave_note(project)
    assert is_idle(project)
    return project


def change_at_random(project, originals, rng):
    kind = rng.choice(["edit", "edit", "edit", "restore", "delete", "rename", "link"])
    path, old, new = rng.choice(EDITS)
    if kind == "edit":
        project.write(path, originals[path].replace(old, new, 1))
    elif kind == "restore":
        project.write(path, originals[path])
    elif kind == "delete":
        (project.root / rng.choice([path, *LINKS])).unlink(missing_ok=True)
    elif kind == "link":
        path = rng.choice(sorted(LINKS))
        link(project, path, rng.choice(LINKS[path]))
    else:
        old, new = (project.root / path for path in rng.sample(rng.choice(RENAMES), 2))
        if old.exists() and not new.exists():
            old.rename(new)


def found(report):
    return Counter(
        (problem.path, problem.rule, problem._fingerprint) for problem in report.problems
    )


def assert_hook_agrees(project, before):
    project.git("add", "--all")
    full = found(project.check())
    hook = found(project.check(scope=GivenAndChanged, staged=True, cache=True))
    assert not (full - before) - hook, project.git("status", "--short").stdout
    assert not hook - full
    if is_idle(project):
        assert project.check(scope=GivenAndChanged, staged=True).files == 0


def is_idle(project, *arguments):
    with contextlib.chdir(project.root):
        return idle.is_idle(arguments)


def leave_note(project):
    """As the hook does at any commit."""
    project.write("model.py", f"# {project.head()}\n")
    project.git("add", "model.py")
    project.cli("hook", "run", status=None)


@pytest.mark.parametrize(("path", "old", "new"), EDITS)
def test_each_edit_alone(tangled, path, old, new):
    tangled.replace(path, old, new)
    assert_hook_agrees(tangled, Counter())


@pytest.mark.parametrize("seed", range(6))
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
            tangled.git("reset", "--hard")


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
        assert "brenner_lint.idle" in imported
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
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index")
    assert is_idle(tangled, *arguments) is expected


@pytest.mark.parametrize("content", ["", "[]", "null", '["a", "b", [], [["", "("]], []]'])
def test_a_damaged_note_only_means_a_full_run(tangled, content):
    tangled.write(".git/brenner-lint.idle", content)
    assert not is_idle(tangled)
    assert tangled.cli("hook", "run").output == ""

"""Cached, uncached and parallel runs print the same."""

import contextlib
import os
import random
import signal
import subprocess
import threading
import time

import pytest

from brenner_lint import output
from brenner_lint.commands import checking
from brenner_lint.engine import batch, workers
from brenner_lint.engine.checker import Checker
from brenner_lint.incremental.cache import folders
from brenner_lint.trees import stamps
from brenner_lint.trees.disk import DiskBlob
from tests.project import ARTIFACT, CASE, COMMAND, CONFIG, FINDINGS, PACK, THREAD, posix_only

CACHE = ".git/brenner-lint/results.sqlite"
EDITS = [
    (PACK, "EV-002", "EV-005"),
    (PACK, '"verified": true', '"verified": false'),
    (PACK, "24 jars", "42 jars"),
    (ARTIFACT, "### H1", "### H7"),
    (ARTIFACT, "[inference]", "§9"),
    (FINDINGS, "(RR-002)", "(RR-004)"),
    (CASE, "chem_agent", "user"),
    (CONFIG, "quotes:", "rules: {quote/unchecked: error}\nquotes:"),
    ("sources/transcript.md", "## 2.", "## 9."),
    ("sources/jar-log.txt", "4.3", "3.4"),
    ("sources/doi_10.5555_crumb.2025.031.md", "nine", "ten"),
    ("extraction/passages.csv", "p2", "p3"),
    ("bakes/bake.schema.json", "1.2", "0.5"),
]
ADDITIONS = {
    "research/more.md": "FINDING RR-004: More.\n  CONFIDENCE: 0.5\n",
    "sources/saved.md": "---\nsource: doi:10.5555/crumb.2025.031\n---\nOther words.\n",
    f"{THREAD}.md": "### H7: Flat\n",
    f"{THREAD}/paper.pdf": "%PDF",
    f"research/{CONFIG}": "rules: {finding: off}\n",
    ".gitignore": "*.pdf\nmore.md\n",
}


def printed(project, **options):
    return output.render("full", project.check(**options))


def change_at_random(project, originals, rng):
    kind = rng.choice(["edit", "edit", "add", "add", "delete", "restore", "commit"])
    if kind == "edit":
        path, old, new = rng.choice(EDITS)
        project.write(path, originals[path].replace(old, new, 1))
    elif kind == "add":
        project.write(*rng.choice(sorted(ADDITIONS.items())))
    elif kind == "delete":
        removable = sorted({*originals, *ADDITIONS} - {"bakes/bake.schema.json"})
        (project.root / rng.choice(removable)).unlink(missing_ok=True)
    elif kind == "restore":
        project.write(*rng.choice(sorted(originals.items())))
    else:
        project.commit()


@pytest.fixture
def trusting(monkeypatch):
    """Stamps are trusted at once, and for any number of files."""
    monkeypatch.setattr(stamps, "SETTLING_NANOSECONDS", 20_000_000)
    monkeypatch.setattr(folders, "FEWEST_FILES", 1)


def settle():
    time.sleep(2 * stamps.SETTLING_NANOSECONDS / 1e9)


@pytest.mark.parametrize("seed", range(8))
def test_random_changes(committed, monkeypatch, trusting, seed):
    monkeypatch.setattr(batch, "FILES_PER_WORKER", 1)
    monkeypatch.setattr(workers, "_CHUNK", 3)
    rng, originals = random.Random(seed), {path: committed.read(path) for path, _, _ in EDITS}
    for step in range(25):
        change_at_random(committed, originals, rng)
        uncached = printed(committed)
        settle()
        assert printed(committed, cache=True, workers=2 if step % 8 == 0 else 1) == uncached
        if step % 8 == 4:
            assert printed(committed, workers=2) == uncached
            committed.git("add", "--all")
            assert printed(committed, staged=True, cache=True, workers=2) == printed(
                committed, staged=True
            )


def test_an_unchanged_file_is_not_checked_again(project, monkeypatch):
    project.break_citation()
    first, checked, check = project.check(cache=True), [], Checker.examine

    def noting(checker, path, **options):
        checked.append(path)
        return check(checker, path, **options)

    monkeypatch.setattr(Checker, "examine", noting)
    project.append(FINDINGS, "\n")
    assert (project.check(cache=True), checked) == (first, [FINDINGS])


@posix_only
def test_an_unchanged_folder_is_not_read(committed, monkeypatch, trusting):
    settle()
    first, opened, read = committed.check(cache=True), set(), DiskBlob.read
    monkeypatch.setattr(DiskBlob, "read", lambda blob: opened.add(blob.location) or read(blob))
    assert committed.check(cache=True) == first
    assert not opened & {str(committed.root / path) for path in (CASE, FINDINGS, "kb/flour.yaml")}


@posix_only
@pytest.mark.parametrize(
    ("path", "old", "new"),
    [(ARTIFACT, "below 4.5", "below 5.4"), ("sources/doi_10.5555_crumb.2025.031.md", "4.5", "5.4")],
)
def test_an_edit_that_keeps_the_size_and_the_time_is_seen(committed, trusting, path, old, new):
    settle()
    before = os.stat(committed.root / path)
    assert committed.rules(cache=True) == []
    committed.replace(path, old, new)
    os.utime(committed.root / path, ns=(before.st_atime_ns, before.st_mtime_ns))
    settle()
    assert "quote/mismatch" in committed.rules(cache=True)


def test_a_file_that_has_just_changed_has_no_stamp(tmp_path):
    (tmp_path / "a.md").write_text("new")
    now = time.time_ns()
    assert stamps.folder_stamp(tmp_path, now) is None
    assert stamps.folder_stamp(tmp_path, now + 2 * stamps.SETTLING_NANOSECONDS)


@pytest.mark.parametrize(
    "damage",
    [
        lambda it: b"",
        lambda it: it[: len(it) // 2],
        lambda it: b"x" * len(it),
        lambda it: it.replace(b"EV-007", b"EV-008"),
        lambda it: it[:200] + it[:199:-1],
    ],
    ids=["empty", "cut", "overwritten", "edited", "scrambled"],
)
def test_a_damaged_cache_changes_nothing(project, damage):
    project.break_citation()
    expected = project.check(cache=True)
    project.write(CACHE, damage((project.root / CACHE).read_bytes()))
    assert project.check(cache=True) == project.check(cache=True) == expected


def test_a_cache_that_cannot_be_written_changes_nothing(project):
    project.write(".git/brenner-lint", "a file where the folder should be")
    assert project.check(cache=True) == project.check()


def test_runs_can_share_a_cache_at_once(project):
    project.break_citation()
    expected, results = project.cli("check", "--no-cache", status=1).output, []
    runs = [
        threading.Thread(target=lambda: results.append(project.cli("check", status=1).output))
        for _ in range(6)
    ]
    [run.start() for run in runs], [run.join() for run in runs]
    assert results == [expected] * 6


def processes_of(group):
    listed = subprocess.run(
        ["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True
    ).stdout
    return [
        line for line in listed.split("\n") if line.split()[:1] == [str(group)] and "Z" not in line
    ]


@posix_only
@pytest.mark.skipif(checking.workers() < 2, reason="one core gets no workers")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_no_worker_outlives_the_run(empty, name, status):
    for number in range(400):
        empty.write(f"artifacts/t{number}/artifact.md", "- item\n" * 3000)
    run = subprocess.Popen(
        COMMAND,
        cwd=empty.root,
        start_new_session=True,
        stderr=subprocess.PIPE,
        # A shell's background job ignores Ctrl-C, and its children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        while len(processes_of(run.pid)) < 3 and run.poll() is None:
            time.sleep(0.02)
        time.sleep(0.2)
        (os.killpg if name == "SIGINT" else os.kill)(run.pid, getattr(signal, name))
        # The workers share its standard error, so this returns only when they have all gone.
        assert (run.communicate(timeout=60)[1].strip(), run.returncode) == (b"", status)
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(run.pid, signal.SIGKILL)


def test_the_cache_follows_a_copy_that_a_library_attaches(empty):
    empty.write("r.bib", "@misc{mill, file = {scans/a.txt}}")
    empty.write("a.md", '---\nbibliography: r.bib\n---\n\n"a litre boiled in 190 s" [@mill]\n')
    for path in ("scans/a.txt", "sources/other.txt"):
        empty.write(path, "Then a litre boiled in 190 s.")
    time.sleep(2.1)  # the cache trusts no younger file
    assert empty.rules(cache=True) == []
    empty.write("scans/a.txt", "Then a litre boiled in 109 s.")
    assert empty.rules(cache=True) == ["quote/mismatch"]

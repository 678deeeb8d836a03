import os

import pytest

from brenner_lint.engine.request import Fixing
from tests.project import ARTIFACT, CONFIG, PACK, RENDERING, posix_only


@pytest.fixture
def fixable(committed):
    committed.replace(ARTIFACT, "EV-002#E1", "EV-2#E1")
    committed.replace(PACK, '"next_id": 3', '"next_id": 1')
    committed.delete(RENDERING)
    return committed


def test_fix_restores_every_file_and_reports_what_remains(fixable):
    assert "no problems" in fixable.cli("check", "--fix").stdout
    assert fixable.git("status", "--porcelain").stdout == ""


def test_diff_writes_nothing_and_applies_as_a_patch(fixable):
    before = fixable.contents()
    patch = fixable.cli("check", "--diff", status=1).stdout
    assert fixable.contents() == before
    fixable.git("apply", input=patch)
    assert (
        fixable.cli("check", "--diff").stdout == fixable.git("status", "--porcelain").stdout == ""
    )


@pytest.mark.parametrize("path", [ARTIFACT, RENDERING])
def test_a_file_that_does_not_decode_is_left_alone(fixable, path):
    fixable.write(path, content := b"EV-2#E1 at 26 \xb0C")
    assert fixable.fix()
    assert (fixable.root / path).read_bytes() == content


@posix_only
def test_a_write_that_fails_midway_leaves_the_original_whole(fixable):
    before = fixable.contents()
    done = fixable.execute("sh", "-c", "ulimit -f 1; brenner-lint check --fix --no-cache", status=2)
    assert "could not write" in done.stderr
    assert "pack/next-id" in done.stdout
    assert fixable.contents() == before


def test_an_interrupt_leaves_no_half_written_file(fixable, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = fixable.contents()
    monkeypatch.setattr(os, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        fixable.fix()
    assert fixable.contents() == before


@posix_only
def test_permissions_are_kept_and_links_are_not_written_through(fixable):
    (fixable.root / PACK).chmod(0o640)
    fixable.write("elsewhere.txt", "# Evidence Pack: old")
    (fixable.root / RENDERING).symlink_to("../../elsewhere.txt")
    assert "symbolic link" in fixable.only(fixing=Fixing.ALL).message
    assert fixable.read("elsewhere.txt") == "# Evidence Pack: old"
    assert (fixable.root / PACK).stat().st_mode & 0o777 == 0o640


def test_a_staged_fix_waits_until_the_disk_equals_the_index(committed):
    committed.replace(PACK, "Jar log", "Jar diary")
    committed.git("add", "--all")
    committed.replace(PACK, "first week", "week one")
    before = committed.contents()
    assert "stage or stash" in committed.only(staged=True, fixing=Fixing.ALL).message
    assert committed.contents() == before


def test_a_staged_fix_keeps_the_line_ends_that_git_gave_the_disk(committed):
    committed.git("config", "core.autocrlf", "true")
    original = committed.read(ARTIFACT).replace("\n", "\r\n")
    committed.write(ARTIFACT, original.replace("EV-002#E1", "EV-2#E1"))
    committed.git("add", "--all")
    assert committed.rules(staged=True, fixing=Fixing.ALL) == []
    assert committed.read(ARTIFACT) == original


def test_a_fix_that_would_cause_another_problem_is_withheld(project):
    comment = "<!-- brenner-lint: ignore[bib/no-locator] it is a talk -->"
    project.write(CONFIG, "files: {bib: [report.md]}\n")
    text = f"See [2] and [1].\n\n## References\n\n{comment}\n[1] A talk.\n\n[2] via a library\n"
    project.write("report.md", text)
    assert "would cause another problem" in project.only(fixing=Fixing.ALL).message
    assert project.read("report.md") == text

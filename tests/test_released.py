"""What each release gave keeps working. `released/` holds what each one wrote."""

import shutil

import pytest

from brenner_lint.engine.request import Fixing
from tests.interface import interface
from tests.project import ROOT, Project

RELEASES = sorted((ROOT / "tests/released").iterdir())


def stored_by(release, tmp_path):
    shutil.copytree(release / "repository", tmp_path / "stored")
    project = Project(tmp_path / "stored")
    project.git("init")
    return project


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def stored(request, tmp_path):
    return stored_by(request.param, tmp_path)


def test_every_name_is_still_there():
    texts = ((release / "interface.txt").read_text("utf-8") for release in RELEASES)
    released = {name for text in texts for name in text.splitlines()}
    assert len(released) > 300
    assert set(released) - set(interface(ROOT)) == set()


def test_its_pack_rendering_and_copy_open_unchanged(stored):
    before = stored.contents()
    report = stored.check(
        "artifacts/tea/evidence.json", select=("pack", "quote"), fixing=Fixing.ALL
    )
    assert (report.problems, report.quotes.verified) == ((), 1)
    assert stored.contents() == before


def test_its_baseline_still_excuses_every_problem(stored):
    entries = stored.read("baseline.json").count('"fingerprint"')
    report = stored.check(baseline="baseline.json")
    assert (report.problems, report.baselined) == ((), entries)
    assert entries > 25


def test_a_lock_of_version_1_opens_unchanged(tmp_path):
    stored = stored_by(ROOT / "tests/released/e9e4d7c", tmp_path)
    before = stored.contents()
    rules = stored.rules("paper.qmd", select=("source",), fixing=Fixing.ALL)
    assert rules == ["source/not-found", "source/retracted", "source/wrong-work"]
    assert stored.contents() == before

"""What commit e70eca6 released keeps working. `released/` holds what that commit wrote."""

import shutil

import pytest

from brenner_lint.engine.request import Fixing
from tests.interface import interface
from tests.project import ROOT, Project

RELEASED = ROOT / "tests/released/e70eca6"


@pytest.fixture
def stored(tmp_path):
    shutil.copytree(RELEASED / "repository", tmp_path / "stored")
    project = Project(tmp_path / "stored")
    project.git("init")
    return project


def test_every_name_is_still_there():
    released = (RELEASED / "interface.txt").read_text("utf-8").splitlines()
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

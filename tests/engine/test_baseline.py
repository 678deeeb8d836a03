import shutil

import pytest

from tests.project import ARTIFACT, CASE, CONFIG, FINDINGS, PACK, ROOT, Project

KNOWN = "known.json"


@pytest.fixture
def adopted(project):
    project.break_citation()
    project.replace(FINDINGS, " 0.55", " 0.65")
    project.replace(PACK, '"imported_by": "operator",', "")
    assert "wrote 3 known problems" in project.cli("check", "--write-baseline", KNOWN).stdout
    project.append(CONFIG, f"baseline: {KNOWN}\n")
    project.commit()
    return project


def test_known_problems_are_counted_but_not_shown(adopted):
    assert "no problems (3 more in the baseline)" in adopted.cli("check", "--strict").stdout
    assert adopted.cli("hook", "run", ARTIFACT).output == ""


def test_entries_survive_moved_lines_and_reformatting(adopted):
    adopted.replace(ARTIFACT, "## Hypotheses", "New prose.\n\n## Hypotheses")
    adopted.write(FINDINGS, "Preface.\r\n\r\n" + adopted.read(FINDINGS).replace("\n", "\r\n"))
    adopted.add_record("more")
    assert (adopted.rules(), adopted.check().baselined) == ([], 3)


def test_a_second_problem_of_the_same_kind_is_shown(adopted):
    adopted.append(ARTIFACT, "\n**Anchors**: EV-007#E2\n")
    adopted.replace(PACK, '"imported_by": "operator",', "")
    assert adopted.rules() == ["artifact/unknown-citation", "pack/incomplete"]


def test_a_mended_entry_is_reported_only_by_a_run_that_looked_for_it(adopted):
    def mended(*paths, **options):
        return any(
            "1 baseline entry is mended" in note for note in adopted.check(*paths, **options).notes
        )

    adopted.replace(FINDINGS, " 0.65", " 0.55")
    assert (mended(), mended(CASE), mended(ignore=("finding",))) == (True, False, False)


def test_writing_for_some_files_keeps_the_entries_of_the_others(adopted):
    adopted.replace(FINDINGS, " 0.65", " 0.55")
    assert (
        "wrote 2 known problems" in adopted.cli("check", FINDINGS, "--write-baseline", KNOWN).stdout
    )


def test_two_branches_changes_merge(adopted):
    for branch, path, old, new in (
        ("a", ARTIFACT, "H1 vs H2", "H1 vs H9"),
        ("b", "reports/2.json", "0.45", "45"),
    ):
        adopted.git("switch", "--create", branch, "main")
        adopted.replace(path, old, new)
        adopted.cli("check", "--write-baseline", KNOWN)
        adopted.commit()
    adopted.git("merge", "--no-edit", "a")
    assert (adopted.rules(), adopted.check().baselined) == ([], 5)


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("", "damaged"),
        ("{}", "damaged"),
        ('{"version": 1, "problems": [{"path": "a"}]}', "damaged"),
        ('{"version": 2}', "upgrade"),
        (None, "does not exist"),
    ],
)
def test_a_damaged_baseline_is_never_an_empty_one(adopted, content, says):
    adopted.delete(KNOWN) if content is None else adopted.write(KNOWN, content)
    assert says in adopted.cli("check", status=2).stderr


def test_a_version_1_baseline_still_fits(tmp_path):
    """Users have stored such files, so the fingerprints may never change."""
    shutil.copytree(ROOT / "fixtures/broken", tmp_path / "broken")
    project = Project(tmp_path / "broken")
    project.git("init")
    project.replace("artifacts/starter/evidence.json", '"imported_by": "operator",', "")
    project.write("sources/paper.pdf", "%PDF")
    report = project.check(baseline=str(ROOT / "tests/engine/baseline-v1.json"))
    assert (report.problems, report.baselined) == ((), 6)

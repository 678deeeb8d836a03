import json

import pytest

from tests.project import ARTIFACT, CASE, FINDINGS, PACK, RENDERING, Project

REWRITTEN = ["case/history-rewritten"]


def drop_last_event(project):
    with project.editing(CASE) as case:
        case["history"].pop()


def start_merge(project, ours, theirs):
    project.diverge(theirs, ours, branch="other")
    project.git("merge", "--no-commit", "--no-ff", "other", status=None)


def version(project, commit, path):
    return json.loads(project.git("show", f"{commit}:{path}").stdout)


def test_a_repository_without_a_commit_works(project):
    project.break_citation()
    assert project.rules(staged=True) == []
    project.git("add", "--all")
    assert (
        project.rules(staged=True) == project.rules(changed=True) == ["artifact/unknown-citation"]
    )


@pytest.mark.parametrize("how", ["on disk", "staged", "committed"])
def test_renames_are_followed(committed, how):
    committed.replace(FINDINGS, "[DISCARDED] FINDING RR-003", "Once")
    (committed.root / "research").rename(committed.root / "notes")
    if how != "on disk":
        committed.git("add", "--all")
    if how == "committed":
        committed.commit()
    options = {"staged": how == "staged", "rev": "HEAD" if how == "committed" else None}
    assert committed.rules(**options) == ["finding/id-removed"]


def test_deleting_every_finding_of_a_file_is_seen(committed):
    committed.write(FINDINGS, "# Nothing to see\n")
    assert committed.rules() == ["finding/id-removed"] * 3


def test_a_deleted_finding_is_not_also_a_gap(committed):
    text = committed.read(FINDINGS)
    committed.write(
        FINDINGS, text[: text.index("FINDING RR-001")] + text[text.index("FINDING RR-002") :]
    )
    assert committed.rules() == ["finding/id-removed"]


def test_a_retired_id_cannot_come_back(committed):
    original = committed.read(PACK)
    committed.cli(
        "evidence", "retire", "EV-001#E2", "--reason", "Misread", folder=PACK.rpartition("/")[0]
    )
    committed.commit()
    committed.write(PACK, original)
    assert committed.rules(select=("pack/id-reassigned", "pack/id-removed")) == [
        "pack/id-reassigned"
    ]


def test_a_new_event_must_come_last(committed):
    with committed.editing(CASE) as case:
        case["history"].insert(1, case["history"][1] | {"actor": "user"})
    assert committed.rules() == REWRITTEN


def test_changed_keeps_to_what_differs_with_its_dependants(committed):
    committed.replace(FINDINGS, " 0.55", " 0.65")
    committed.commit()
    assert committed.check(changed=True).files == 0
    committed.delete(PACK)
    assert {
        problem.path.rpartition("/")[2] for problem in committed.check(changed=True).problems
    } == {"artifact.md", "001.json"}
    assert committed.rules(rev="HEAD", changed=True) == ["finding/confidence-cap"]


def test_three_dots_compare_with_the_fork(committed):
    committed.git("branch", "old")
    committed.add_event("09:00")
    committed.commit()
    committed.git("switch", "old")
    assert (committed.rules(base="main"), committed.rules(base="main...")) == (REWRITTEN, [])


def test_a_base_missing_from_a_shallow_clone_says_how_to_fetch_it(committed, tmp_path):
    committed.commit()
    committed.git("clone", "--depth=1", committed.root.as_uri(), tmp_path / "clone")
    for option in (["--base", "HEAD~1"], ["--rev", "HEAD"]):
        assert (
            "git fetch --unshallow"
            in Project(tmp_path / "clone").cli("check", *option, status=2).stderr
        )


def test_a_merge_must_keep_both_sides_events(committed):
    start_merge(
        committed, lambda: committed.add_event("10:00"), lambda: committed.add_event("09:00")
    )
    committed.git("checkout", "--ours", CASE)
    committed.git("add", "--all")
    assert committed.rules(staged=True) == REWRITTEN
    with committed.editing(CASE) as case:
        case["history"].insert(2, version(committed, "other", CASE)["history"][2])
    committed.git("add", "--all")
    assert committed.rules(staged=True) == []
    committed.commit()
    assert committed.rules(rev="HEAD") == committed.rules(base="HEAD~1") == []


def test_a_merge_is_blamed_only_for_what_it_breaks(committed):
    def theirs():
        committed.replace(FINDINGS, " 0.55", " 0.65")
        drop_last_event(committed)
        committed.append(ARTIFACT, "\nSee EV-003.\n")
        committed.add_record("theirs")

    start_merge(
        committed, lambda: committed.replace(ARTIFACT, "[inference]", "[external: memory]"), theirs
    )
    assert committed.rules(staged=True) == []
    committed.git("checkout", "HEAD", "--", PACK, RENDERING)
    assert committed.rules(staged=True) == [
        "artifact/unknown-citation",
        "pack/id-removed",
        "pack/next-id",
    ]


@pytest.fixture
def clash(committed):
    """Two branches each added EV-003 and cite it. The merge keeps both records."""

    def branch(name, before):
        committed.add_record(name)
        committed.replace(ARTIFACT, before, f"As {name} shows (EV-003#E1).\n\n{before}")

    start_merge(
        committed, lambda: branch("ours", "## Hypotheses"), lambda: branch("theirs", "## Tests")
    )
    assert "evidence resolve" in committed.only().help
    committed.git("checkout", "--ours", PACK, RENDERING)
    assert "both merged branches added EV-003" in committed.only().message
    with committed.editing(PACK) as pack:
        pack["records"].append(version(committed, "other", PACK)["records"][2])
    committed.render()
    return committed


RENUMBER = ("evidence", "renumber", "EV-003", "EV-004", "--thread-id", "RS-20260302-starter")


@pytest.mark.parametrize("is_committed", [False, True])
def test_an_id_that_both_branches_took_can_be_renumbered(clash, is_committed):
    assert "brenner-lint evidence renumber EV-003 EV-004" in clash.only().message
    if is_committed:
        clash.commit()
    clash.cli(*RENUMBER)
    assert "As ours shows (EV-003#E1)" in clash.read(ARTIFACT)
    assert "As theirs shows (EV-004#E1)" in clash.read(ARTIFACT)
    assert clash.rules() == []
    clash.commit()
    assert clash.rules(rev="HEAD") == clash.rules(base="other") == []


def test_renumber_refuses_where_it_cannot_tell(clash):
    clash.append(ARTIFACT, "\nWritten during the merge: EV-003.\n")
    before = clash.contents()
    assert "cannot tell which EV-003" in clash.cli(*RENUMBER, status=1).stderr
    assert clash.contents() == before


def test_renumbering_by_hand_without_a_merge_is_a_removal(committed):
    committed.add_record("new")
    committed.commit()
    committed.replace(PACK, "EV-003", "EV-004")
    assert committed.fix() == ["pack/id-removed"]
    committed.git("restore", ".")
    committed.cli(*RENUMBER)
    assert committed.rules() == []


def test_a_file_that_is_only_intended_to_be_added_is_not_staged(project):
    project.git("add", ARTIFACT)
    project.git("add", "--intent-to-add", PACK)
    assert set(project.rules(staged=True)) == {"artifact/unknown-citation"}

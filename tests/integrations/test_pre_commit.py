"""Real commits through pre-commit and prek, with the shipped manifest."""

import pytest

from tests.copies import drawn, lines
from tests.project import ARTIFACT, CASE, FINDINGS, PACK, RENDERING, Project, not_under_wine

# One worker takes them all, so that each framework installs the hooks' environment once.
pytestmark = [
    pytest.mark.xdist_group("frameworks"),
    not_under_wine("bash hangs in the frameworks' own hook scripts"),
]

DANGLING = "artifact/unknown-citation"
COMMIT = ("commit", "--message", "Work")


@pytest.fixture(scope="module", params=["pre-commit", "prek"])
def framework(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in ("PRE_COMMIT_HOME", "PREK_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp("store")))
        yield request.param


def configure(project, release, *hooks):
    head = [
        "repos:",
        f"- repo: {release.root.as_posix()}",
        f"  rev: '{release.head()}'",
        "  hooks:",
    ]
    project.write(
        ".pre-commit-config.yaml", "\n".join([*head, *(f"  - {{{it}}}" for it in hooks), ""])
    )
    project.git("add", ".pre-commit-config.yaml")


@pytest.fixture
def hooked(project, release, framework):
    configure(project, release, "id: brenner-lint")
    project.commit()
    project.execute(
        framework, "install", "-t", "pre-commit", "-t", "pre-merge-commit", "-t", "pre-push"
    )
    return project


def test_a_bad_commit_is_blocked_and_a_good_one_is_quiet(hooked):
    hooked.break_citation()
    assert "**Anchors**: EV-007#E2" in hooked.commit(status=1).output
    hooked.replace(ARTIFACT, "EV-007#E2", "EV-001")
    assert "Checked" not in hooked.commit().output


@pytest.mark.parametrize("state", ["stale", "missing"])
def test_the_rendering_is_written_and_the_commit_stops_until_it_is_added(hooked, state):
    hooked.replace(PACK, "Jar log", "Jar diary")
    if state == "missing":
        hooked.delete(RENDERING)
    assert f"git add {RENDERING}" in hooked.commit(status=1).output
    assert "Jar diary" in hooked.read(RENDERING)
    hooked.git(*COMMIT, status=1)
    hooked.git("add", RENDERING)
    hooked.git(*COMMIT)


def test_a_commit_that_only_deletes_a_cited_pack_is_blocked(hooked):
    hooked.git("rm", PACK, RENDERING)
    assert DANGLING in hooked.git(*COMMIT, status=1).output


def test_a_pack_that_was_never_added_does_not_count(hooked):
    hooked.write("artifacts/new/evidence.json", hooked.read(PACK))
    hooked.write("artifacts/new/artifact.md", "**Claim**: It stalls (EV-001).\n")
    hooked.git("add", "artifacts/new/artifact.md")
    assert "no evidence.json" in hooked.git(*COMMIT, status=1).output


def test_warnings_are_shown(hooked):
    hooked.replace(FINDINGS, "MARKERS: none", "MARKERS: hope")
    assert "warning[finding/bias-marker]" in hooked.commit().output


def test_a_partly_staged_pack_loses_no_edit_and_gets_advice_that_works(hooked):
    hooked.replace(PACK, "Jar log", "Jar diary")
    hooked.git("add", PACK)
    hooked.replace(PACK, "first week", "week one")
    hooked.render()
    before = hooked.contents()
    assert (
        f"stage or stash these together: {PACK} {RENDERING}" in hooked.git(*COMMIT, status=1).output
    )
    assert hooked.contents() == before
    hooked.git("add", PACK, RENDERING)
    hooked.git(*COMMIT)


def test_all_files_and_from_ref_check_what_they_name(hooked, framework):
    hooked.break_citation()
    hooked.replace(CASE, "chem_agent", "user")
    hooked.git(*COMMIT, "--all", "--no-verify")
    assert DANGLING in hooked.execute(framework, "run", "--all-files", status=1).output
    since = hooked.execute(framework, "run", "--from-ref", "HEAD~1", "--to-ref", "HEAD", status=1)
    assert "case/history-rewritten" in since.output


def test_the_fix_argument_applies_the_other_fixes(hooked, release):
    configure(hooked, release, "id: brenner-lint, args: [--fix]")
    hooked.replace(ARTIFACT, "[inference]", "EV-1")
    hooked.commit(status=1)
    assert "**Anchors**: EV-001\n" in hooked.read(ARTIFACT)


def test_each_format_has_a_hook_that_reports_only_its_own(hooked, release, framework):
    own = {"evidence": "pack/next-id", "artifact": DANGLING, "findings": "finding/confidence-cap"}
    own |= {
        "cases": "case/score",
        "concepts": "concept/schema",
        "reports": "report/schema",
        "tables": "file/syntax",
    }
    configure(hooked, release, *(f"id: brenner-{name}" for name in [*own, "render"]))
    hooked.break_citation()
    hooked.replace(PACK, '"next_id": 3', '"next_id": 1')
    hooked.replace(FINDINGS, " 0.55", " 0.65")
    hooked.replace(CASE, '"top1_sim": 0.6', '"top1_sim": 0.1')
    hooked.replace("extraction/concepts.json", "0.9", "9")
    hooked.replace("reports/2.json", "0.45", "45")
    hooked.write("data/atb_qc.parquet", "")
    hooked.git("add", "--all")
    output = hooked.git(*COMMIT, status=1).output
    assert [output.count(f"[{rule}]") for rule in own.values()] == [1] * len(own)
    hooked.git("rm", RENDERING)
    assert "wrote" in hooked.execute(framework, "run", "brenner-render", status=1).output


def test_the_pre_push_stage_judges_the_pushed_commit(hooked, tmp_path):
    Project(tmp_path / "server.git").git("init", "--bare")
    hooked.git("remote", "add", "origin", tmp_path / "server.git")
    hooked.git("push", "origin", "main")
    hooked.git("switch", "--create", "side")
    hooked.git("rm", PACK, RENDERING)
    hooked.git(*COMMIT, "--no-verify")
    hooked.git("switch", "main")
    assert DANGLING in hooked.git("push", "origin", "side", status=1).output


def test_the_pre_merge_commit_stage_blames_a_merge_only_for_what_it_breaks(hooked):
    hooked.git("switch", "--create", "other")
    hooked.replace(FINDINGS, " 0.55", " 0.65")
    hooked.append(ARTIFACT, "\n**Claim**: It stalls (§2).\n")
    hooked.git(*COMMIT, "--all", "--no-verify")
    hooked.git("switch", "main")
    hooked.replace("sources/transcript.md", "## 2.", "## 3.")
    hooked.replace(ARTIFACT, "§2", "§3")
    hooked.commit()
    output = hooked.git("merge", "--no-edit", "other", status=1).output
    assert "artifact/unknown-section" in output
    assert "confidence-cap" not in output


def test_a_misquoted_pdf_is_blocked(hooked):
    hooked.write("sources/PMID_1.pdf", drawn(lines("Mould appeared in nine of the jars.")))
    hooked.write("sources/.gitignore", "*.pdf\n")
    hooked.append(ARTIFACT, '\n"Mould appeared in five of the jars" (PMID:1).\n')
    assert "PMID_1.pdf, page 1" in hooked.commit(status=1).output

"""The plain hooks, driven by real git."""

import os
import shutil

import pytest

from tests.project import (
    ARTIFACT,
    CASE,
    CONFIG,
    FINDINGS,
    PACK,
    RENDERING,
    ROOT,
    Project,
    needs,
    not_under_wine,
    posix_only,
)

DANGLING = "artifact/unknown-citation"
COMMIT = ("commit", "--message", "Work")


@pytest.fixture
def hooked(committed):
    committed.cli("hook", "install", "--type", "pre-commit", "--type", "pre-merge-commit")
    return committed


def test_the_first_commit(project):
    project.cli("hook", "install")
    project.break_citation()
    assert DANGLING in project.commit(status=1).output
    project.replace(ARTIFACT, "EV-007#E2", "[inference]")
    assert project.commit().stderr == ""


@pytest.mark.parametrize("how", [["--all"], [ARTIFACT], ["--all", "--amend"]], ids=" ".join)
def test_commits_with_an_index_of_their_own(hooked, how):
    hooked.break_citation()
    assert DANGLING in hooked.git(*COMMIT, *how, status=1).output


def test_commit_of_a_path_ignores_what_else_is_staged(hooked):
    hooked.break_citation()
    hooked.git("add", "--all")
    hooked.append(FINDINGS, "\n")
    assert "1 file changed" in hooked.git(*COMMIT, "findings.md", folder="research").stdout


def test_a_partly_staged_file_is_judged_as_staged(hooked):
    hooked.break_citation()
    hooked.git("add", "--all")
    hooked.replace(ARTIFACT, "EV-007#E2", "EV-001")
    assert DANGLING in hooked.git(*COMMIT, status=1).output
    hooked.git("add", "--all")
    hooked.append(ARTIFACT, "\nEV-900\n")
    hooked.git(*COMMIT)
    assert hooked.read(ARTIFACT).endswith("EV-900\n")


def test_a_stale_rendering_is_written_and_the_advice_works(hooked):
    hooked.replace(PACK, "Jar log", "Jar diary")
    assert f"git add {RENDERING}" in hooked.commit(status=1).output
    assert f"git add {RENDERING} {PACK}" in hooked.git(*COMMIT, status=1).output
    hooked.git("add", RENDERING)
    hooked.git(*COMMIT)


def test_a_linked_worktree(hooked, tmp_path):
    hooked.git("worktree", "add", tmp_path / "linked")
    linked = Project(tmp_path / "linked")
    assert (
        linked.cli("hook", "install")
        .stdout.split("\n")[0]
        .endswith(str(hooked.root / ".git/hooks/pre-commit"))
    )
    linked.break_citation()
    assert DANGLING in linked.git(*COMMIT, "--all", status=1).output


@not_under_wine("git has no `submodule`")
def test_a_submodule(committed, empty):
    empty.git("-c", "protocol.file.allow=always", "submodule", "add", committed.root, "inner")
    inner = Project(empty.root / "inner")
    inner.cli("hook", "install")
    inner.break_citation()
    assert DANGLING in inner.commit(status=1).output
    assert empty.rules(staged=True) == empty.rules() == []


def test_a_merge_that_breaks_a_citation_is_stopped(hooked):
    hooked.add_record("spare")
    hooked.commit()
    hooked.git("switch", "--create", "other")
    hooked.append(ARTIFACT, "\nSee EV-003.\n")
    hooked.replace(FINDINGS, " 0.55", " 0.65")
    hooked.git(*COMMIT, "--all", "--no-verify")
    hooked.git("switch", "main")
    hooked.cli(
        "evidence", "retire", "EV-003", "--reason", "Unused", "--thread-id", "RS-20260302-starter"
    )
    hooked.commit()
    output = hooked.git("merge", "--no-edit", "other", status=1).output
    assert "EV-003 was retired" in output
    assert "confidence-cap" not in output


@posix_only
def test_install_respects_hooks_path_and_needs_no_active_environment(committed, tmp_path):
    committed.git("config", "core.hooksPath", "my hooks")
    committed.cli("hook", "install", folder="research")
    assert os.access(committed.root / "my hooks/pre-commit", os.X_OK)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    committed.write("click.py", "raise SystemExit(0)")
    committed.break_citation()
    assert DANGLING in committed.commit(status=1, env={"PATH": str(tmp_path / "bin")}).output


def test_someone_elses_hook_is_never_overwritten_or_removed(committed):
    committed.write(".git/hooks/pre-push", "#!/bin/sh\n")
    assert (
        "someone else's hook"
        in committed.cli("hook", "install", "--type", "pre-push", status=2).stderr
    )
    committed.cli("hook", "install")
    committed.cli("hook", "install")
    committed.cli("hook", "uninstall")
    assert committed.read(".git/hooks/pre-push") == "#!/bin/sh\n"
    assert not (committed.root / ".git/hooks/pre-commit").exists()


@pytest.fixture
def server(committed, tmp_path):
    server = Project(tmp_path / "server.git")
    server.git("init", "--bare")
    committed.git("remote", "add", "origin", server.root)
    return server


@pytest.fixture(params=["pre-push", "pre-receive"])
def guarded(request, committed, server):
    (committed if request.param == "pre-push" else server).cli(
        "hook", "install", "--type", request.param
    )
    return committed


def push(project, *refs, status=0):
    return project.git("push", "origin", *(refs or ["HEAD"]), status=status).output


def test_a_push_is_judged_at_its_tip_not_on_disk(guarded):
    guarded.break_citation()
    guarded.commit()
    guarded.replace(ARTIFACT, "EV-007#E2", "[inference]")
    assert DANGLING in push(guarded, status=1)
    guarded.commit()
    guarded.break_citation()
    assert "brenner-lint" not in push(guarded)


def test_a_forced_push_cannot_rewrite_history(guarded):
    guarded.add_event("09:00")
    guarded.commit()
    push(guarded)
    assert "case/history-rewritten" in push(guarded, "+HEAD~1:main", status=1)


def test_a_new_branch_is_compared_with_its_fork_and_a_deleted_one_is_not_checked(guarded):
    guarded.git("branch", "side")
    guarded.add_event("09:00")
    guarded.commit()
    push(guarded)
    guarded.git("switch", "side")
    guarded.append(FINDINGS, "\n")
    guarded.commit()
    guarded.git("tag", "--annotate", "v1", "--message", "One")
    push(guarded, "side", "v1")
    push(guarded, ":side")
    guarded.replace(CASE, "chem_agent", "user")
    guarded.commit()
    assert "refs/heads/side" in push(guarded, "main", "side", status=1)


def test_a_branch_is_not_blamed_for_what_it_merges_from_the_default_branch(committed, server):
    committed.git("branch", "side")
    committed.break_citation()
    committed.commit()
    push(committed, "main", "side")
    server.cli("hook", "install", "--type", "pre-receive")
    committed.git("switch", "side")
    committed.git("merge", "--no-ff", "--no-edit", "main")
    assert DANGLING not in push(committed)


@pytest.mark.parametrize("ref", ["main", "refs/heads/new"])
def test_a_push_cannot_switch_off_its_own_check(committed, server, ref):
    server.cli("hook", "install", "--type", "pre-receive")
    push(committed)
    committed.break_citation()
    committed.cli("check", "--write-baseline", "known.json")
    committed.append(CONFIG, "rules: {artifact: off}\nbaseline: known.json\n")
    committed.commit()
    assert DANGLING in push(committed, f"HEAD:{ref}", status=1)


def test_an_invalid_old_configuration_does_not_lock_the_branch(committed, server):
    committed.append(CONFIG, "rulez: {}\n")
    committed.commit()
    push(committed)
    server.cli("hook", "install", "--type", "pre-receive")
    committed.commit()
    assert "rulez" in push(committed, status=1)
    committed.replace(CONFIG, "rulez", "rules")
    committed.commit()
    push(committed)


@needs("shellcheck")
def test_the_scripts_pass_shellcheck(empty):
    assert empty.execute("shellcheck", *(ROOT / "hooks").iterdir()).stdout == ""

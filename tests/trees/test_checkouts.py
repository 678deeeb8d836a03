"""Repositories as people have them: links, worktrees, sparse and partial clones, and filters."""

import json
import os

import pytest

from tests.project import (
    ARTIFACT,
    CASE,
    COMMAND,
    CONFIG,
    FINDINGS,
    PACK,
    THREAD,
    Project,
    posix_only,
)

POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"


def relink(project, path, target):
    (project.root / path).unlink(missing_ok=True)
    (project.root / path).symlink_to(target)


@posix_only
@pytest.mark.parametrize("staged", [False, True])
@pytest.mark.parametrize(
    ("target", "says"), [("../../../a.md", "out of"), ("gone.md", "to nothing")]
)
@pytest.mark.parametrize("path", [ARTIFACT, PACK])
def test_a_thread_that_cannot_be_read_is_one_error(committed, path, target, says, staged):
    committed.write("../a.md", "")
    relink(committed, path, target)
    committed.git("add", "--all")
    problem = committed.only(staged=staged)
    assert (problem.rule, problem.path) == ("file/unreadable", path)
    assert says in problem.message


@posix_only
@pytest.mark.parametrize(
    ("path", "target"), [("notes.md", "../a.md"), ("data", ".."), ("artifacts/T", "../research")]
)
def test_what_may_be_ours_and_cannot_be_looked_at_is_named(committed, path, target):
    committed.write("../a.md", "")
    relink(committed, path, target)
    committed.git("add", "--all")
    for command in (["check"], ["hook", "run"]):
        assert f"{path} was not checked: it is a link" in committed.cli(*command).stdout


@posix_only
def test_a_link_to_a_checked_file_or_thread_adds_nothing(committed):
    committed.replace(FINDINGS, "(RR-002)", "(RR-020)")
    before = committed.check()
    relink(committed, "research/latest.md", "findings.md")
    relink(committed, "artifacts/latest", THREAD.partition("/")[2])
    assert committed.check() == before


@posix_only
def test_a_folder_that_cannot_be_opened_is_named(committed):
    committed.write("private/findings.md", "")
    closed = [committed.root / "private", committed.root / THREAD]
    # root reads everything, unless it gives that up.
    as_user = (
        ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    )
    try:
        for folder in closed:
            folder.chmod(0)
        output = committed.execute(*as_user, *COMMAND, "--output-format=concise", status=1).stdout
    finally:
        for folder in closed:
            folder.chmod(0o755)
    assert "private/ were not checked: for each, the folder cannot be opened" in output
    assert f"{PACK}: error[file/unreadable]" in output


def test_a_file_outside_a_sparse_checkout_is_read_from_the_index(committed):
    committed.break_citation()
    committed.commit()
    committed.git("sparse-checkout", "set", "research")
    assert not (committed.root / ARTIFACT).exists()
    assert (
        committed.rules()
        == committed.rules(base="HEAD~", changed=True)
        == ["artifact/unknown-citation"]
    )


def with_git_as(tmp_path, script):
    """A PATH on which a shell script stands before the real git."""
    Project(tmp_path).write("old/git", f"#!/bin/sh\n{script}\n")
    (tmp_path / "old/git").chmod(0o755)
    return {"PATH": f"{tmp_path / 'old'}:{os.environ['PATH']}"}


@pytest.fixture
def blobless(committed, tmp_path):
    base = committed.head()
    committed.replace(CASE, "chem_agent", "user")
    committed.commit()
    for key in ("allowFilter", "allowAnySHA1InWant"):
        committed.git("config", f"uploadpack.{key}", "true")
    committed.git(
        "clone", "--filter=blob:none", "--sparse", committed.root.as_uri(), tmp_path / "clone"
    )
    clone = Project(tmp_path / "clone")
    clone.git("sparse-checkout", "set", "cases")
    clone.write("../event.json", json.dumps({"before": base}))
    return clone


def test_a_blobless_clone_names_what_it_lacks_and_the_advice_works(blobless):
    assert "bake.schema.json: the file cannot be opened" in blobless.cli("check", status=2).stderr
    blobless.git("sparse-checkout", "add", "bakes")
    assert "outside the sparse checkout" in blobless.cli("check").stdout
    advice = blobless.cli("check", "--base=HEAD~", status=2).stderr.split("`")[1]
    blobless.execute(*advice.split())
    assert "history-rewritten" in blobless.cli("check", "--base=HEAD~", status=1).stdout


@posix_only
def test_a_git_that_knows_no_better_still_fetches_nothing(blobless, tmp_path):
    path = with_git_as(tmp_path, 'unset GIT_NO_LAZY_FETCH; PATH=${PATH#*:} exec git "$@"')
    blobless.git("sparse-checkout", "add", "bakes")
    before = blobless.git("count-objects", "--verbose").stdout
    assert "--refetch" in blobless.cli("check", "--base=HEAD~", env=path, status=2).stderr
    assert blobless.git("count-objects", "--verbose").stdout == before


def test_the_action_fetches_the_base_of_a_blobless_clone_below_the_workspace(blobless):
    variables = {"GITHUB_EVENT_PATH": "event.json", "BRENNER_LINT_PATHS": "clone"}
    done = blobless.cli("hook", "github", folder="..", env=variables, status=1)
    assert f"title=case/history-rewritten,file={CASE}" in done.stdout


def test_a_clean_filter_is_undone(project):
    project.git("config", "filter.zip.clean", "gzip -n")
    project.git("config", "filter.zip.smudge", "gzip -d")
    project.write(".gitattributes", "*.json filter=zip\n")
    project.git("add", "--all")
    assert project.rules(staged=True) == []
    project.commit()
    project.replace(CASE, "chem_agent", "user")
    project.git("add", "--all")
    assert project.rules(staged=True) == ["case/history-rewritten"]


def test_a_hook_that_changes_folder_in_a_linked_worktree_finds_the_copies(committed, tmp_path):
    committed.git("worktree", "add", tmp_path / "linked")
    committed.write(
        ".git/hooks/pre-commit", "#!/bin/sh\ncd research && exec brenner-lint hook run\n"
    )
    (committed.root / ".git/hooks/pre-commit").chmod(0o755)
    linked = Project(tmp_path / "linked")
    linked.replace("sources/jar-log.txt", "4.3", "3.4")
    assert "quote/mismatch" in linked.commit(status=1).output


@posix_only
def test_a_git_that_is_too_old_is_named(committed, tmp_path):
    cases = '--version) echo git version 2.20.1;; diff) exit 129;; *) PATH=${PATH#*:} git "$@";;'
    path = with_git_as(tmp_path, f"case $1 in {cases} esac")
    assert "git 2.28 or later" in committed.cli("hook", "run", env=path, status=2).stderr


@pytest.mark.parametrize("path", [CASE, "reports/2.json", "extraction/concepts.json"])
@pytest.mark.parametrize(
    ("content", "rule"),
    [("", "file/syntax"), ('{"a', "file/syntax"), (POINTER, "file/lfs-pointer")],
)
def test_a_file_that_loses_its_content_is_still_claimed(committed, path, content, rule):
    committed.write(path, content)
    committed.git("add", "--all")
    assert committed.rules(staged=True) == [rule]


@pytest.mark.parametrize("staged", [False, True])
def test_a_thread_is_followed_through_a_rename_and_a_new_layout(committed, staged):
    pack = json.loads(committed.read(PACK))
    committed.git("rm", "-r", THREAD)
    del pack["records"][0]["excerpts"][1]
    committed.write("artifacts/moved/evidence.json", json.dumps(pack | {"thread_id": "moved"}))
    if staged:
        committed.git("add", "--all")
    assert "pack/id-removed" in committed.rules(staged=staged)


@pytest.fixture
def server(committed, tmp_path):
    committed.git("clone", "--bare", ".", tmp_path / "server.git")
    Project(tmp_path / "server.git").cli("hook", "install", "--type", "pre-receive")
    committed.git("remote", "add", "origin", tmp_path / "server.git")

    def push(*refs, status=1):
        committed.commit()
        return committed.git("push", "origin", *refs, "main", status=status).output

    return push


@pytest.mark.parametrize(
    ("path", "content"),
    [
        (CONFIG, "bogus: 1\n"),
        (CONFIG, "baseline: absent.json\n"),
        (f"research/{CONFIG}", "[\n"),
        ("bakes/bake.schema.json", "{"),
    ],
)
def test_the_server_refuses_settings_that_no_clone_could_use(committed, server, path, content):
    committed.write(path, content)
    assert "error:" in server().partition("remote rejected")[0]


@pytest.mark.parametrize("content", [None, b"\xff"])
def test_the_server_keeps_the_old_transcript_if_the_push_spoils_it(committed, server, content):
    committed.replace(ARTIFACT, "[inference]", "§99")
    committed.delete("sources/transcript.md")
    if content:
        committed.write("sources/transcript.md", content)
    assert "artifact/unknown-section" in server()


def test_the_server_ignores_a_pushed_replacement(committed, server):
    good = committed.git("hash-object", ARTIFACT).stdout.strip()
    committed.break_citation()
    bad = committed.git("hash-object", "-w", ARTIFACT).stdout.strip()
    committed.git("push", "origin", f"{good}:refs/replace/{bad}")
    assert "artifact/unknown-citation" in server()


@pytest.mark.parametrize(("trusted", "status"), [("true", 1), ("false", 0), ("yes", 2)])
def test_trusted_settings_come_from_the_base(committed, trusted, status):
    committed.break_citation()
    committed.append(CONFIG, "rules: {artifact: off}\n")
    committed.commit()
    variables = {"BRENNER_LINT_BASE": "HEAD~", "BRENNER_LINT_TRUSTED_SETTINGS": trusted}
    output = committed.cli("hook", "github", env=variables, status=status).stdout
    assert ("unknown-citation" in output) == (status == 1)


def test_the_action_does_not_blame_a_push_for_the_default_branch(committed, tmp_path):
    committed.git("branch", "topic")
    before = committed.head()
    committed.break_citation()
    committed.commit()
    committed.git("switch", "topic")
    committed.git("merge", "--no-ff", "--no-edit", "main")
    committed.git("clone", committed.root.as_uri(), tmp_path / "clone")
    event = {"before": before, "ref": "refs/heads/topic", "repository": {"default_branch": "main"}}
    committed.write("../event.json", json.dumps(event))
    variables = {"GITHUB_EVENT_PATH": "../event.json", "BRENNER_LINT_ARGS": "--changed"}
    assert "no problems" in Project(tmp_path / "clone").cli("hook", "github", env=variables).stdout

"""Which files are checked, and files as people save them."""

import codecs
import shutil

import pytest

from tests.project import (
    ARTIFACT,
    CASE,
    CONFIG,
    FINDINGS,
    PACK,
    RENDERING,
    THREAD,
    needs,
    posix_only,
)

SAVINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-8 with a mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "no last line end": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
}


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_every_format_gives_the_same_result_however_it_is_saved(project, save):
    project.break_citation()
    project.replace(FINDINGS, " 0.55", " 0.65")
    project.replace("kb/flour.yaml", "nine", "ten")
    project.replace("extraction/passage_concepts.csv", "0.85", "85")

    def result():
        report = project.check()
        return [(it.rule, it.line, it.column, it.message) for it in report.problems], report.quotes

    before = result()
    for path, content in project.contents().items():
        path.write_bytes(save(content.decode()))
    assert len(before[0]) == 4
    assert result() == before


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("cases/login.json", '{"case_id": 1,}'),
        ("reports/build.json", '{"comment": "green"}'),
        ("data/run_manifest.json", '{"steps": []}'),
        ("config/evidence.json", "[]"),
        ("artifacts/notes.md", "**Claim**: none of ours"),
        ("artifacts/build/app.zip", "PK"),
        ("findings.json", '{"findings": [{"severity": "low"}]}'),
        ("concepts.csv", "concept_name,meaning\nA B,c\n"),
        ("audit.md", "FINDING RR-1: Weak cipher\nConfidence: high\n"),
        ("latin.md", b"caf\xe9"),
    ],
)
def test_other_peoples_files_are_silent(empty, path, content):
    empty.write(path, content)
    report = empty.check()
    assert (report.files, report.problems) == (0, ())


def test_an_unreadable_file_is_one_problem_and_the_others_are_still_checked(project):
    project.write(PACK, "{")
    project.replace(FINDINGS, " 0.55", " 0.65")
    assert project.rules() == ["file/syntax", "finding/confidence-cap"]


@pytest.mark.parametrize(
    ("content", "says"),
    [("word " * 2_000_001, "10 MB"), ("> " * 70 + "a", "nested"), ("\n" * 250_001, "lines")],
    ids=["size", "depth", "lines"],
)
def test_markdown_past_a_limit_is_refused(project, content, says):
    project.write(ARTIFACT, content)
    assert (project.only().rule, says in project.only().message) == ("file/limit", True)


def test_a_claim_deep_in_a_list_is_still_seen(project):
    lines = [f"{'  ' * depth}- more" for depth in range(20)]
    project.append(ARTIFACT, "\n## Notes\n\n" + "\n".join(lines) + "\n\n### X1: Odd\n")
    assert project.rules() == ["artifact/uncited-claim"]


@pytest.mark.parametrize(
    "named", [PACK, RENDERING, "sources/transcript.md", "sources/jar-log.txt", CONFIG, THREAD]
)
def test_naming_a_file_checks_those_that_depend_on_it(project, named):
    project.break_citation()
    assert project.rules(named) == ["artifact/unknown-citation"]


def test_naming_a_file_checks_no_others(project):
    project.break_citation()
    assert (project.rules(CASE), project.check(CASE).files) == ([], 1)


def test_an_ignored_file_is_checked_only_when_named(project):
    project.break_citation()
    project.write(".gitignore", "artifacts/\n")
    assert project.rules() == []
    assert project.rules(ARTIFACT) == ["artifact/unknown-citation"]


def test_exclude_wins_over_naming(project):
    project.break_citation()
    project.append(CONFIG, "exclude: [artifacts/]\n")
    assert project.rules(ARTIFACT) == []
    assert project.cli("hook", "run", ARTIFACT).output == ""


def test_a_path_is_literal(project):
    project.write("run_(1)/[a].md", project.read(FINDINGS).replace(" 0.55", " 0.65"))
    project.write("run_(1)/a.md", "FINDING")
    assert project.only("run_(1)/[a].md").path == "run_(1)/[a].md"
    project.git("add", "--all")
    assert project.only(staged=True).path == "run_(1)/[a].md"


def test_outside_git_the_folder_is_walked(project):
    shutil.move(project.root / ".git", project.root.parent / "moved")
    project.break_citation()
    assert project.rules() == ["artifact/unknown-citation"]
    assert project.check().quotes.verified == 6
    project.delete(CONFIG)
    assert "artifact.md:24:14" in project.cli("check", folder=THREAD, status=1).stdout


def test_a_folder_in_another_repository_is_checked_as_its_own(project, empty):
    project.break_citation()
    assert empty.only(str(project.root)).path == f"../project/{ARTIFACT}"


@posix_only
def test_a_link_that_leaves_the_repository_is_not_read(project, tmp_path):
    (tmp_path / "secret.md").write_text(project.read(FINDINGS).replace(" 0.55", " 0.65"))
    (project.root / "linked.md").symlink_to(tmp_path / "secret.md")
    project.git("add", "--all")
    assert project.rules() == project.rules(staged=True) == []


def test_checking_leaves_nothing_for_git_to_show(committed):
    committed.cli("check")
    assert committed.git("status", "--porcelain", "--ignored").stdout == ""


@pytest.mark.parametrize(
    "formatter",
    [["mdformat"], pytest.param(["prettier", "--write"], marks=needs("prettier"))],
    ids=str,
)
def test_a_formatter_raises_no_alarm(committed, formatter):
    committed.execute(*formatter, ".")
    report = committed.check()
    assert (report.problems, report.files, report.quotes.verified) == ((), 12, 6)


def test_a_huge_file_is_refused_from_the_disk_and_from_the_index(committed):
    committed.append(FINDINGS, " " * 51_000_000)
    committed.git("add", "--all")
    assert committed.rules(cache=True) == committed.rules(staged=True) == ["file/limit"]

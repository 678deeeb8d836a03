"""No write loses anybody's work."""

import os

import pytest

from brenner_lint import writer
from brenner_lint.engine import fixer, saving
from brenner_lint.engine.request import Fixing
from brenner_lint.errors import UsageError
from tests.project import ARTIFACT, CONFIG, PACK, RENDERING, THREAD, posix_only

THREAD_ID = ("--thread-id", THREAD.partition("/")[2])
NEW_RECORD = (
    "--type",
    "paper",
    "--title",
    "Late",
    "--source",
    "doi:10.5555/late",
    "--relevance",
    "r",
)


@pytest.mark.parametrize(("module", "step"), [(fixer, "fix"), (saving, "save")])
def test_a_save_and_a_new_record_in_the_middle_of_a_fix_are_both_kept(
    committed, monkeypatch, module, step
):
    committed.replace(ARTIFACT, "EV-002#E1", "EV-2#E1")
    committed.replace(PACK, "Jar log", "Jar diary")
    saved, real = (
        committed.read(ARTIFACT).replace("### H1", "Typed meanwhile.\n\n### H1"),
        getattr(module, step),
    )

    def interrupted(*arguments):
        committed.write(ARTIFACT, saved)
        committed.cli("evidence", "add", *THREAD_ID, *NEW_RECORD)
        return real(*arguments)

    monkeypatch.setattr(module, step, interrupted)
    committed.fix()
    assert committed.read(ARTIFACT) in (saved, saved.replace("EV-2#E1", "EV-002#E1"))
    assert all("Late" in committed.read(path) for path in (PACK, RENDERING))
    monkeypatch.undo()
    assert committed.fix() == ["pack/no-excerpts"]
    assert committed.read(ARTIFACT) == saved.replace("EV-2#E1", "EV-002#E1")


@pytest.fixture
def three(tmp_path):
    for name in "ab":
        (tmp_path / name).write_bytes(b"old")
    befores = {"a": b"old", "new": None, "b": b"old"}
    return [writer.Write(str(tmp_path / name), old, b"new") for name, old in befores.items()]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != "lock"}


def test_nothing_is_written_if_one_file_has_changed(tmp_path, three):
    (tmp_path / "b").write_bytes(b"saved")
    with pytest.raises(writer.ChangedMeanwhile):
        writer.Writer(str(tmp_path / "lock")).write(three)
    assert contents(tmp_path) == {"a": b"old", "b": b"saved"}


@pytest.mark.parametrize("error", [OSError(5, "no"), KeyboardInterrupt()], ids=repr)
def test_a_rename_that_fails_undoes_those_before_it(tmp_path, three, monkeypatch, error):
    real = os.replace

    def failing(source, target):
        if os.path.basename(target) == "b":
            raise error
        real(source, target)

    monkeypatch.setattr(os, "replace", failing)
    with pytest.raises((UsageError, KeyboardInterrupt)):
        writer.Writer(str(tmp_path / "lock")).write(three)
    assert contents(tmp_path) == {"a": b"old", "b": b"old"}


def test_a_rename_is_tried_again_while_another_program_has_the_file(tmp_path, three, monkeypatch):
    real, refusals = os.replace, [PermissionError(13, "in use")] * 2

    def busy(source, target):
        if refusals:
            raise refusals.pop()
        real(source, target)

    monkeypatch.setattr(os, "replace", busy)
    writer.Writer(str(tmp_path / "lock")).write(three)
    assert contents(tmp_path) == dict.fromkeys(["a", "b", "new"], b"new")


@pytest.mark.parametrize(
    "notes", ["my notes\n", "# Evidence\n\n# Evidence Pack: a\n", "## Evidence Pack: a"]
)
def test_somebodys_own_notes_are_never_replaced(committed, notes):
    committed.write(RENDERING, notes)
    committed.write("artifacts/new/evidence.md", notes)
    committed.git("add", "--all")
    before = committed.contents()
    for command in (
        ["check", "--fix"],
        ["hook", "run"],
        ["evidence", "render"],
        ["evidence", "add", *THREAD_ID, *NEW_RECORD],
        ["evidence", "init", "--thread-id", "new"],
    ):
        assert "own notes" in committed.cli(*command, status=1).output
    assert committed.contents() == before


def test_a_rendering_with_a_comment_above_its_heading_is_ours(committed):
    committed.write(RENDERING, "<!-- generated -->\n\n# Evidence Pack: old\n")
    assert committed.fix() == []


@posix_only
def test_a_renumbering_that_cannot_be_finished_changes_nothing(committed):
    committed.append(ARTIFACT, "\nfiller\n" * 9000)
    before = committed.contents()
    command = f"ulimit -f 40; brenner-lint evidence renumber {' '.join(THREAD_ID)} EV-001 EV-009"
    assert "could not write" in committed.execute("sh", "-c", command, status=2).stderr
    assert committed.contents() == before


def test_a_renumbering_touches_only_citations(committed):
    others = "\nSee https://example.org/EV-001.\n\n```\nEV-001\n```\n\n<!-- EV-001 -->\n"
    committed.append(ARTIFACT, others)
    committed.cli("evidence", "renumber", *THREAD_ID, "EV-001", "EV-009")
    assert committed.read(ARTIFACT).endswith(others)
    assert committed.read(ARTIFACT).count("EV-001") == 3


def test_a_renumbering_is_refused_where_an_id_may_be_a_file_name(committed):
    committed.append(ARTIFACT, "\nThe scan is EV-001.png.\n")
    before = committed.contents()
    done = committed.cli("evidence", "renumber", *THREAD_ID, "EV-001", "EV-009", status=1)
    assert "cannot tell whether" in done.stderr
    assert committed.contents() == before


@pytest.mark.parametrize("doubt", ["the interval [1, 2]", "x lay in [1, 2]", "row[1]"])
def test_one_doubtful_bracket_withholds_the_renumbering(empty, doubt):
    empty.write(CONFIG, "files: {bib: [a.md]}\n")
    text = f"Rye [2], spelt [1], {doubt}.\n\n## References\n\n[1] via a\n[2] via b\n"
    empty.write("a.md", text)
    assert not empty.only(fixing=Fixing.ALL).fixable
    assert empty.read("a.md") == text

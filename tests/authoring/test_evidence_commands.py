import json
import random
import subprocess
import time

import pytest

from tests.project import ARTIFACT, COMMAND, PACK, RENDERING, THREAD, posix_only

ADD = ("evidence", "add", "--type", "paper", "--title", "Salt é", "--relevance", "Bears on H1")
EXCERPT = ("evidence", "add-excerpt", "--evidence-id", "EV-001")


def records(project):
    return json.loads(project.cli("evidence", "list", "--json", folder=THREAD).stdout)


def test_the_whole_lifecycle_leaves_a_clean_pack(empty):
    def evidence(*arguments):
        return empty.cli(*arguments, "--thread-id", "RS-1").stdout.strip()

    assert evidence("evidence", "init") == "artifacts/RS-1/evidence.json"
    details = (
        "--author",
        "Mill, The",
        "--author",
        "Guild",
        "--date",
        "2025",
        "--key-finding",
        "Slower",
    )
    assert (
        evidence(
            *ADD, "--source", "doi:10.5555/s", "--supports", "H1,H2", "--informs", "T1", *details
        )
        == "EV-001"
    )
    assert (
        evidence(*EXCERPT, "--text", "2 ± 1 h", "--verbatim", "true", "--location", "p. 1")
        == "EV-001#E1"
    )
    assert evidence(*EXCERPT, "--text", "Slower", "--note", "Our words") == "EV-001#E2"
    evidence("evidence", "verify", "--evidence-id", "EV-001", "--notes", "Read it")
    assert "EV-001  paper           verified    2 excerpts   Salt é" in evidence("evidence", "list")
    (record,) = json.loads(evidence("evidence", "list", "--json"))
    assert (record["authors"], record["supports"]) == (["Mill, The", "Guild"], ["H1", "H2"])
    assert [excerpt["verbatim"] for excerpt in record["excerpts"]] == [True, False]
    assert "is current" in evidence("evidence", "render", "--check")
    assert empty.rules() == []


@pytest.mark.parametrize(
    ("source", "method"),
    [
        ("10.5555/s", "doi"),
        ("https://doi.org/10.5555/s", "doi"),
        ("https://example.org", "url"),
        ("lab/log.txt", "file"),
        ("session://RS-0", "session"),
        ("a phone call", "manual"),
    ],
)
def test_the_access_method_follows_from_the_source(project, source, method):
    project.cli(*ADD, "--source", source, folder=f"{THREAD}/deltas")
    assert records(project)[-1]["access_method"] == method


def test_a_write_keeps_unknown_keys_and_the_files_style(project):
    project.replace(PACK, '"next_id"', '"lab": {"room":  4},\n  "next_id"')
    project.write(
        PACK, before := "\ufeff" + project.read(PACK).replace("  ", "\t").replace("\n", "\r\n")
    )
    project.cli(*ADD, "--source", "x", folder=THREAD)
    after = project.read(PACK)
    assert {line.split('"')[1] for line in set(before.split("\n")) - set(after.split("\n"))} == {
        "updated_at",
        "next_id",
    }
    assert '\r\n\t\t\t"title": "Salt é",\r\n' in after
    assert project.rules() == ["pack/no-excerpts", "pack/unknown-field"]


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        (("evidence", "init"), 1, "already exists"),
        (("evidence", "init", "--thread-id", "../out"), 2, "cannot be a thread id"),
        (("evidence", "init", "--thread-id", ".."), 2, "cannot be a thread id"),
        (("evidence", "list", "--thread-id", "RS-20260302-startr"), 2, "did you mean"),
        ((*ADD[:-2], "--source", "x"), 2, "--relevance"),
        ((*ADD, "--source", " "), 2, "blank"),
        ((*EXCERPT[:-1], "EV-009", "--text", "x"), 2, "not in the pack"),
        (
            (*EXCERPT, "--verbatim", "true", "--text", "That took five to ten days"),
            1,
            "five to nine",
        ),
        (("evidence", "retire", "EV-001#E9", "--reason", "x"), 2, "E1 and E2"),
        (("evidence", "renumber", "EV-001", "EV-002"), 1, "is taken"),
    ],
)
def test_a_refused_command_writes_nothing(project, arguments, status, says):
    before = project.contents()
    assert says in project.cli(*arguments, folder=THREAD, status=status).stderr
    assert project.contents() == before


def test_an_invalid_pack_is_not_written_to(project):
    project.replace(PACK, '"paper"', '"papers"')
    before = project.contents()
    assert (
        "evidence.json:10:15" in project.cli(*ADD, "--source", "x", folder=THREAD, status=1).stderr
    )
    assert project.contents() == before


def test_retired_ids_are_not_given_out_again(committed):
    committed.replace(ARTIFACT, " (EV-001#E2)", "")
    committed.cli("evidence", "retire", "EV-001#E2", "--reason", "Misread", folder=THREAD)
    assert committed.rules() == []
    assert committed.cli(*EXCERPT, "--text", "Anew", folder=THREAD).stdout == "EV-001#E3\n"
    committed.cli("evidence", "retire", "EV-002", "--reason", "Lost", folder=THREAD)
    assert committed.cli(*ADD, "--source", "x", folder=THREAD).stdout == "EV-003\n"
    assert json.loads(committed.read(PACK))["retired"] == {"EV-001#E2": "Misread", "EV-002": "Lost"}


def test_render_without_a_thread_does_every_pack(project):
    original = project.read(RENDERING)
    project.delete(RENDERING)
    project.write("artifacts/bad/evidence.json", "{")
    assert "out of date" in project.cli("evidence", "render", "--check", status=1).stdout
    assert "artifacts/bad/evidence.json:1:1" in project.cli("evidence", "render", status=1).stderr
    assert project.read(RENDERING) == original


def start_add(project, source):
    return subprocess.Popen(
        [*COMMAND, *ADD, "--source", source],
        cwd=project.root / THREAD,
        stdout=subprocess.PIPE,
        text=True,
    )


def test_twenty_parallel_adds_give_twenty_ids(committed):
    printed = [
        run.communicate()[0].strip() for run in [start_add(committed, f"s{n}") for n in range(20)]
    ]
    assert len(set(printed)) == 20
    assert {it["id"]: it["source"] for it in records(committed)[2:]} == {
        id: f"s{n}" for n, id in enumerate(printed)
    }
    assert set(committed.rules()) == {"pack/no-excerpts"}
    assert len(committed.git("status", "--porcelain", "--ignored").stdout.splitlines()) == 2


@posix_only
def test_a_kill_at_any_moment_leaves_the_old_pack_or_the_new(committed):
    """Half the kills come at random, and half as soon as the new pack is being written."""
    rng, count, folder = random.Random(0), 2, committed.root / THREAD
    for attempt in range(16):
        known, run = set(folder.glob(".*.tmp")), start_add(committed, f"s{attempt}")
        time.sleep(rng.uniform(0, 0.3) * (attempt % 2))
        while attempt % 2 == 0 and run.poll() is None and set(folder.glob(".*.tmp")) <= known:
            pass
        run.kill()
        run.communicate()
        pack = json.loads(committed.read(PACK))
        assert len(pack["records"]) in (count, count + 1)
        assert pack["next_id"] == (count := len(pack["records"])) + 1
    committed.cli(*ADD, "--source", "last", folder=THREAD)
    assert set(committed.rules()) == {"pack/no-excerpts"}
    assert not list(folder.glob(".*"))

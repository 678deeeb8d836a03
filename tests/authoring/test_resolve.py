"""`evidence resolve`, after real merges, rebases and cherry-picks."""

import contextlib
import json
import random
import re

import pytest

from brenner_lint.authoring import citing, records
from brenner_lint.authoring.threads import find_thread
from tests.project import ARTIFACT, PACK, THREAD

JOINS = {
    "merge": ["merge", "theirs"],
    "rebase": ["rebase", "theirs"],
    "pick": ["cherry-pick", "theirs"],
}


def cite(project, source, words):
    """Adds a claim whose last line may well be the same on both branches."""
    with contextlib.chdir(project.root):
        id = citing.cite(find_thread(None), source, words, None, None).id
    project.append(ARTIFACT, f"\n**Note**: {words} ({id}).\n**Anchors**: {id}\n")
    return id


def retire(project, id):
    with contextlib.chdir(project.root):
        records.retire(find_thread(None), id, "Not needed")
    kept = (line for line in project.read(ARTIFACT).split("\n") if id not in line)
    project.write(ARTIFACT, "\n".join(kept))


def excerpts(project):
    listed = json.loads(project.read(PACK))["records"]
    return {f"{it['id']}#{own['anchor']}": own["text"] for it in listed for own in it["excerpts"]}


def keep_both(project):
    project.write(ARTIFACT, re.sub(r"(?m)^[<=>]{7}.*\n", "", project.read(ARTIFACT)))


def assert_each_citation_leads_to_its_words(project):
    now = excerpts(project)
    cited = re.findall(
        r"\*\*Note\*\*: (.*) \((EV-.*)\)\.\n\*\*Anchors\*\*: (.*)", project.read(ARTIFACT)
    )
    assert len(cited) == project.read(ARTIFACT).count("**Note**")
    assert all(now[id] == words == now[again] for words, id, again in cited)
    return len(cited)


@pytest.mark.parametrize("seed", range(18))
def test_nothing_is_lost_and_each_citation_leads_to_the_same_words(committed, seed):
    rng, kept = random.Random(seed), set(excerpts(committed).values())

    def work(side):
        added = {}
        for step in range(rng.randint(1, 5)):
            action = (
                rng.choice(["record", "record", "excerpt", "edit", "retire"]) if step else "record"
            )
            words = f"the words of {side} at step {'abcde'[step]}"
            if action == "retire" and added:
                id = rng.choice(sorted(added))
                id = id if id.startswith("EV-003") else rng.choice([id, id.partition("#")[0]])
                retire(committed, id)
                added = {key: text for key, text in added.items() if not key.startswith(id)}
            elif action == "edit":
                with committed.editing(PACK) as pack:
                    pack["records"][0]["relevance" if side == "ours" else "imported_by"] = words
            else:
                name = side + rng.choice("ab") if action == "record" else "shared"
                added[cite(committed, f"https://example.org/{name}", words)] = words
        committed.render()
        kept.update(added.values())

    kept.add(first := "what both sides had")
    cite(committed, "https://example.org/shared", first)
    committed.commit()
    committed.diverge(lambda: work("theirs"), lambda: work("ours"))
    committed.git(*list(JOINS.values())[seed % 3], status=1)
    committed.cli("evidence", "resolve")
    once = committed.contents()
    committed.cli("evidence", "resolve")
    assert committed.contents() == once
    keep_both(committed)
    assert set(excerpts(committed).values()) == kept
    assert assert_each_citation_leads_to_its_words(committed)
    committed.git("add", "--all")
    assert [
        it.message for it in committed.check(staged=True).problems if it.severity == "error"
    ] == []


def test_a_later_commit_of_a_rebase_follows_the_record_that_moved(committed):
    def ours():
        cite(committed, "https://example.org/ours", "our first words")
        with committed.editing(PACK) as pack:
            pack["updated_at"] = "2026-04-01T00:00:00Z"
        committed.commit()
        cite(committed, "https://example.org/ours", "our later words")
        with committed.editing(PACK) as pack:
            pack["updated_at"] = "2099-01-01T00:00:00Z"

    committed.diverge(lambda: cite(committed, "https://example.org/theirs", "their words"), ours)
    committed.git("rebase", "theirs", status=1)
    for status in (1, 0):
        assert "EV-003 is now EV-004" in committed.cli("evidence", "resolve").stdout
        keep_both(committed)
        committed.git("add", "--all")
        committed.git("-c", "core.editor=:", "rebase", "--continue", status=status)
    assert assert_each_citation_leads_to_its_words(committed) == 3
    assert excerpts(committed)["EV-004#E2"] == "our later words"


@pytest.fixture
def conflicted(committed):
    sides = (
        lambda it=it: cite(committed, f"https://example.org/{it}", f"{it} words") for it in "ab"
    )
    committed.diverge(*sides)
    committed.git("merge", "theirs", status=1)
    return committed


def test_the_help_names_it_and_it_says_what_to_add(conflicted):
    assert "evidence resolve" in conflicted.cli("check", status=1).stdout
    said = conflicted.cli("evidence", "resolve").stdout
    assert f"git add -- {PACK} {THREAD}/evidence.md\n" in said
    assert f"{ARTIFACT} cites the right ids" in said


def test_an_edit_since_the_merge_is_kept_or_else_nothing_is_written(conflicted):
    keep_both(conflicted)
    before = conflicted.contents()
    assert "cannot tell which EV-003#E1" in conflicted.cli("evidence", "resolve", status=1).stderr
    assert conflicted.contents() == before
    conflicted.replace(ARTIFACT, "**Anchors**: EV-003#E1\n", "My own line.\n")
    conflicted.cli("evidence", "resolve")
    assert "a words (EV-004#E1).\nMy own line." in conflicted.read(ARTIFACT)


def test_a_field_that_both_changed_is_refused_by_name(committed):
    committed.diverge(*(lambda it=it: committed.replace(PACK, "Jar log", it) for it in "ab"))
    committed.git("merge", "theirs", status=1)
    before = committed.contents()
    assert "EV-002 title differently" in committed.cli("evidence", "resolve", status=1).stderr
    assert committed.contents() == before


def test_outside_a_conflict_it_says_so(committed):
    before = committed.contents()
    assert "nothing was changed" in committed.cli("evidence", "resolve").stdout
    assert committed.contents() == before


def cite_in(project, path, word, text="{}\n"):
    words = f"{word} words of the source"
    id = project.cli("cite", f"doi:10.5555/{word}", words, "--thread-id=k").stdout.strip()
    project.write(f"artifacts/k/{path}", text.replace("{}", id))


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("paper.qmd", "Oats rise ({}).\n"),
        ("paper.tex", "Oats rise ({}).\n"),
        ("paper.ipynb", '{"cells": [{"cell_type": "markdown", "source": "Oats ({})."}]}'),
        ("findings.json", '[{"cross_validation": "none", "evidence": [{"url": "{}"}]}]'),
        ("notes.md", "```\nFINDING RR-001: Oats rise.\n  EVIDENCE: [{}]\n```\n"),
    ],
)
def test_every_kind_of_citing_file_gets_the_new_id(empty, path, text):
    cite_in(empty, "base.md", "base")
    empty.commit()
    empty.diverge(
        lambda: cite_in(empty, path, "oats", text), lambda: cite_in(empty, "rye.md", "rye")
    )
    empty.git("merge", "theirs", status=1)
    empty.cli("evidence", "resolve")
    assert empty.read(f"artifacts/k/{path}") == text.replace("{}", "EV-003#E1")


@pytest.mark.parametrize("way", ["squash", "stash"])
def test_a_join_that_names_no_other_side(empty, way):
    cite_in(empty, "base.md", "base")
    empty.commit()
    if way == "squash":
        empty.diverge(
            lambda: cite_in(empty, "oats.md", "oats"), lambda: cite_in(empty, "rye.md", "rye")
        )
        empty.git("merge", "--squash", "theirs", status=1)
    else:
        cite_in(empty, "oats.md", "oats")
        empty.git("add", "--all")
        empty.git("stash")
        cite_in(empty, "rye.md", "rye")
        empty.commit()
        empty.git("stash", "pop", status=1)
    empty.cli("evidence", "resolve")
    cited = [empty.read(f"artifacts/k/{name}.md") for name in ("base", "rye", "oats")]
    assert cited == ["EV-001#E1\n", "EV-002#E1\n", "EV-003#E1\n"]

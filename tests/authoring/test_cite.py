"""`cite`, `sources search`, and what else makes writing quick."""

import json
import subprocess
import time

import pytest

from brenner_lint.commands.example import EXAMPLES
from brenner_lint.engine.project import Project
from brenner_lint.engine.workspace import current
from brenner_lint.search import passages, query
from brenner_lint.trees import stamps
from tests.copies import drawn, lines
from tests.project import COMMAND, CONFIG, FINDINGS, PACK
from tests.prose.test_copies import KINDS, with_power

WORDS = "Mould appeared in nine of the jars"
OWN_PACK = "artifacts/T/evidence.json"


def records(project, pack=OWN_PACK):
    return json.loads(project.read(pack))["records"]


def search(project, *arguments):
    return json.loads(project.cli("sources", "search", "--json", *arguments).stdout)


def test_eight_papers_are_cited_in_eight_commands_and_the_thread_commits(empty):
    empty.cli("hook", "install")
    for number in range(1, 9):
        head = f"---\ntitle: Jar study {number}\nauthors: [Example]\nyear: 2020\n---\n"
        empty.write(f"sources/PMID_{number}.md", f"{head}Mould appeared in\nnine of the jars.\n")
    thread = [["--thread-id", "T"], *[[]] * 7]
    ids = [empty.cli("cite", f"PMID:{n + 1}", WORDS, *thread[n]).stdout for n in range(8)]
    assert ids == [f"EV-00{n}#E1\n" for n in range(1, 9)]
    claims = (
        f'### H{n}: Mould\n\n**Claim**: "{WORDS}" ({id.strip()}).\n' for n, id in enumerate(ids, 1)
    )
    empty.write("artifacts/T/artifact.md", "\n".join(claims))
    empty.commit()
    assert set(empty.rules()) == {"artifact/unverified-citation"}
    assert empty.check().quotes.verified == 16
    first = records(empty)[0]
    assert [first[key] for key in ("title", "authors", "date", "verified")] == [
        "Jar study 1",
        ["Example"],
        "2020",
        False,
    ]


def test_the_same_call_changes_nothing_and_the_page_is_kept(empty):
    empty.write("sources/doi_10.5555_a.pdf", drawn(lines("A first page."), lines(f"{WORDS}.")))
    empty.cli("cite", "https://doi.org/10.5555/a", WORDS, "--thread-id", "T")
    before = empty.contents()
    assert empty.cli("cite", "doi:10.5555/A", WORDS).output == "EV-001#E1\n"
    assert empty.contents() == before
    assert (
        empty.cli("cite", "EV-001", "A first page", "--verify", "Read it").stdout == "EV-001#E2\n"
    )
    (record,) = records(empty)
    assert [it["location"] for it in record["excerpts"]] == ["p. 2", "p. 1"]
    assert (record["verified"], record["verification_notes"]) == (True, "Read it")


def test_words_that_the_copy_lacks_write_nothing_and_show_the_nearest(empty):
    empty.write("sources/PMID_1.txt", f"{WORDS}. The rest were fine that week.")
    refusal = empty.cli("cite", "PMID:1", "the jars grew mould", "--thread-id", "T", status=1)
    assert f"near: {WORDS}." in refusal.stderr
    assert not (empty.root / "artifacts").exists()


def test_without_a_copy_it_says_how_to_get_one(empty):
    assert "sources fetch" in empty.cli("cite", "PMID:1", WORDS, "--thread-id", "T").stderr
    assert empty.check().quotes.unchecked == 1


def test_a_record_is_filled_in_from_a_library_or_the_lock(project):
    project.cli("cite", "handbook2019", "rye wants a warm and patient room")
    project.write("sources.lock", '{"id": "arxiv:2101.00001", "status": "found", "title": "Jars"}')
    add = ("evidence", "add", "--relevance", "Why", "--source")
    project.cli(*add, "arXiv:2101.00001")
    assert "--title" in project.cli(*add, "PMID:9", status=2).stderr
    added = [(it["type"], it["title"]) for it in records(project, PACK)[2:]]
    assert added == [("paper", "A handbook of rye"), ("preprint", "Jars")]


def test_an_excerpt_that_could_be_verbatim_gets_a_note(project):
    add = ("evidence", "add-excerpt", "--evidence-id", "EV-001", "--text")
    assert "verbatim" in project.cli(*add, "gas production ceased when the pH fell").stderr
    assert project.cli(*add, "In short, it stopped.").stderr == ""
    assert records(project, PACK)[0]["excerpts"][2]["verbatim"] is False


def test_twenty_calls_at_once_lose_nothing(empty):
    command = [*COMMAND, "cite", "--thread-id", "T"]
    calls = [[f"PMID:{n % 5}", f"the words of call {n}"] for n in range(20)]
    running = [
        subprocess.Popen([*command, *it], cwd=empty.root, stdout=subprocess.PIPE) for it in calls
    ]
    ids = [process.communicate()[0].decode().strip() for process in running]
    stored = {
        f"{record['id']}#{it['anchor']}": [record["source"], it["text"]]
        for record in records(empty)
        for it in record["excerpts"]
    }
    assert [stored[id] for id in ids] == calls
    assert len(records(empty)) == 5


def test_what_search_prints_verifies_as_a_quotation(empty):
    copies = {suffix: content for suffix, (content, _) in KINDS.items()}
    copies |= {
        ".md": "# On the jars of rye\n\n- The **jars** held [some](a) mould\n  that week.",
        "0.pdf": drawn(with_power),
    }
    for number, (suffix, content) in enumerate(copies.items(), 1):
        empty.write(f"sources/PMID_{number}{suffix}", content)
    hits = search(empty, "jar", "--limit", "50")
    assert len({hit["path"] for hit in hits}) == len(copies)
    assert {(hit["page"], hit["line"]) for hit in hits} == {
        (None, None),
        (1, None),
        (2, None),
        (None, 1),
        (None, 3),
    }
    empty.write(CONFIG, "quotes: [{files: [kb.json], source: source, text: text}]\n")
    empty.write("kb.json", json.dumps(hits))
    assert empty.check().quotes.verified == len(hits)


def test_a_query_is_words_and_the_best_passage_comes_first(empty):
    empty.write("sources/a_b.txt", "The jar stood near the window. Mould appears in cold jars.")
    empty.write("sources/PMID_2.txt", "Every jar was washed first.")
    assert search(empty, "appearing mould jar")[0]["text"] == "Mould appears in cold jars."
    assert [hit["source"] for hit in search(empty, 'NEAR( " * -')] == ["sources/a_b.txt"]
    assert [hit["source"] for hit in search(empty, "jar", "--source", "PMID:2")] == ["pmid:2"]
    assert search(empty, '"*') == []


def test_the_index_follows_the_copies_and_may_be_damaged(empty):
    empty.write("sources/a.txt", "Mould appeared in the jars.")
    assert search(empty, "mould")
    empty.write("sources/a.txt", "Yeast appeared in the jars.")
    assert not search(empty, "mould")
    next(empty.root.glob(".git/brenner-lint/search-*")).write_bytes(b"damaged" * 100)
    assert search(empty, "yeast")
    empty.delete("sources/a.txt")
    assert not search(empty, "yeast")


@pytest.fixture
def found(empty, monkeypatch):
    """Searches in this process, where a stamp is soon trusted. Gives the paths of the hits."""
    monkeypatch.setattr(stamps, "SETTLING_NANOSECONDS", 20_000_000)
    monkeypatch.chdir(empty.root)

    def paths(words, source=None):
        time.sleep(2 * stamps.SETTLING_NANOSECONDS / 1e9)
        workspace = current()
        hits = query.search(workspace, Project(workspace).repo_here(), words, source, 9)
        return sorted(hit.path for hit in hits)

    return paths


def test_only_a_changed_copy_is_indexed_again(empty, found, monkeypatch):
    reads, read = [], passages.passages_of
    monkeypatch.setattr(passages, "passages_of", lambda it: reads.append(it.path) or read(it))
    a, b = "sources/a.txt", "sources/old/b.txt"
    empty.write(a, "Mould appeared in the jars.")
    empty.write(b, "Mould appeared in the pots.")
    assert found("mould") == found("mould") == reads == [a, b]
    empty.write(b, "Yeast appeared in the pots.")
    assert (found("mould"), found("yeast"), reads) == ([a], [b], [a, b, b])
    empty.delete(a)
    assert not found("mould")


def test_a_source_off_the_shelf_is_searched_only_when_it_is_named(empty, found):
    empty.write("sources/a.txt", "Mould appeared in the jars.")
    empty.write("notes/b.txt", "Mould appeared in the pots.")
    assert found("mould") == ["sources/a.txt"]
    assert found("mould", "notes/b.txt") == ["notes/b.txt"]
    assert found("mould") == ["sources/a.txt"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_is_clean(empty, name):
    empty.write(EXAMPLES[name][1], empty.cli("example", name).stdout)
    report = empty.check()
    assert (report.problems, report.files) == ((), int(name != "config"))


def test_the_agents_section_is_refreshed_between_its_markers(empty):
    empty.write("AGENTS.md", "# Ours\r\n")
    init = ("init", "--agents", "--repo", "https://example.org/b", "--rev", "v1")
    empty.cli(*init)
    empty.append("AGENTS.md", "\r\nMore of ours.\r\n")
    current = empty.read("AGENTS.md")
    assert current.startswith("# Ours\r\n\r\n<!--") and "sources search" in current
    empty.replace("AGENTS.md", "sources search", "an older command")
    empty.cli(*init)
    assert empty.read("AGENTS.md") == current


def test_a_setting_adds_bias_markers(project):
    project.replace(FINDINGS, "BIAS MARKERS: none", "BIAS MARKERS: publication bias")
    assert project.rules() == ["finding/bias-marker"]
    project.append(CONFIG, "bias-markers: [Publication]\n")
    assert project.rules() == []


def test_filing_a_copy_changes_nothing_that_git_tracks(committed, tmp_path):
    committed.write("sources/.gitignore", "/older.pdf\n")
    committed.commit()
    (copy := tmp_path / "a.txt").write_text(WORDS)
    committed.cli("sources", "add", "PMID:1", copy)
    assert committed.git("status", "--porcelain").stdout == ""


def test_a_search_takes_a_library_key(empty):
    empty.write("r.bib", "@article{mill2024, title = {Kettles}, doi = {10.5555/kettle}}")
    empty.write("sources/doi_10.5555_kettle.txt", "After descaling, a litre boiled in 190 s.")
    assert "190 s" in empty.cli("sources", "search", "boiled", "--source", "mill2024").stdout


@pytest.mark.parametrize("name", ["big.pdf", "big.docx", "big.txt"])
def test_an_oversized_copy_is_refused_unread(empty, name):
    with open(empty.root.parent / name, "wb") as file:
        file.truncate(300 * 10**6)
    done = empty.cli("sources", "add", "doi:10.5555/a", f"../{name}", status=1)
    assert "300.0 MB and the limit is" in done.stderr
    assert not (empty.root / "sources").exists()

"""A check gives the same verdict to a co-author who has other copies, or none."""

import os
import time

import pytest

from tests.paper import BIB, SOURCE, clone_of, write
from tests.project import CONFIG, Project

LOCK = "quotations.lock"


def counts(project, **options):
    quotes = project.check(**options).quotes
    return quotes.verified, quotes.recorded, quotes.failed, quotes.unchecked


@pytest.fixture
def shelf(paper, tmp_path):
    """A person's own folder, and a library that was exported on another machine."""
    paper.delete("sources/doi_10.5555_rye.txt")
    attached = "file={/home/else/Zotero/storage/AB12CD34/Mill - 2020 - Rye.txt}"
    paper.write("r.bib", BIB.replace("}}", f"}}, {attached}}}"))
    return Project(tmp_path / "shelf")


@pytest.mark.parametrize(
    ("path", "is_found"),
    [
        ("AB12CD34/Mill - 2020 - Rye.txt", True),
        ("ZZ99ZZ99/Mill - 2020 - Rye.txt", True),
        ("deep/er/doi_10.5555_rye.txt", True),
        ("AB12CD34/Other.txt", False),
    ],
)
def test_a_persons_own_folder(paper, shelf, path, is_found):
    shelf.write(path, SOURCE)
    (note,) = paper.check(cache=True).notes
    assert "git config --global --add brenner-lint.sources" in note
    paper.git("config", "brenner-lint.sources", shelf.root)
    assert counts(paper, cache=True)[0] == is_found


def test_a_common_name_alone_finds_no_file(paper, shelf):
    paper.replace("r.bib", "Mill - 2020 - Rye", "Full Text")
    shelf.write("ZZ99ZZ99/Full Text.txt", "Of another matter.")
    paper.git("config", "brenner-lint.sources", shelf.root)
    assert counts(paper) == (0, 0, 0, 1)


def test_an_unchanged_folder_is_not_listed_again_and_a_new_file_is_seen(paper, shelf, monkeypatch):
    shelf.write("AB12CD34/Other.pdf", "")
    paper.git("config", "brenner-lint.sources", shelf.root)
    for folder in (shelf.root, shelf.root / "AB12CD34"):
        os.utime(folder, (time.time() - 60,) * 2)
    paper.check(cache=True)
    walked, walk = [], os.walk
    monkeypatch.setattr(os, "walk", lambda top, **more: walked.append(top) or walk(top, **more))
    paper.append("a.md", "\nA remark.\n")
    assert counts(paper, cache=True) == (0, 0, 0, 1)
    assert not any("shelf" in str(top) for top in walked)
    shelf.write("AB12CD34/Mill - 2020 - Rye.txt", SOURCE)
    assert counts(paper, cache=True) == (1, 0, 0, 0)


def test_nothing_is_written_outside_the_repository(paper, shelf):
    paper.write(CONFIG, f"sources: ['{shelf.root}']\n")
    paper.write("../copy.txt", SOURCE)
    paper.cli("sources", "add", "doi:10.5555/rye", "../copy.txt")
    assert (shelf.contents(), counts(paper)) == ({}, (1, 0, 0, 0))


def test_a_clone_without_copies_knows_what_was_verified(paper):
    paper.cli("sources", "record")
    assert "dough" not in paper.read(LOCK)
    paper.commit()
    other = clone_of(paper)
    write(other, "A new start.", '> It says "the dough rose\n> in an hour" [@rye, p. 2].')
    assert (counts(other), other.rules()) == ((0, 1, 0, 0), [])
    summary = other.root / "summary"
    other.cli("check", "--output-format=github", env={"GITHUB_STEP_SUMMARY": str(summary)})
    assert "0 verified, 0 failed, 0 unchecked, 1 recorded" in summary.read_text()
    other.replace("a.md", "an hour", "a day")
    assert (counts(other), other.rules()) == ((0, 0, 0, 1), ["quote/unchecked"])
    other.write(CONFIG, "rules: {quote/unchecked: off}\n")
    assert other.rules() == []


def test_the_copy_decides_whatever_the_lock_says(paper):
    paper.cli("sources", "record")
    paper.replace("sources/doi_10.5555_rye.txt", "an hour", "a day")
    assert paper.rules() == ["quote/mismatch"]


def test_the_hook_adds_the_lines_of_any_number_of_files(paper):
    paper.cli("sources", "record")
    paper.commit()
    words = SOURCE.split()
    spans = [(start, end) for start in range(6) for end in range(start + 4, start + 9)]
    for start, end in spans:
        write(paper, f'So "{" ".join(words[start:end])}" [@rye].', path=f"{start}-{end}.md")
    paper.git("add", "--all")
    assert f"git add {LOCK}" in paper.cli("hook", "run", status=1).output
    assert paper.rules(select=("quote/unrecorded",)) == []
    assert len(paper.read(LOCK).splitlines()) > len(spans)


def test_the_hook_counts_what_it_could_not_check_in_staged_files(paper):
    paper.delete("sources/doi_10.5555_rye.txt")
    paper.git("add", "--all")
    (line,) = paper.cli("hook", "run").output.splitlines()
    assert "1 quotation unchecked in a.md" in line
    paper.commit()
    paper.append("r.bib", "@book{oat, title={Oats}}\n")
    paper.git("add", "--all")
    assert paper.cli("hook", "run").output == ""


def test_record_drops_only_a_sound_line_that_surely_nothing_uses(paper):
    paper.cli("sources", "record")
    paper.append(LOCK, '{"source": "doi:10.5555/rye", "ha\n')
    assert (paper.only().path, paper.only().line) == (LOCK, 3)
    paper.replace("a.md", "r.bib", "gone.bib")
    assert "0 dropped" in paper.cli("sources", "record").output
    write(paper, "No quotation [@rye].")
    assert "1 dropped" in paper.cli("sources", "record").output
    assert paper.read(LOCK) == '{"version": 1}\n{"source": "doi:10.5555/rye", "ha\n'


def test_a_later_version_is_never_rewritten(paper):
    paper.write(LOCK, '{"version": 2}\n')
    assert "upgrade" in paper.cli("sources", "record", status=2).output
    paper.fix()
    assert paper.read(LOCK) == '{"version": 2}\n'


@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_one_command_mends_a_conflict(paper, style):
    write(paper, "No quotation [@rye].")
    paper.cli("sources", "record")
    paper.commit()

    def quoting(path, words):
        return lambda: (write(paper, f'So "{words}" [@rye].', path=path), paper.fix())

    paper.diverge(
        quoting("b.md", "We weighed twelve jars"), quoting("c.md", "it did not sink again")
    )
    paper.git("-c", f"merge.conflictStyle={style}", "merge", "theirs", status=1)
    assert "`brenner-lint sources mend`" in paper.only().message
    paper.cli("sources", "mend")
    assert (paper.rules(), len(paper.read(LOCK).splitlines())) == ([], 3)


def test_merges_are_checked_unless_another_tool_has_that_hook(paper):
    assert "pre-merge-commit" in paper.cli("hook", "install").output
    paper.write(".git/hooks/pre-merge-commit", "#!/bin/sh\n")
    assert "merges are not checked" in paper.cli("hook", "install").output


def test_a_merge_is_refused_where_the_copy_shows_what_the_other_side_could_not_see(paper):
    paper.cli("sources", "record")
    paper.cli("hook", "install")
    paper.commit()
    other = clone_of(paper)
    other.replace("a.md", "an hour", "a day")
    other.commit()
    paper.write("notes.txt", "Other work.")
    paper.commit()
    pulled = paper.git("pull", "--no-rebase", "--no-edit", other.root, "main", status=1)
    assert "quote/mismatch" in pulled.output

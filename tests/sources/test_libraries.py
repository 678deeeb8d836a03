"""Libraries as people and reference managers save them."""

import pytest

from brenner_lint.formats.manuscripts.library import Library
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.trees.base import MemoryBlob
from tests.project import CONFIG

ENTRY = """@Article{müller2020,
  Author = {Müller, Bo and {Mill and Guild}},
  Title = {{Young} rye: 5% more},
  Year = 2020,
  DOI = {10.5555/a_b},
}
"""
SAVED = {
    "clean": ENTRY.encode(),
    "Zotero": ("\ufeff\n" + ENTRY.replace("  ", "\t").replace("_", "\\_"))
    .replace("\n", "\r\n")
    .encode(),
    "JabRef": f"% Encoding: Cp1252\n\n{ENTRY}\n@Comment{{jabref-meta: a;}}\n".replace(
        "\n", "\r\n"
    ).encode("cp1252"),
    "Mendeley": (
        "Made by a program.\n\n@misc{,\ntitle = {No key}\n}\n"
        + ENTRY.replace("Müller", 'M{\\"{u}}ller').replace("_", "{\\_}").replace("%", "{\\%}")
    ).encode(),
    "UTF-16": ENTRY.encode("utf-16"),
    "strings": ('@string{y = "{Young} "}\n' + ENTRY.replace("{{Young} rye", "y # {rye")).encode(),
    "crossref": (
        ENTRY.replace("Year = 2020", "crossref = {Book}") + "@book{book, date = {2020-01}}"
    ).encode(),
    "commented": ("% @misc{müller2020,\n%   title = {Old},\n% }\n" + ENTRY).encode(),
    "an @ in a value": ENTRY.replace("  Year", "  note = {Type\n@misc{a} here},\n  Year").encode(),
    "a field twice": ENTRY.replace("  Year", "  note = {a}, note = {b},\n  Year").encode(),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_each_reads_as_the_clean_one(content):
    library = Library(File("r.bib", MemoryBlob(content)), Config())
    entry = library.entries[0]
    assert (entry.key, entry.names, library.faults) == ("müller2020", ["doi:10.5555/a_b"], [])
    assert entry.work()[:3] == ("Young rye: 5% more", ["Müller, Bo", "Mill and Guild"], 2020)
    assert entry.at.span.value == entry.key


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ("more},", "more}", 3, "a comma is missing after the Title"),
        ("2020,\n  DOI", "2020\n  DOI", 4, "a comma is missing after the Year"),
        ("müller2020,", "müller2020", 1, "a comma must follow its key"),
        ("{Young}", "{Young", 1, "do not balance"),
    ],
)
def test_a_broken_entry_is_one_problem_and_the_others_count(empty, old, new, line, says):
    empty.write("r.bib", ENTRY.replace(old, new, 1) + "@misc{next, title = {a = b}}\n")
    empty.write("a.md", "---\nbibliography: r.bib\n---\n[@müller2020; @next]\n")
    problem = empty.only()
    assert (problem.rule, problem.path, problem.line) == ("file/syntax", "r.bib", line)
    assert says in problem.message


@pytest.mark.parametrize(
    "field",
    [
        "Full Text:files/7/a b.txt:text/plain;Snapshot:files/8/a.html:text/html",
        ":files/7/a b.txt:Text",
        "files\\\\7\\\\a b.txt",
    ],
)
def test_an_attached_file_is_a_copy(empty, field):
    empty.write("lib/r.bib", f"@misc{{a, file = {{{field}}}}}\n")
    empty.write("lib/files/7/a b.txt", "The jar rose twice.")
    empty.write("a.md", '---\nbibliography: lib/r.bib\n---\n"The jar rose twice" [@a]\n')
    assert empty.check().quotes.verified == 1


def test_a_library_is_checked_only_where_it_is_named(empty):
    empty.write("r.bib", ENTRY * 2)
    assert empty.check().files == 0
    empty.write(CONFIG, "library: [r.bib]\n")
    assert empty.rules() == ["library/duplicate-key"]


def test_an_entry_is_used_by_any_document_or_through_crossref(empty):
    empty.write(CONFIG, "rules: {library/unused-entry: error}\n")
    empty.write(
        "r.bib",
        "@misc{a, crossref = {b}}\n@book{b, year = 1}\n@misc{c, year = 1}\n@misc{d, year = 1}\n",
    )
    empty.write("a.md", "---\nbibliography: r.bib\n---\n[@a]\n")
    empty.write("c.tex", "\\cite{C}\\bibliography{r}\n")
    assert empty.marked(empty.only(cache=True)) == "d"
    empty.append("c.tex", "\\nocite{*}")
    assert empty.rules(cache=True) == []


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("qmd", "---\nbibliography: refs.bib\n---\n[@KEY]\n"),
        ("tex", "\\cite{KEY}\\bibliography{refs}\n"),
    ],
)
def test_the_hook_sees_an_entry_that_a_deleted_document_leaves_unused(empty, suffix, text):
    empty.write(".brenner-lint.yaml", "rules: {library/unused-entry: warning}\n")
    empty.write("refs.bib", "@misc{a, title = {A}}\n@misc{b, title = {B}}\n")
    for key in "ab":
        empty.write(f"{key}.{suffix}", text.replace("KEY", key))
    empty.commit()
    empty.git("rm", f"b.{suffix}")
    assert "library/unused-entry" in empty.cli("hook", "run").stdout


@pytest.mark.parametrize("name", ["PAPER.QMD", "paper.MD", "paper.RMD"])
def test_an_extension_may_be_in_capitals(empty, name):
    empty.write("REFS.BIB", "@MISC{a, TITLE = {A}}\n")
    empty.write(name, "---\nbibliography: REFS.BIB\n---\n[@a; @b]\n")
    assert empty.rules() == ["cite/unknown-key"]

"""One tool: its help, how a run ends, and the words that each kind of user meets."""

import re

import pytest

from tests.formats.test_word_and_pdf import MISQUOTED
from tests.project import CONFIG, PACK, ROOT

OF_NOTES = r"(?i)\b(?:packs?|threads?|artifacts?|case files?|concepts?)\b"


def ending(done):
    return done.stdout[
        re.search("(?m)^(?:Nothing was c|C)hecked", done.stdout).start() :
    ].splitlines()


def test_the_help_is_in_groups_after_the_first_commands_to_try(empty):
    shown = empty.cli("--help").stdout
    assert shown.index("Try these first") < shown.index("Check your writing:")
    assert "...\n" not in shown.partition("\n")[2]


def test_someone_with_a_manuscript_meets_no_word_of_research_notes(paper):
    paper.append("a.md", '\n"A kettle that is watched never boils" [@nope].\n')
    commands = ["--help", "check", "audit", "sources list", "review list", "init --agents"]
    shown = [paper.cli(*command.split(), status=None).output for command in commands]
    pages = [
        (ROOT / "docs" / name).read_text("utf-8") for name in ("word-and-pdf.md", "manuscripts.md")
    ]
    assert re.findall(OF_NOTES, "".join([*shown, paper.read("AGENTS.md"), *pages])) == []


def test_a_run_ends_in_four_lines_with_one_next_step(project):
    assert ending(project.cli())[-1].startswith("Next: run `brenner-lint sources fetch`")
    project.break_citation()
    assert ending(project.cli(status=1))[-1].startswith("Next: mend the errors")
    project.replace(PACK, "Succession", "Order")
    checked, citations, quotations, step = ending(project.cli(status=1))
    assert checked.startswith("Checked ") and " verified" in quotations
    assert "1 unresolved, 0 unchecked" in citations
    assert "--fix; then run `brenner-lint sources fetch`" in step


def test_the_next_step_names_a_file_that_it_needs(empty):
    empty.write("a.docx", MISQUOTED)
    assert "sources fetch a.docx`" in ending(empty.cli("check", "a.docx"))[-1]


def test_with_nothing_to_check_it_says_what_it_looked_for(empty):
    assert ending(empty.cli())[1].startswith("It looked for manuscripts")


@pytest.mark.parametrize(
    ("setting", "meant"),
    [("report: [a.md]", "list prose under `document`"), ("bib: [r.bib]", "under `library`")],
)
def test_a_key_that_misleads_says_what_was_meant(empty, setting, meant):
    empty.write("a.md", "Rye is quick.")
    empty.write("r.bib", "@misc{a, title = {Rye}}")
    empty.write(CONFIG, f"files: {{{setting}}}\n")
    assert meant in empty.cli(status=None).stdout

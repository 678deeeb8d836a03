"""Word manuscripts and finished PDFs."""

import json

import pytest

from brenner_lint import output
from tests.citations.test_author_year import FALSE, LIST, TRUE
from tests.copies import drawn, zipped
from tests.mirror import SEARCHES, results
from tests.project import CONFIG, Project
from tests.word import (
    endnote,
    field,
    heading,
    mendeley_cite,
    numbered,
    paragraph,
    raised,
    run,
    word,
)

ITEM = {
    "type": "article-journal",
    "title": "Kettles and the scale that grows in them",
    "DOI": "10.5555/kettle",
    "author": [{"family": "Mill", "given": "Ann"}],
    "issued": {"date-parts": [[2024]]},
}
OTHER = ITEM | {"title": "Hard water in old towns and in new", "DOI": "10.5555/hard"}
RETRACTED = '{"id": "doi:10.5555/kettle", "status": "found", "notices": [{"type": "retraction"}]}'
MISQUOTED = word(heading("Results"), f"There, “{FALSE}” (Mill & Røe, 2024).", "References", *LIST)


@pytest.fixture
def folder(tmp_path):
    """No repository."""
    folder = Project(tmp_path / "desk")
    folder.write("sources/doi_10.5555_kettle.txt", f"In our trial {TRUE}, and no sooner.")
    return folder


def rows(folder, name):
    return json.loads(folder.cli("sources", "list", "--json", name).stdout)


def counted(folder, name):
    return sorted((row["name"], row["citations"]) for row in rows(folder, name))


@pytest.mark.parametrize("format", output.FORMATS)
def test_a_problem_can_be_found_in_every_output_format(folder, format):
    folder.write("a.docx", MISQUOTED)
    shown = folder.cli("check", "a.docx", "--fix", "--output-format", format, status=1).stdout
    assert "Results" in shown and "a litre of soft water boiled in" in shown
    assert folder.only("a.docx").line is None
    assert (folder.root / "a.docx").read_bytes() == MISQUOTED


def test_a_formula_is_no_heading(folder):
    formula = paragraph(f"<w:oMath>{run('x=1')}</w:oMath>")
    cited = f"There, “{FALSE}” (Mill & Røe, 2024)."
    folder.write("a.docx", word(heading("Results"), formula, cited, "References", *LIST))
    assert 'under "Results"' in folder.only("a.docx").message


def test_the_audit_and_the_reviews_name_the_heading(folder):
    folder.write("a.docx", MISQUOTED)
    assert 'a.docx, under "Results"' in folder.cli("audit", "a.docx").stdout
    assert "a.docx, under" in folder.cli("audit", "a.docx", "--format", "html").stdout
    assert 'a.docx, under "Results"' in folder.cli("review", "list", "a.docx").stdout


@pytest.mark.parametrize(
    "cite", [field, mendeley_cite, endnote, lambda *given: field(*given, program="CSL_CITATION")]
)
def test_fields_are_the_library_and_their_printed_entries_are_the_same_works(folder, cite):
    without_doi = {key: value for key, value in ITEM.items() if key != "DOI"}
    first = run(f"There, “{FALSE}” ") + cite("[1]", without_doi)
    printed = ["1. A. Mill, Kettles and the scale that grows in them (2024).", "2. A. Mill, 2024."]
    folder.write("a.docx", word(first, cite("[1,2]", ITEM, OTHER), "References", *printed))
    assert folder.rules("a.docx") == ["quote/mismatch"]
    assert counted(folder, "a.docx") == [("Mill 2024", 2), ("Mill 2024 (2)", 1)]


@pytest.mark.parametrize(
    ("origin", "pmids"),
    [
        ("<remote-database-provider>NLM</remote-database-provider>", ["pmid:71"]),
        (
            "<urls><related-urls><url>x.gov/pubmed?a=1&uid=71</url></related-urls></urls>",
            ["pmid:71"],
        ),
        ("<remote-database-name>Embase</remote-database-name>", []),
    ],
)
def test_an_accession_number_in_endnote_is_a_pmid_only_if_it_is_from_pubmed(folder, origin, pmids):
    more = f"<accession-num>71</accession-num>{origin}"
    folder.write("a.docx", word(endnote("[1]", ITEM | {"more": more})))
    assert rows(folder, "a.docx")[0]["identifiers"] == ["doi:10.5555/kettle", *pmids]


def test_a_damaged_field_of_endnote_is_read_as_typed(folder):
    cited = endnote("[1]", ITEM | {"more": "<pages>"})
    folder.write("a.docx", word(cited, "References", "1. A. Mill, Kettles and lids (2024)."))
    assert counted(folder, "a.docx") == [("[1]", 1)]


def test_tracked_changes_notes_and_tables(folder):
    deleted = f"<w:del>{field('(Mill)', OTHER)}<w:r><w:delText>109</w:delText></w:r></w:del>"
    changed = run("There, “a litre of soft water boiled in ") + deleted
    changed += f"<w:ins>{run('190')}</w:ins>{run(' seconds”.')}"
    changed += '<w:r><w:footnoteReference w:id="7"/></w:r>'
    note = f'<w:footnote w:id="7">{paragraph(field("Mill, Kettles.", ITEM))}</w:footnote>'
    cell = paragraph(run(f"“{TRUE}” ") + field("(Mill)", ITEM))
    folder.write(
        "a.docx", word(changed, f"<w:tbl><w:tr><w:tc>{cell}</w:tc></w:tr></w:tbl>", footnotes=note)
    )
    assert (folder.rules("a.docx"), folder.check("a.docx").quotes.verified) == ([], 2)
    assert counted(folder, "a.docx") == [("Mill 2024", 2)]


def test_automatic_numbers_and_raised_citations(folder):
    text = run("It boils") + raised("1") + raised(",2") + run(" on 3 m") + raised("2")
    later = ["1. Fill the kettle.", "2. Boil it."]
    folder.write(
        "a.docx", word(text, heading("Supplementary references"), *map(numbered, LIST[:2]), *later)
    )
    assert (folder.rules("a.docx"), counted(folder, "a.docx")) == ([], [("[1]", 1), ("[2]", 1)])


def test_numbered_notes_before_the_references_are_no_entries(folder):
    entries = (f"{number}.{entry}" for number, entry in enumerate(LIST[:3], 1))
    notes = ["1. Sort these.", "2. Ask for more."]
    folder.write("a.docx", word("It boils [3].", heading("References"), *notes, *entries))
    assert (folder.rules("a.docx"), counted(folder, "a.docx")[-1]) == ([], ("[3]", 1))


def test_when_a_word_file_is_a_document(empty):
    empty.write("sources.lock", f'{{"version": 1}}\n{RETRACTED}\n')
    empty.write(".gitignore", "sources/\n")
    for name in ("paper/a.docx", "sources/b.docx"):
        empty.write(name, word(field("(Mill)", ITEM)))
    empty.write("paper/figure.pdf", b"%PDF")
    (note,) = (note for note in empty.check().notes if "docx" in note)
    assert note.startswith("paper/a.docx has citation fields")
    assert empty.rules("paper/a.docx") == ["source/retracted"]
    assert empty.rules("sources/b.docx") == []
    assert empty.cli("hook", "run", "paper/a.docx").output == ""
    empty.write(CONFIG, "files: {document: [paper/]}\n")
    empty.git("add", "--all")
    assert empty.rules() == ["source/retracted"]
    assert "source/retracted" in empty.cli("hook", "run", status=1).stdout


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0", "old format"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "encrypted"),
        ("a.docx", MISQUOTED[:200], "damaged"),
        ("a.docx", zipped({"word/document.xml": " " * 60_000_000}), "more than 50 MB"),
        ("a.pdf", b"", "is empty"),
        ("a.pdf", b"%PDF-1.4 cut", "damaged"),
        ("a.pdf", b"", "is empty"),
        ("a.pdf", drawn(lambda canvas: canvas.rect(0, 0, 9, 9)), "scan with no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_gets_one_plain_message(folder, name, content, cause):
    folder.write(name, content)
    assert cause in folder.only(name).message
    assert cause in folder.cli("sources", "list", name).stdout


def test_without_a_list_nothing_passes_in_silence(folder):
    folder.write("a.docx", word("It boils (Mill, 2024)."))
    assert "no reference list was found in a.docx" in folder.check("a.docx").notes[0]


def page(*rows, head="Tea Letters 3"):
    """Each row is text, or its indent and its text. A "^" raises what follows it."""

    def draw(canvas):
        canvas.setFontSize(9)
        canvas.drawString(72, 810, head)
        for number, row in enumerate(rows):
            indent, text = row if isinstance(row, tuple) else (0, row)
            words, _, mark = text.partition("^")
            line = canvas.beginText(72 + indent, 700 - 11 * number)
            line.setFont("Helvetica", 9)
            line.textOut(words)
            line.setFont("Helvetica", 6)
            line.setRise(3)
            line.textOut(mark)
            line.setRise(0)
            canvas.drawText(line)

    return draw


def paper(cites, labels=("", ""), title="References"):
    body = page(
        "As others saw in the kettles of the town,",
        f'there, "{FALSE}"{cites[0]}',
        f"It is slow{cites[1]}",
    )
    first = page(
        title,
        f"{labels[0]}Mill, A. (2024). Kettles and the scale that grows in them. Tea Let-",
        (12, "ters, 3, 1-9. https://doi.org/10.5555/"),
    )
    second = page(
        (12, "kettle"),
        f"{labels[1]}Ng, D., & Oat, E. (2019). Hard water in old towns.",
        (12, "Tea Letters, 1, 4-8."),
        "Author contributions",
        "A.M. boiled the water in 2023.",
    )
    return drawn(body, first, second)


@pytest.mark.parametrize(
    ("cites", "labels"),
    [
        ((" [1].", " [2]."), ("[1] ", "[2] ")),
        ((".^1", ".^2"), ("1. ", "2. ")),
        ((".^[1a]", ".^[2]"), ("1 ", "2 ")),
        ((" (1).", " (2)."), ("(1) ", "(2) ")),
        ((" (Mill, 2024).", " (Ng & Oat, 2019)."), ("", "")),
    ],
)
def test_a_pdf_is_read_in_each_style_and_a_misquotation_is_only_a_warning(folder, cites, labels):
    folder.write("a.pdf", paper(cites, labels))
    mill, ng = sorted(rows(folder, "a.pdf"), key=lambda row: row["text"])
    assert mill["text"].endswith("Tea Letters, 3, 1-9. https://doi.org/10.5555/kettle")
    assert ng["text"].endswith("old towns. Tea Letters, 1, 4-8.")
    assert (mill["identifiers"], mill["citations"], ng["citations"]) == (
        ["doi:10.5555/kettle"],
        1,
        1,
    )
    problem = folder.only("a.pdf")
    assert (problem.rule, problem.severity) == ("quote/mismatch", "warning")
    assert "on page 1" in problem.message


def for_referees(first, left, right):
    """Two columns, with line numbers in both margins. A space starts a row that is indented."""

    def draw(canvas):
        for x, margin, column, start in (
            (70, 20, left, first),
            (310, 560, right, first + len(left)),
        ):
            for at, row in enumerate(column):
                number, words = (
                    (margin, f"{start + at:03}"),
                    (x + 10 * (row[0] == " "), row.strip()),
                )
                canvas.setFont("Helvetica", 9)
                for place, text in sorted([number, words]):
                    canvas.drawString(place, 700 - 11 * at, text)

    return draw


def test_a_conference_paper_with_line_numbers_and_given_names_first(folder):
    names = ["Mill", "Roe", "Quill", "Fenn", "Oat", "Poe"]
    body = [row for name in names for row in (f"It boils in all kettles ({name}", "et al., 2024).")]
    entries = [
        row
        for name in names
        for row in (
            f"Ada {name}, Bo van Ness, and Cy Ng. 2024. Kettles",
            " and lids. In Tea Talks.",
        )
    ]
    pages = for_referees(1, body, body), for_referees(25, [*body[:8], "References"], entries)
    folder.write("a.pdf", drawn(*pages))
    assert dict(counted(folder, "a.pdf")) == {
        f"{name} 2024": 2 + (name in names[:4]) for name in names
    }
    assert all(
        row["text"].endswith("Kettles and lids. In Tea Talks.") for row in rows(folder, "a.pdf")
    )


def test_a_number_on_every_fifth_line_is_no_part_of_it(folder):
    listed = (f"{name}, A. (2024). Kettles and lids. Tea Letters." for name in ("Mill", "Roe"))
    texts = [*["It boils in all kettles (Mill, 2024)."] * 8, "References", *listed]

    def draw(canvas):
        for number, text in enumerate(texts, 1):
            if number % 5 == 0:
                canvas.drawString(40, 700 - 14 * number, str(number))
            canvas.drawString(72, 700 - 14 * number, text)

    folder.write("a.pdf", drawn(draw))
    assert dict(counted(folder, "a.pdf")) == {"Mill 2024": 8, "Roe 2024": 0}


def test_entries_with_alphabetic_labels_are_listed_under_a_numbered_heading(folder):
    entries = [
        "[Mil24] Ada Mill. Kettles and lids. Tea Letters, 2024.",
        "[RNO+19] Bo Roe, Cy Ng, and Di Oat. Hard water. https://example.org/1850, 2019.",
    ]
    folder.write("a.docx", word("It boils.", heading("7\tReferences"), *entries))
    assert {"Ada Mill 2024", "Roe 2019"} <= {row["name"] for row in rows(folder, "a.docx")}


def test_in_a_pdf_only_a_retraction_is_an_error(folder):
    folder.write("a.pdf", paper((" [1].", " [2] [3]."), ("[1] ", "[2] ")))
    folder.write("sources.lock", f'{{"version": 1}}\n{RETRACTED}\n')
    report = folder.check("a.pdf")
    assert [one.rule for one in report.problems if one.severity == "error"] == ["source/retracted"]
    assert (report.citations.unchecked, report.citations.unresolved) == (1, 0)


def test_a_doi_that_does_not_exist_in_a_pdf_is_searched_for_instead(folder, mirror):
    for service, route in SEARCHES.items():
        mirror.on(route, results(service))
    found = results("Crossref", (ITEM["title"], ["Ann Mill"], "10.5555/kettles"))
    mirror.on(SEARCHES["Crossref"], found)
    folder.write("a.pdf", paper((" [1].", " [2]."), ("[1] ", "[2] ")))
    shown = folder.cli("sources", "fetch", "--no-copies", "a.pdf").stdout
    assert str(folder.root / "sources.lock") in shown and "Commit" not in shown
    assert "source/not-found" not in folder.rules("a.pdf")
    (row,) = (row for row in rows(folder, "a.pdf") if row["name"] == "[1]")
    assert (row["lookup"], row["identifiers"]) == ("found", ["doi:10.5555/kettles"])

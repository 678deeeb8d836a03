"""One identity for a source, the lock, and the `source` rules."""

import json

import pytest

from brenner_lint.sources.descriptions import difference
from brenner_lint.sources.identifiers import canonical
from brenner_lint.sources.source import Fault, Work
from tests.project import CONFIG, PACK

RYE = Work("Succession in young rye cultures", ["Müller", "Example"], 2020)
LINE = {"id": "doi:10.5555/rye", "title": RYE.title, "authors": RYE.authors, "year": 2020}
RETRACTED = LINE | {"notices": [{"type": "retraction", "date": "2024-01-09"}]}


def lock(project, *lines):
    objects = [{"version": 1}, *({"status": "found"} | line for line in lines)]
    project.write("sources.lock", "".join(json.dumps(it) + "\n" for it in objects))


def note(project, text):
    project.write(CONFIG, "files: {document: [notes.md]}\n")
    project.write("notes.md", text + "\n")


SPELLINGS = {
    "doi:10.5555/x_y": ["10.5555/X_y", "DOI 10.5555/x_y", "https://dx.doi.org/10.5555%2Fx_y"],
    "doi:10/abc": ["shortdoi:10/abc", "https://doi.org/10/ABC"],
    "pmid:77": [
        "PMID: 77",
        "https://pubmed.ncbi.nlm.nih.gov/77/",
        "https://europepmc.org/abstract/MED/77",
    ],
    "pmcid:PMC123": [
        "PMC123",
        "PMCID: PMC123",
        "https://www.ncbi.nlm.nih.gov/pmc/articles/PMC123/",
    ],
    "arxiv:2101.00001": [
        "arXiv:2101.00001v2",
        "https://arxiv.org/pdf/2101.00001",
        "doi:10.48550/arXiv.2101.00001",
    ],
    "example.org/a": ["http://www.example.org/a/", "https://example.org/a?utm_source=chat#top"],
}


@pytest.mark.parametrize("identifier", SPELLINGS)
def test_a_copy_filed_under_one_spelling_is_found_under_the_others(empty, tmp_path, identifier):
    spellings = SPELLINGS[identifier]
    assert {canonical(it) for it in [identifier, *spellings]} == {identifier}
    (copy := tmp_path / "a.txt").write_text("Rye is quick to rise.")
    assert len({empty.cli("sources", "add", it, copy).stdout for it in spellings}) == 1
    empty.write(CONFIG, "quotes: [{files: [kb.json], source: from, text: said}]\n")
    empty.write("kb.json", json.dumps([{"from": it, "said": "quick to rise"} for it in spellings]))
    assert empty.check().quotes.verified == len(spellings)


@pytest.mark.parametrize("name", ["https___doi.org_10.5555_x_y", "10.5555_x_y", "DOI_10.5555_X_Y"])
def test_a_copy_under_a_name_that_was_typed_earlier_is_found(empty, name):
    empty.write(f"sources/{name}.txt", "Rye is quick to rise.")
    note(empty, '"Rye is slow to rise" (doi:10.5555/x_y).')
    assert empty.rules() == ["quote/mismatch"]


def test_a_file_that_names_another_source_is_filed_only_by_force(empty, tmp_path):
    (copy := tmp_path / "a.md").write_text("---\npmid: 78\n---\nRye.\n")
    assert "pmid:78" in empty.cli("sources", "add", "PMID:77", copy, status=1).stderr
    assert not (empty.root / "sources").exists()
    empty.cli("sources", "add", "doi:10.5555/rye", copy)
    empty.cli("sources", "add", "PMID:77", copy, "--force")


def test_two_records_of_one_work_are_duplicates(project):
    with project.editing(PACK) as pack:
        pack["records"][1]["source"] = "PMID:77"
    project.render()
    assert "pack/duplicate-source" not in project.rules()
    lock(project, {"id": "pmid:77", "same_as": ["doi:10.5555/crumb.2025.031"]})
    assert "pack/duplicate-source" in project.rules()


def test_a_word_that_many_copies_share_joins_nothing(project):
    for stem in ("PMID_77", "doi_10.5555_crumb.2025.031"):
        project.write(f"sources/{stem}.md", "---\nsource: PubMed\n---\nRye.\n")
    with project.editing(PACK) as pack:
        pack["records"][1]["source"] = "PMID:77"
    assert "pack/duplicate-source" not in project.rules()


@pytest.mark.parametrize(
    ("entry", "verdict"),
    [
        ("Muller A, Example B. Succession in young rye cultures. J Jars. 2020;3:1-9.", None),
        ("Mueller, A., & Example, B. (2021). *Succession in Young Rye Cultures: A Study*.", None),
        ("Ann Müller and B. Example. Succession in young rye cultures. Jars, Jan 2020.", None),
        ("Succession in Young Rye Cultures - PubMed, accessed May 3, 2020", None),
        ("Succession in young rye cultures - PubMed, accessed May 3, 2026", None),
        ("Müller A. Proc Natl Acad Sci. 2020;3:1.", None),
        ("Ann B. Müller, C. Example, and Di E. Fry. Succession in young rye cultures.", None),
        ("PubMed", None),
        ("", None),
        ("Other B. Tidal forces on icy moons. 2020.", True),
        ("Bo Other and C. Third. Tidal forces on icy moons. Icarus, 2020.", True),
        ('Other, B. (2020). "Tidal forces on icy moons." Icarus.', True),
        ("Müller A. Tidal forces on icy moons. 2020.", False),
        ("Other B. Succession in young rye cultures. 2020.", False),
        ("Müller A. Succession in young rye cultures. 2009.", False),
    ],
)
def test_an_entry_of_a_list_is_the_work_differs_from_it_or_is_another(entry, verdict):
    found = difference(Work(text=f"{entry} https://doi.org/10.5555/rye.1999"), RYE)
    assert (found and found.fault is Fault.WORK) is verdict


def test_two_identifiers_of_one_entry_must_be_one_work(empty):
    note(empty, "Rye [1].\n\n## References\n\n1. Müller A. 2020. doi:10.5555/rye PMID:9")
    lock(empty, LINE, {"id": "pmid:9", "title": "Tidal forces on icy moons"})
    assert 'but pmid:9 is "Tidal forces' in empty.only().message


def test_a_retraction_is_reported_at_each_sentence_that_hides_it(empty):
    entries = "## References\n\n1. Müller A. 2020. PMID:77"
    note(empty, f"Rye is quick [1]. That was retracted [1].\n\n{entries}")
    lock(empty, RETRACTED | {"same_as": ["pmid:77"]})
    found = empty.only()
    assert (found.rule, found.line, found.column) == ("source/retracted", 1, 15)


def test_a_library_entry_may_admit_the_retraction(project):
    lock(project, {"id": "doi:10.5555/crumb.2025.031", "notices": RETRACTED["notices"]})
    assert "source/retracted" in project.rules("manuscript")
    project.replace("manuscript/refs.bib", "  doi ", "  note = {Retracted},\n  doi ")
    assert project.rules("manuscript") == []


def test_a_changed_lock_rechecks_what_cites_and_a_cached_result_does_not_hide_it(empty):
    note(empty, "Rye is quick (doi:10.5555/rye), as is spelt (PMID:5).")
    lock(empty, LINE)
    empty.commit()
    assert empty.check(cache=True).sources.not_looked_up == 1
    lock(empty, RETRACTED)
    empty.git("add", "sources.lock")
    assert empty.rules(staged=True, cache=True) == ["source/retracted"]


def test_a_damaged_line_is_located_and_the_others_still_count(empty):
    note(empty, "Rye is quick (doi:10.5555/rye).")
    lock(empty, {"id": "pmid:1", "status": "maybe"}, RETRACTED)
    found = {(it.rule, it.path, it.line) for it in empty.check().problems}
    assert found == {("file/syntax", "sources.lock", 2), ("source/retracted", "notes.md", 1)}


def test_a_lock_of_a_later_version_is_not_guessed_at(empty):
    empty.write("sources.lock", '{"version": 2}\n')
    assert "upgrade" in empty.only().message


@pytest.mark.parametrize("output", ["full", "concise", "github", "junit"])
def test_a_title_from_a_registry_stays_text(empty, output):
    note(
        empty, "Rye [1].\n\n## References\n\n1. Other B. Tidal forces on icy moons. doi:10.5555/rye"
    )
    lock(empty, LINE | {"title": "Rye \x1b[31m<b>\n::error::so"})
    shown = empty.cli("check", "--output-format", output, status=1).stdout
    assert "\x1b" not in shown and "\n::error::so" not in shown
    assert ("<b>" in shown) == (output != "junit")

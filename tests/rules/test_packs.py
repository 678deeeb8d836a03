import pytest

from brenner_lint.sources.identifiers import canonical
from tests.project import ARTIFACT, PACK, THREAD


def test_a_wrong_value_hides_no_other_fault_and_trips_no_other_rule(project):
    with project.editing(PACK) as pack:
        pack["records"][0] |= {"excerpts": "none", "supports": [7]}
        pack["records"][1]["informs"] = ["T9"]
    assert project.rules() == ["pack/schema", "pack/schema", "pack/unknown-item"]


def test_a_misspelt_id_is_not_also_an_unknown_citation(project):
    project.replace(PACK, '"EV-002"', '"EV-2"')
    assert project.rules() == ["pack/id-format"]
    project.break_citation()
    assert project.rules() == ["artifact/unknown-citation", "pack/id-format"]


def test_schema_messages_point_at_the_fault_and_advise(project):
    project.replace(PACK, '"title": "Succ', '"titel": "Succ')
    project.replace(PACK, '"observation"', '"Observation"')
    missing, unknown, wrong = project.check().problems
    assert (project.marked(missing), missing.message) == (
        "{",
        'EV-001 lacks "title"; is "titel" meant to be it?',
    )
    assert (project.marked(unknown), unknown.message) == (
        '"titel"',
        'unknown key "titel"; did you mean "title"?',
    )
    assert project.marked(wrong) == '"Observation"'
    assert wrong.message.endswith('not "Observation"; did you mean "observation"?')


@pytest.mark.parametrize(
    ("stamp", "is_valid"),
    [
        *(
            (it, True)
            for it in ("2024-02-29T00:00:00Z", "2026-03-02 08:15", "2026-03-02T08:15:00.5-0330")
        ),
        *(
            (it, False)
            for it in ("2026-02-29T00:00:00Z", "2026-03-02T25:00Z", "today", "2026-03-02T08:15Z\n")
        ),
        ("٢٠٢٦-03-02T08:15:00Z", False),
    ],
)
def test_timestamps(project, stamp, is_valid):
    with project.editing(PACK) as pack:
        pack["records"][0]["imported_at"] = stamp
    assert project.rules() == ([] if is_valid else ["pack/schema"])


@pytest.mark.parametrize(
    "spellings",
    [
        ["doi:10.5555/A.b", "10.5555/a.B", "DOI: 10.5555/a.b", "http://dx.doi.org/10.5555%2Fa.b"],
        ["PMID:123", "pmid 123", "https://pubmed.ncbi.nlm.nih.gov/123/"],
        [
            "arXiv:2401.00001",
            "https://arxiv.org/pdf/2401.00001v2.pdf",
            "doi:10.48550/arXiv.2401.00001",
        ],
        ["https://example.org/a?p=1", "http://WWW.example.org/a/?utm_source=x&p=1#top"],
    ],
)
def test_spellings_of_one_source_are_merged(spellings):
    assert len({canonical(spelling) for spelling in spellings}) == 1


def test_different_pages_stay_apart():
    pages = ["a?p=1", "a?p=2", "A", "a"]
    assert len({canonical(f"https://example.org/{page}") for page in pages}) == len(pages)


def test_a_retired_id_keeps_next_id_up_and_explains_its_citations(project):
    with project.editing(PACK) as pack:
        pack["retired"] = {"EV-007": "Withdrawn by its authors"}
    project.break_citation()
    assert project.fix() == ["artifact/unknown-citation"]
    assert '"next_id": 8' in project.read(PACK)
    assert "Withdrawn by its authors" in project.only().message


@pytest.mark.parametrize(
    ("path", "size", "fires"),
    [
        ("sources/a.EPUB", 1, True),
        (f"{THREAD}/raw/a.csv", 5_000_001, True),
        (f"{THREAD}/a.png", 9, False),
        ("a.epub", 1, False),
    ],
)
def test_papers_and_datasets_stay_out_of_git(project, path, size, fires):
    project.write(path, b"x" * size)
    assert project.rules() == ["pack/source-committed"] * fires
    project.write(".gitignore", path)
    assert project.rules(path) == []


def test_both_layouts_of_a_thread_work(project):
    (project.root / ARTIFACT).rename(project.root / f"{THREAD}.md")
    project.replace(PACK, '["H1"]', '["H8"]')
    project.render()
    assert project.rules(f"{THREAD}.md") == ["pack/unknown-item"]

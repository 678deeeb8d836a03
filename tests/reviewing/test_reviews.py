"""A verdict needs true evidence, follows its sentence, and is shown as no more than it is."""

import json

import pytest

from tests.copies import drawn, lines
from tests.paper import clone_of, write
from tests.project import ARTIFACT

CLAIM = "The dough sank at once [@rye]."
PASSAGE = "it did not sink again"
COPY = "sources/doi_10.5555_rye.txt"


def waiting(project, *options):
    return json.loads(project.cli("review", "list", "--json", *options).stdout)


def add(project, id, verdict, *more, by="Reader", passage=PASSAGE, **options):
    given = ("--verdict", verdict, "--by", by, "--passage", passage, *more)
    return project.cli("review", "add", id, *given, **options).output


def audited(project):
    audit = json.loads(project.cli("audit", "--format=json").stdout)
    parts = (*audit["documents"], *audit["threads"], *audit["findings_files"])
    return [claim for part in parts for claim in part["claims"]]


@pytest.fixture
def id(paper):
    write(paper, CLAIM)
    return waiting(paper)[0]["id"]


@pytest.mark.parametrize(
    "passage", ["", "it did sink again", "it did … sink again", "the dough " * 31, "it"]
)
def test_a_verdict_without_true_evidence_is_refused(paper, id, passage):
    add(paper, id, "supported", passage=passage, status=1)
    assert not (paper.root / "reviews.jsonl").exists()


def test_which_verdict_stands(paper, id):
    def standing():
        (claim,) = audited(paper)
        return claim["state"], claim["reviewed"]["by"], paper.rules()

    add(paper, id, "not-found", "--model", by="a-model", passage="")
    assert standing() == ("disputed", "a-model", ["review/adverse"])
    add(paper, id, "supported")
    assert standing() == ("supported", "Reader", [])
    add(paper, id, "contradicted", "--note", "It stayed up.", by="Second")
    assert standing() == ("disputed", "Second", ["review/adverse"])
    assert "Second (a person): It stayed up." in paper.only().message
    add(paper, id, "unclear", by="Second")
    assert standing() == ("supported", "Reader", [])
    assert len(paper.read("reviews.jsonl").splitlines()) == 4


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("A new start.\n\n- The dough *sank*\n  at once [@rye, p. 3].", True),
        ("> The dough sank\n> at once [@rye].", True),
        ("The dough sank later [@rye].", False),
        ("The dough sank at once $t < 1$ [@rye].", False),
    ],
)
def test_a_review_follows_its_words(paper, id, text, is_kept):
    add(paper, id, "contradicted")
    write(paper, text)
    assert (waiting(paper) == []) is is_kept
    assert ("review/adverse" in paper.rules()) is is_kept


def test_a_clone_keeps_the_verdict_and_only_a_copy_can_refute_a_passage(paper, id):
    add(paper, id, "contradicted")
    paper.replace("reviews.jsonl", "not sink", "not swell")
    paper.commit()
    assert paper.rules() == ["review/adverse", "review/bad-passage"]
    assert audited(paper)[0]["state"] == "failed"
    assert clone_of(paper).rules() == ["review/adverse"]


def test_a_damaged_line_is_located_and_kept(paper, id):
    paper.write("reviews.jsonl", damaged := '{"version": 1}\n{"id": "a", "verdict": "fine"}\n')
    add(paper, id, "supported")
    assert set(damaged.splitlines()) < set(paper.read("reviews.jsonl").splitlines())
    assert (paper.only().rule, paper.only().path) == ("file/syntax", "reviews.jsonl")


def test_a_dataset_of_the_same_name_is_left_alone(paper, id):
    paper.write("reviews.jsonl", '{"stars": 5}\n')
    assert paper.rules() == []
    assert "holds something else" in add(paper, id, "supported", status=2)


def test_a_name_and_a_note_stay_text(paper, id):
    odd = "<b>\x1b[31m**x**\u2028\n::error::y"
    add(paper, id, "contradicted", "--note", odd, by=odd)
    assert len(paper.read("reviews.jsonl").splitlines()) == 2
    for command in (["check"], ["check", "--output-format=github"], ["audit"]):
        shown = paper.cli(*command).stdout
        assert "\x1b[31m*" not in shown and "\n::error" not in shown
    assert "<b>\\" not in (page := paper.cli("audit", "--format=html").stdout)
    assert "&lt;b&gt;" in page


def test_the_passages_are_the_abstract_and_the_best_and_never_the_references(paper, id):
    filler = [
        f"Paragraph {number} is about the weather, " + "and more, " * 30 for number in range(60)
    ]
    abstract = "Abstract\nWe looked at bread, and at what becomes of it in a warm room overnight."
    best = "In no jar had the dough sunk, not at once and not after a day in the warm."
    listed = "References\n\nMill A. The dough sank at once in every jar that we tried. 1999."
    paper.write(COPY, "\n\n".join([abstract, *filler, best, listed]))
    texts = [passage["text"] for passage in waiting(paper)[0]["passages"]]
    assert texts[0] == best and " ".join(abstract.split()) in texts
    assert 1400 < len(" ".join(texts).split()) <= 1500
    assert "1999" not in " ".join(texts)


def test_a_passage_of_a_pdf_has_its_page(paper, id):
    paper.delete(COPY)
    weather = lines(*["It rained for all of that long week in the hills."] * 12)
    paper.write(COPY.replace("txt", "pdf"), drawn(weather, lines("The dough sank at last.")))
    assert waiting(paper)[0]["passages"][0]["page"] == 2


def test_the_most_doubtful_comes_first(paper):
    write(paper, "The dough rose in an hour [@rye].", "Comets have long tails [@rye].")
    (first,) = waiting(paper, "--limit", "1")
    assert first["claim"].startswith("Comets")


def test_an_item_is_reviewed_by_its_claim_against_its_excerpt(project):
    item = "### H9: Acid stops it\n\n**Claim**: Acid ends the gas.\n**Anchors**: EV-001#E1\n"
    project.append(ARTIFACT, f"\n{item}")
    (task,) = (task for task in waiting(project) if task["claim"] == "Acid ends the gas.")
    assert "gas production ceased" in task["passages"][0]["text"]
    add(project, task["id"], "supported", passage="gas production ceased when the pH fell")
    states = {claim["id"]: claim["state"] for claim in audited(project)}
    assert (states["H9"], states["H1"]) == ("supported", "words found")


def test_a_findings_fields_are_no_sentences(project):
    (task,) = waiting(project, "research/findings.md")
    assert task["claim"].startswith("The stall is common")


def test_the_audit_shows_a_review_in_a_findings_file(project):
    (task,) = waiting(project, "research/findings.md")
    add(project, task["id"], "not-found", passage="")
    (claim,) = (claim for claim in audited(project) if claim["state"] == "disputed")
    assert (claim["path"], claim["reviewed"]["by"]) == ("research/findings.md", "Reader")
    assert "1 has been read" in project.cli("audit").stdout


def test_a_sentence_that_starts_a_line_has_that_line(paper):
    write(paper, "It rose [@rye].\nIt stayed up [@rye].")
    assert sorted(task["line"] for task in waiting(paper)) == [5, 6]

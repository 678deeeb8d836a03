"""References without an identifier are searched for, and the summary says what was looked up."""

import json

import pytest

from brenner_lint.sources.authors import wrong_authors
from brenner_lint.sources.recognising import Likeness, judge
from brenner_lint.sources.references import typed
from brenner_lint.sources.source import Genre, Work
from tests.mirror import CROSSREF, SEARCHES, TITLE, answer, results, work
from tests.sources.test_fetch import SAYING, fetch, locked

RYE = (TITLE, ["Ann Mill", "Bo Roe"], "10.5555/rye")
RETRACTED = {"updated-by": [{"type": "retraction"}]}


def entry(key="rye", type="article", title=TITLE, author="Mill, Ann and Roe, Bo", more=""):
    return f"@{type}{{{key}, title={{{title}}}, author={{{author}}}, year=2020, {more}}}\n"


def write(project, *entries):
    keys = (one.partition("{")[2].partition(",")[0] for one in entries)
    project.write("r.bib", "".join(entries))
    cited = "".join(f'They say "{SAYING}" [@{key}].\n\n' for key in keys)
    project.write("a.md", f"---\nbibliography: r.bib\n---\n\n{cited}")


def counts(project):
    return tuple(vars(project.check().sources).values())


@pytest.fixture
def paper(empty, mirror):
    for service, route in SEARCHES.items():
        mirror.on(route, results(service))
    write(empty, entry())
    return empty


@pytest.mark.parametrize("service", SEARCHES)
def test_each_service_can_find_a_work_and_the_later_ones_are_not_asked(paper, mirror, service):
    mirror.on(SEARCHES[service], results(service, ("Tides", ["Ida Ng"], "10.5555/tides"), RYE))
    assert counts(paper) == (0, 0, 1)
    assert "1 found" in fetch(paper, "--no-copies")
    (line,) = locked(paper).values()
    assert line["same_as"] == ["arxiv:2001.00001" if service == "arXiv" else "doi:10.5555/rye"]
    assert (line["authors"], paper.rules(), counts(paper)) == (["Mill", "Roe"], [], (1, 0, 0))
    searches = [path for path in mirror.asked if path.startswith(tuple(SEARCHES.values()))]
    assert len(searches) == list(SEARCHES).index(service) + 1


def test_a_work_that_was_found_gets_its_retraction_and_its_copy(paper, mirror):
    mirror.on(SEARCHES["DBLP"], results("DBLP", RYE))
    mirror.on(CROSSREF, work(abstract=SAYING, **RETRACTED))
    fetch(paper)
    assert paper.only().message == "rye, found as doi:10.5555/rye, was retracted"
    assert paper.check().quotes.verified == 1
    mirror.asked.clear()
    fetch(paper)
    assert mirror.asked == []


def test_anothers_retraction_is_never_attached(paper, mirror):
    mirror.on(SEARCHES["Crossref"], results("Crossref", (TITLE, ["Ida Ng"], "10.5555/other")))
    mirror.on(CROSSREF, work(**RETRACTED))
    fetch(paper)
    assert (paper.only().rule, counts(paper)) == ("source/wrong-authors", (0, 1, 0))


def test_only_a_paper_with_no_link_or_copy_is_unconfirmed(paper, mirror):
    near = ("Succession in old rye cultures", ["Ida Ng"], "10.5555/old")
    mirror.on(SEARCHES["DBLP"], results("DBLP", near))
    others = [entry("a", "book"), entry("b", more="url={https://example.org/b}"), entry("held")]
    write(paper, entry(), *others, entry("c", more="isbn={1}"))
    paper.write("sources/held.txt", SAYING)
    fetch(paper, "--no-copies")
    assert paper.only().message == (
        "rye was not found in Crossref, OpenAlex, DBLP, Europe PMC or arXiv; "
        'the nearest is "Succession in old rye cultures" (Ng)'
    )


@pytest.mark.parametrize(
    "private", [entry(type="unpublished"), entry(more="note={Manuscript in preparation}")]
)
def test_nothing_is_sent_about_unpublished_work(paper, mirror, private):
    write(paper, private)
    fetch(paper)
    assert (mirror.asked, counts(paper)) == ([], (0, 0, 0))


def test_no_search_and_check_send_no_title(paper, mirror):
    for flag in ("--no-search", "--check"):
        assert "1 reference has no identifier" in fetch(paper, flag)
    assert mirror.asked == []


def test_a_new_layout_keeps_the_answer_and_an_edit_does_not(paper, mirror):
    fetch(paper)
    write(paper, entry("other", title=TITLE.upper().replace(" ", "\n  ")))
    assert counts(paper) == (0, 1, 0)
    write(paper, entry(title=f"{TITLE} again"))
    assert counts(paper) == (0, 0, 1)
    assert "it has no line" in fetch(paper, "--check", status=1)


def test_a_service_that_keeps_refusing_is_given_up(paper, mirror):
    write(paper, *(entry(f"k{number}", title=f"{TITLE} {number}") for number in range(8)))
    mirror.on(SEARCHES["OpenAlex"], answer("<html>One moment</html>"))
    assert "OpenAlex was given up" in fetch(paper)
    assert sum("openalex" in path for path in mirror.asked) == 3
    assert "Crossref, DBLP, Europe PMC or arXiv" in paper.check().problems[0].message


def test_not_found_needs_crossref(paper, mirror):
    mirror.on(SEARCHES["Crossref"], answer(status=403))
    assert "1 unreachable" in fetch(paper, status=1)
    assert counts(paper) == (0, 0, 1)


def test_a_named_file_is_read_without_a_repository_or_settings(paper, mirror, tmp_path):
    folder = type(paper)(tmp_path / "loose")
    listed = f"1. Mill A, Roe B. {TITLE}. Crumb. 2020.\n2. Ng I. Tides of the bay. Shore. 2009.\n"
    folder.write("report.md", f'So "{SAYING}" [2]. See [1] and [2].\n\n## References\n\n{listed}')
    mirror.on(SEARCHES["Crossref"], results("Crossref", RYE))
    assert "1 found, 1 not found" in fetch(folder, "--no-copies", "report.md")
    rows = json.loads(folder.cli("sources", "list", "--json", "report.md").stdout)
    keys = ("name", "identifiers", "citations", "quotations", "lookup", "copy")
    assert [tuple(map(row.get, keys)) for row in rows] == [
        ("[2]", [], 2, 1, "not-found", None),
        ("[1]", ["doi:10.5555/rye"], 1, 0, "found", None),
    ]


def test_the_hook_speaks_of_what_is_not_looked_up_only_where_there_is_a_lock(paper, mirror):
    paper.write("a.md", "---\nbibliography: r.bib\n---\n\nRye [@rye].\n")
    paper.git("add", "--all")
    assert paper.cli("hook", "run").output == ""
    assert "1 not looked up.\nNext: run `brenner-lint sources fetch`" in paper.cli("check").output
    paper.write("sources.lock", '{"version": 1}\n')
    paper.git("add", "--all")
    (line,) = paper.cli("hook", "run").output.splitlines()
    assert "1 cited work is not in sources.lock" in line


@pytest.mark.parametrize(
    "field",
    [
        *("journal={arXiv preprint arXiv:2001.00001}", "journal={CoRR}, volume={abs/2001.00001}"),
        *("howpublished={\\url{https://arxiv.org/abs/2001.00001}}", "eprint={2001.00001}"),
    ],
)
def test_an_identifier_counts_in_any_field(paper, field):
    write(paper, entry(more=field))
    paper.write("sources.lock", '{"id": "arxiv:2001.00001", "status": "not-found"}\n')
    assert paper.rules() == ["source/not-found"]


REAL = Work(TITLE, ["Müller", "van der Berg", "Kingma"], 2020, given_names=["Bo", "Jo", "Diederik"])


@pytest.mark.parametrize(
    "given",
    [
        ["Mueller, B.", "Berg, J. van der", "KINGMA D"],
        ["Muller, Bo", "Vanderberg, Jo", "K. Diederik"],
        ["The Rye Study Group", "Crumb Consortium", "Ng, Ida", "Müller, Bo"],
    ],
)
def test_spellings_of_names_are_no_difference(given):
    assert wrong_authors(given, REAL) == []
    assert wrong_authors([*given[:1], "Ann Mill", "Roe, C."], REAL) == ["Ann Mill", "Roe, C."]


@pytest.mark.parametrize(
    ("text", "likeness"),
    [
        (f"Müller B, van der Berg J. {TITLE}. Crumb. 2020;3:1-9.", Likeness.SAME),
        (f"Müller, B., & Kingma, D. (2020). {TITLE}: A survey. *Crumb*.", Likeness.SAME),
        (f'B. Müller et al., "{TITLE.title()}," in Proc. Crumb, 2020.', Likeness.SAME),
        ("Müller B. Succession in young rye culture. Crumb. 2020.", Likeness.SAME),
        (f"Müller B. {TITLE} too. Crumb. 2020.", Likeness.NEAR_TITLE),
        (f"Müller B. {TITLE} II. Crumb. 2020.", Likeness.NEAR_TITLE),
        (f"Müller B. {TITLE} of the far north. Crumb. 2020.", Likeness.NEAR_TITLE),
        (f"Ann Mill and Cy Roe. {TITLE}. Crumb, 2020.", Likeness.OTHER_AUTHORS),
    ],
)
def test_a_typed_reference_is_known_by_its_title_and_authors(text, likeness):
    assert judge(typed(text), REAL).likeness is likeness


@pytest.mark.parametrize(
    ("where", "genre"),
    [
        ("Crumb 3(2): 1-9", Genre.PAPER),
        ("In Proceedings of Crumb. ACM Press", Genre.PAPER),
        ("Example University Press", Genre.OTHER),
        ("PhD thesis", Genre.OTHER),
        ("https://example.org/a", Genre.OTHER),
        ("Personal communication", Genre.PRIVATE),
        ("Patients submitted to a leg press. Crumb 2020;3:1", Genre.PAPER),
    ],
)
def test_the_kind_of_a_typed_reference(where, genre):
    assert typed(f"Mill A. {TITLE}. {where}. 2020.").genre is genre


def test_a_library_that_cannot_be_read_is_named(paper):
    paper.delete("r.bib")
    assert "the library r.bib is missing" in fetch(paper)


def test_a_typed_reference_without_a_title_is_not_unconfirmed(paper):
    listed = (
        "1. A. Mill and B. Roe, Phys. Rev. Jars 3, 1 (2020).\n2. Ng I. Tides Of The Bay. 2009.\n"
    )
    paper.write("a.md", f"---\nbibliography: r.bib\n---\nSo [1], [2].\n\n## References\n\n{listed}")
    fetch(paper)
    assert paper.only().message.startswith("[2] was not found")


@pytest.mark.parametrize(("year", "wrong"), [(1999, []), (2024, ["Roe, B.", "Ng, I."])])
def test_an_old_record_may_give_only_the_first_author(year, wrong):
    assert wrong_authors(["Mill, A.", "Roe, B.", "Ng, I."], Work(TITLE, ["Mill"], year)) == wrong

"""Citations by author and year, and the other ways in which people type citations."""

import pytest

from brenner_lint.authoring.listing import listings
from tests.project import ARTIFACT, CONFIG

TRUE = "a litre of soft water boiled in 190 seconds"
FALSE = TRUE.replace("190", "109")
MILL = "Mill, A., & Røe, B. (2024). Kettles and scale. Tea Letters, 3, 1–9. doi:10.5555/kettle"
LIST = [
    MILL,
    "de la Cruz, C., Ng, D., & Oat, E. (2019a). Hard water. Tea Letters, 1, 4–8.",
    "de la Cruz, C., Ng, D., & Oat, E. (2019b). Soft water. Tea Letters, 1, 9–12.",
    "World Tea Organization. (2010). Brewing around the world. Leaf Press.",
    "Müller-Lind, Frida. 2001. A History of Steam. Leaf Press.",
    "———. 2003. More Steam. Leaf Press.",
    "O'Hara G (n.d.) Notes on limescale. https://example.org/scale",
    "May RM, Poe H (1976) Simple kettles. Tea Lett 2:5–7",
    "May RM (1976) One kettle alone. Tea Lett 2:8–9",
    "Ida B. Quill and Jo Fenn. Whistles in kettles. Tea Letters, 2012.",
]
FITTING = "Known (Mill & Røe, 2024; World Tea Organization, 2010; Müller-Lind 2001)."


@pytest.fixture
def report(empty, monkeypatch):
    monkeypatch.chdir(empty.root)
    empty.write(CONFIG, "files: {document: [report.md]}\n")
    empty.write("sources/doi_10.5555_kettle.txt", f"In our trial {TRUE}, and no sooner.")

    def write(text, entries=LIST, between="\n\n"):
        empty.write("report.md", f"{text}\n\n## References\n\n{between.join(entries)}\n")
        return empty

    return write


def cited():
    return sorted(row.text for row in listings([], []) for _ in range(row.citations))


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("(Mill & Røe, 2024)", [0]),
        ("(Mill and Roe 2024, p. 3; see also WTO, 2010)", [0, 3]),
        ("In Wales, Mill and Røe (2024, pp. 3–4) saw it.", [0]),
        ("Mill and Røe's (2024) trial", [0]),
        ("(de la Cruz et al., 2019a, b)", [1, 2]),
        ("De la Cruz *et al.* (2019b) saw it.", [2]),
        ("Cruz and colleagues (2019a, 2019b)", [1, 2]),
        ("(e.g., World Tea Organization, 2010)", [3]),
        ("(World Tea Organization [WTO], 2010)", [3]),
        ("(Müller-Lind [1901] 2001, 33)", [4]),
        ("(Mueller-Lind 2001, 2003)", [4, 5]),
        ("[O’Hara, n.d.]", [6]),
        ("(May & Poe, 1976)", [7]),
        ("(May, 1976)", [8]),
        ("(Quill & Fenn 2012)", [9]),
        ("(Mill &\nRøe,\n2024)", [0]),
        ("`(Mill & Røe, 2024)`", []),
        ("Mill left in 2024.", []),
    ],
)
def test_each_style_leads_to_its_entry(report, text, places):
    assert report(text).rules() == []
    assert cited() == sorted(LIST[place] for place in places)


@pytest.mark.parametrize("between", ["\n", "\n- "])
def test_entries_need_no_blank_lines(report, between):
    report("(Mill & Røe, 2024)", ["", *LIST[:2]], between)
    assert (cited(), len(listings([], []))) == ([MILL], 2)


@pytest.mark.parametrize(
    "text",
    [
        "We began (March 2019) and ended (Spring, 2020; 3 June 2021).",
        "It ran twice (2019, 2020) on Windows (version 2004) with Excel (2016).",
        "Sales in Peru and Chile (2018), in Germany (2019) rose.",
        "So did the Census (2011) (n = 2019, ICML 2020).",
        "As in Study 2 (2019), and in Table S1 (2018–2020).",
        "As reviewed (Tea Letters, 2023), and by Okafor et al. (Nature, 2021).",
        "So it is (Okafor, 1921, as cited in Mill & Røe, 2024).",
        "Okafor et al. (1921, p. 3; quoted in Mill & Røe, 2024) saw it.",
        "> It was seen before (Okafor, 2021).",
        'They write of "an older view (Okafor, 2021)".',
        "- Okafor et al., 2021. A list of further reading.",
        "[Okafor et al., 2021](https://example.org/a) saw it.",
        "Okafor et al. (2021) saw it (doi:10.5555/other).",
    ],
)
def test_what_is_no_unknown_author(report, text):
    assert report(f"{FITTING}\n\n{text}").rules() == []


@pytest.mark.parametrize(
    ("text", "marked", "hint"),
    [
        ("So it is (Okafor, 2021).", "Okafor, 2021", ""),
        ("Recently, Okafor and van Ness (2021) found it.", "Okafor and van Ness (2021)", ""),
        ("So it is (see Mill et al. 2014, p. 3).", "Mill et al. 2014", "has 2024"),
    ],
)
def test_an_unknown_author_is_a_warning_where_most_fit(report, text, marked, hint):
    project = report(f"{FITTING}\n\n{text}")
    problem = project.only()
    assert (problem.rule, project.marked(problem)) == ("cite/unknown-author", marked)
    assert hint in problem.message
    assert report(text).rules() == []


def test_a_citation_that_fits_two_entries_is_counted_as_unchecked(report):
    assert report("(de la Cruz et al., 2019)").check().citations.unchecked == 1


def test_an_unknown_author_does_not_back_a_claim_of_an_artifact(project):
    project.append(ARTIFACT, "\n## More\n\nClaim: Rye rises sooner (Okafor et al., 2021).\n")
    assert project.rules() == ["artifact/uncited-claim", "cite/unknown-author"]
    project.replace(ARTIFACT, "(Okafor et al., 2021)", "[external: Okafor et al., 2021]")
    assert "cite/unknown-author" not in project.rules()


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (f'There, "{FALSE}" (Mill & Røe, 2024, p. 3).', ["quote/mismatch"]),
        ('Mill and Røe (2024) saw "every kettle turn blue" (p. 3).', ["quote/mismatch"]),
        (
            'Mill and Røe (2024) write that "all of the kettles had turned blue by noon".',
            ["quote/mismatch"],
        ),
        (
            'According to Mill and Røe (2024), "all of the kettles had turned blue by noon".',
            ["quote/mismatch"],
        ),
        ('Mill and Røe (2024) write that "kettles all turn blue".', []),
        (
            'Mill and Røe (2024) ignore "the problem of all the kettles that turn blue".',
            [],
        ),
    ],
)
def test_which_quotations_are_firm(report, text, rules):
    assert report(text).rules() == rules


NUMBERED = [f"{number}. {entry}" for number, entry in enumerate(LIST[:2], 1)]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("It boils.<sup>1</sup> It did in 2019^1,2^.", [0, 0, 1]),
        ("It boils.¹ It cools² on 3 m² and in 10² trials, by ¹H NMR.", [0, 1]),
        ("It boils (1), and it cools (1, 2).", [0, 0, 1]),
        ("We aim to (1) boil it and (2) cool it.", []),
        ("It boils [1] and cools [2], as in equation (2).", [0, 1]),
        ("It boils [e.g. 1, 2].", [0, 1]),
    ],
)
def test_numbers_cite_in_the_style_of_the_document(report, text, places):
    assert report(text, NUMBERED).rules() == []
    assert cited() == sorted(LIST[place] for place in places)


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Okafor et al. [1] boiled it.", ["cite/wrong-author"]),
        ("Roe et al. [1] boiled it.", []),
        ("Ng et al. [1], [2] boiled it.", []),
        ("Unlike Okafor et al., we boiled it [1].", []),
    ],
)
def test_who_is_credited(report, text, rules):
    assert report(text, NUMBERED).rules() == rules

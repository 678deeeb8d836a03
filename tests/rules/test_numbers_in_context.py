"""Numbers against a long copy or an excerpt, and bound numbers that can be published."""

import pytest

from tests.project import ARTIFACT, CONFIG, PACK, needs

FOLLOWED = "After descaling, 41.7% of the 250 old kettles boiled a litre within the hour."
FILLER = " ".join(
    f"Lid {n} of the trial weighed {n / 10} g, or {n / 10}% of its pot." for n in range(900)
)


@pytest.fixture
def paper(empty):
    empty.write("r.bib", "@misc{mill, title = {Kettles}}")
    empty.write("sources/mill.txt", f"{FILLER} {FOLLOWED} In all 520 cups were poured.")
    empty.write("r.json", '{"p": 0.0012, "auc": 0.8671, "rate": 0.41}')

    def write(text, name="a.md"):
        head = "\\bibliography{r}" if name == "a.tex" else "---\nbibliography: r.bib\n---"
        empty.write(name, f"{head}\n\n{text}\n")
        return empty

    return write


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("After descaling, 47.1% of the old kettles boiled a litre", "41.7%, not 47.1%"),
        ("After descaling, 63.0% of the old kettles boiled a litre", "41.7%, not 63.0%"),
        ("After descaling, 41.7% of the $520$ old kettles boiled a litre", "250, not 520"),
        ("After descaling, \\qty{47.1}{\\percent} of the old kettles boiled a litre", "41.7%"),
        ("After descaling, 42% (95% CI) of the old kettles boiled a litre", None),
        ("After descaling, 58.3% of the old kettles had not boiled a litre", None),
        ("After our descaling, 47.1% of the old kettles boiled a litre", None),
        ("After descaling, up to 47.1% of the old kettles boiled a litre", None),
        ("After descaling, $x_{47}$ of the old kettles boiled a litre", None),
        ("Some lids were 47.1% of a pot", None),
    ],
)
def test_a_sentence_is_compared_with_the_one_that_it_follows(paper, text, message):
    messages = [problem.message for problem in paper(f"{text} [@mill].").check().problems]
    assert [message in one for one in messages] == ([True] if message else [])


@pytest.mark.parametrize(
    ("words", "is_flagged"),
    [
        ("80 hours", True),
        ("about 200 minutes", True),
        ("about 95 minutes", False),
        ("about 1.5 hours", False),
        ("under 200 minutes", False),
        ("about 40–200 minutes", False),
        ("80 min", False),
        ("4,800 s", False),
    ],
)
def test_units_and_hedges_against_an_excerpt(project, words, is_flagged):
    with project.editing(PACK) as pack:
        pack["records"][0]["excerpts"][1]["text"] = "The dough had doubled after 80 minutes."
    project.append(ARTIFACT, f"\n## More\n\nThe dough doubled after {words} (EV-001#E2).\n")
    assert ("number/mismatch" in project.rules()) == is_flagged


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        ("p [< .01](r.json#/p)", "a.md", None),
        ("[*p* ≤ .001](r.json#/p)", "a.md", "has 0.0012, not ≤ .001"),
        ("AUC > [0.87](r.json#/auc)", "a.md", None),
        ("0.87<!-- r.json#/auc --> and **41%** <!--r.json#/rate-->", "a.md", None),
        ("$0.89$<!-- r.json#/auc -->", "a.md", "has 0.87, not 0.89"),
        ("p < .001<!-- r.json#/p -->", "a.md", "not < .001"),
        ("high<!-- r.json#/auc -->", "a.md", "no number stands"),
        ("`0.89<!-- r.json#/auc -->` 12<!-- see #12 -->", "a.md", None),
        ("\\result{r.json#/rate}{41}\\% and $p \\result{r.json\\#/p}{< .01}$", "a.tex", None),
        ("\\href{r.json#/auc}{0.89}", "a.tex", "has 0.87, not 0.89"),
        ("\\result{r.json#/p}{$\\leq$ .001}", "a.tex", "not ≤ .001"),
    ],
)
def test_each_form_of_bound_number(paper, text, name, message):
    project = paper(f"It was {text}.", name)
    before, problems = project.contents(), project.check().problems
    assert [message in one.message for one in problems] == ([True] if message else [])
    project.fix()
    assert project.contents() == before


@needs("pandoc")
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "The AUC was 0.87<!-- r.json#/auc -->, p < .01<!-- r.json#/p -->."),
        (
            "a.tex",
            "\\newcommand{\\result}[2]{#2}\n"
            "The AUC was \\result{r.json#/auc}{0.87}, p \\result{r.json#/p}{< .01}.",
        ),
    ],
)
def test_the_published_text_is_clean(empty, name, source):
    empty.write(CONFIG, f"files: {{document: [{name}]}}\n")
    empty.write(name, source)
    empty.write("r.json", '{"p": 0.2, "auc": 0.5}')
    assert empty.rules() == ["number/stale"] * 2
    empty.execute("pandoc", name, "--output", "a.docx")
    shown = empty.execute("pandoc", "a.docx", "--to", "markdown").stdout
    assert shown.replace("\\", "").strip() == "The AUC was 0.87, p < .01."

"""The forms in which Crossref gives titles, authors and years are no false alarm."""

import json

import pytest

from tests.mirror import CROSSREF, TITLE, work

AUTHORS = "Mill, Ann and Roe, Bo and Ng, Cy"


def people(*families):
    return [{"family": family} for family in families]


def dated(year):
    return {"date-parts": [[year]]}


def rules_after_fetch(project, mirror, registered, title=TITLE, author=AUTHORS, year=2020):
    entry = f"title = {{{title}}}, author = {{{author}}}, year = {year}, doi = {{10.5555/rye}}"
    project.write("r.bib", f"@article{{rye, {entry}}}")
    project.write("a.md", "---\nbibliography: r.bib\n---\n\nRye [@rye].\n")
    registered = {"author": people("Mill", "Roe", "Ng")} | registered
    mirror.on(CROSSREF, work(**registered))
    project.cli("sources", "fetch", "--no-copies")
    assert json.loads(project.read("sources.lock").splitlines()[1])["status"] == "found"
    return project.rules()


@pytest.mark.parametrize(
    ("registered", "given"),
    [
        (
            {"title": "TGF-β and NF-κB in α cells"},
            {"title": "TGF-beta and NF-kappaB in alpha cells"},
        ),
        (
            {"title": "On the $$\\ell _1$$ ℓ 1 norm of $$\\mathbb {R}^n$$ R n maps"},
            {"title": "On the $\\ell_1$ norm of $\\mathbb{R}^n$ maps"},
        ),
        ({"title": "Untitled"}, {}),
        ({"title": "Сукцессия в молодых культурах ржи"}, {}),
        ({"short-title": ["Young rye, told in brief"]}, {"title": "Young rye, told in brief"}),
        ({"author": people("MÃ¼ller", "Roe")}, {"author": "Müller, Ann and Roe, Bo"}),
        ({"author": people("Anonymous")}, {}),
        ({"author": people("&NA;")}, {}),
        ({"author": [{"given": "Ann Mill"}, {"given": "Bo Roe"}, *people("Ng")]}, {}),
        ({"author": [{"name": "Rye Labs, Lund, Sweden"}, *people("Mill", "Roe", "Ng")]}, {}),
        ({"author": [{"family": "Roe", "sequence": "additional"}, *people("Mill", "Ng")]}, {}),
        ({"posted": dated(2017)}, {"year": 2017}),
        ({"event": {"start": dated(2017)}}, {"year": 2017}),
    ],
)
def test_a_quirk_is_no_difference(empty, mirror, registered, given):
    assert rules_after_fetch(empty, mirror, registered, **given) == []


@pytest.mark.parametrize(
    ("registered", "rule"),
    [
        ({"title": "Приливы на ледяных лунах", "author": people("Poe")}, "source/wrong-work"),
        ({"title": "Tidal forces on $$\\alpha$$ moons"}, "source/details"),
        ({"author": people("Roe", "Mill", "Ng")}, "source/details"),
    ],
)
def test_a_true_difference_is_still_one(empty, mirror, registered, rule):
    assert rules_after_fetch(empty, mirror, registered) == [rule]

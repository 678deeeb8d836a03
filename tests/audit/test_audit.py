import json
import os
import re

import pytest

from tests.paper import write
from tests.project import ARTIFACT, CASE, PACK, needs
from tests.reviewing.test_reviews import add, waiting

SCRIPT = "<script>document.title='ran'</script><img src=x>"


@pytest.fixture
def varied(project):
    project.add_record("spare")
    project.add_record("unchecked")
    with project.editing(PACK) as pack:
        pack["records"][3] |= {"verified": False, "title": SCRIPT}
    claims = {"X1": "EV-004, §1", "X2": "§2", "X3": "EV-099", "X4": "EV-001#E2 [inference]"}
    project.append(ARTIFACT, "".join(f"\n### {id}: Odd\n\n{text}\n" for id, text in claims.items()))
    return project


def test_each_claim_gets_its_backing(varied):
    varied.replace(CASE, '"has_emission": false', '"has_emission": true')
    audit = json.loads(varied.cli("audit", "--format", "json").stdout)
    (thread,) = audit["threads"]
    assert {claim["id"]: claim["backing"] for claim in thread["claims"]} == {
        "H1": "verified evidence",
        "H2": "inference only",
        "X1": "unverified evidence",
        "X2": "transcript",
        "X3": "none",
        "X4": "verified evidence",
    }
    assert thread["uncited"] == ["EV-003"]
    assert thread["if_source_fell"] == {"EV-001": ["X4"], "transcript": ["X2"]}
    assert [(it["confidence"], len(it["sources"])) for it in audit["findings"]] == [
        (0.8, 2),
        (0.55, 1),
    ]
    assert (audit["quotes"]["verified"], audit["concepts"]["supported"]) == (6, 4)
    assert "closed, but should be open: has_emission is true" in varied.cli("audit").stdout


@pytest.mark.parametrize("format", ["text", "json", "html"])
def test_excerpts_are_left_out_unless_asked_for(project, format):
    assert "In all 24 jars" not in project.cli("audit", "--format", format).stdout
    assert "In all 24 jars" in project.cli("audit", "--format", format, "--include-excerpts").stdout


def test_an_unreadable_file_is_named(project):
    project.write(CASE, '{"case_version"')
    assert f"cannot be read: {CASE}:1:" in project.cli("audit").stdout


def chromium(project, *options):
    quiet = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    quiet += [
        "--disable-component-update",
        "--disable-sync",
        f"--user-data-dir={project.root.parent / 'profile'}",
    ]
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    page = (project.root / "audit.html").as_uri()
    return project.execute("chromium", "--headless", *quiet, *as_root, *options, page).stdout


@needs("chromium")
def test_in_a_browser_a_title_stays_text_and_nothing_is_requested(varied):
    varied.cli("audit", "--format", "html", "--output", "audit.html")
    dom = chromium(varied, "--dump-dom")
    assert "<title>What this research rests on</title>" in dom
    assert "&lt;script&gt;document.title='ran'&lt;/script&gt;" in dom
    assert not re.search(r"<(?:script|img|iframe)|url\(|@import", dom)
    ids = {f"#{id}" for id in re.findall(r' id="([^"]*)"', dom)}
    assert set(re.findall(r' href="([^"]*)"', dom)) - ids == {"data:,"}
    assert len(re.findall(r'<a href="#thread0-\d"', dom)) == 6  # the picture takes the keyboard


@needs("chromium")
def test_the_page_is_readable_in_light_dark_and_print(varied):
    from PIL import Image

    varied.cli("audit", "--format", "html", "--output", "audit.html")
    brightness = []
    for scheme in (1, 0):
        chromium(
            varied,
            f"--blink-settings=preferredColorScheme={scheme}",
            f"--screenshot={varied.root / 'page.png'}",
        )
        with Image.open(varied.root / "page.png") as image:
            brightness.append(image.convert("L").getpixel((2, 2)))
    assert brightness[0] > 240
    assert brightness[1] < 40
    assert "Findings by confidence" in printed(varied)


def printed(project):
    import pypdfium2

    chromium(project, f"--print-to-pdf={project.root / 'page.pdf'}")
    pages = pypdfium2.PdfDocument(project.root / "page.pdf")
    return "".join(page.get_textpage().get_text_range() for page in pages)


def test_the_opening_counts_each_claim_once_and_the_references_follow(paper):
    paper.append("r.bib", "@book{oat, title={Oats for all}}\n")
    quoted = [f'It says "the dough rose in {time}" [@rye].' for time in ("an hour", "a day")]
    write(paper, *quoted, "Jars were weighed [@rye].", "It stayed up [@rye].")
    (id,) = (task["id"] for task in waiting(paper) if "Jars" in task["claim"])
    add(paper, id, "supported", "--model", passage="We weighed twelve jars")
    opening = (
        "Of 4 claims, 1 failed a check, 1 has been read (0 by a person, 1 by a model), "
        "1 has only its words found, and 1 is unchecked."
    )
    assert paper.cli("audit").stdout.startswith(f"{opening}\n\nReferences not looked up: rye\n")
    page = paper.cli("audit", "--format=html").stdout
    order = (opening, "1 not looked up", "a day", "stayed up", "an hour&", "Jars were", "not cited")
    assert sorted(order, key=page.index) == list(order)
    assert "confirmed" not in page and "twelve jars" not in page
    assert re.findall(r'class="tone good">(?:1 )?([^<]*)', page) == ["supported"] * 2
    assert "twelve jars" in paper.cli("audit", "--format=html", "--include-excerpts").stdout


@needs("chromium")
@pytest.mark.parametrize(
    ("chosen", "shown"),
    [(None, 2000), ('id="state0"', 20), ('id="file1"', 1000)],
    ids=["all", "state", "file"],
)
def test_in_a_browser_2000_claims_are_filtered_and_printed(paper, chosen, shown):
    for path in ("a.md", "b.md"):
        keys = ("rye" if number % 100 else "ghost" for number in range(1000))
        write(paper, *(f"Loaf {at} rose [@{key}]." for at, key in enumerate(keys)), path=path)
    paper.cli("audit", "--format", "html", "--output", "audit.html")
    if chosen:
        paper.replace("audit.html", f" {chosen}", f" {chosen} checked selected")
    assert len(re.findall(r"Loaf \d+ rose", printed(paper))) == shown

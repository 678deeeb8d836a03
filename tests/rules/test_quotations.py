import json

import pytest
from reportlab.pdfgen.canvas import Canvas

from tests.project import ARTIFACT, CONFIG, posix_only

WORDS = "gas production ceased when the pH fell below 4.5"
WRONG = WORDS.replace("4.5", "5.4")


def cite(project, source, snippet, settings=""):
    project.write(CONFIG, "quotes: [{files: [kb.yaml], source: from, text: words}]\n" + settings)
    project.write("kb.yaml", f"- from: {source}\n  words: {json.dumps(snippet)}\n")
    report = project.check()
    return report.quotes.verified, report.quotes.failed, report.quotes.unchecked


@pytest.mark.parametrize(
    "form",
    [
        'It says "{}" (EV-001#E1).',
        "It says “{},” [EV-001#E1].",
        "It says '{}' — `EV-001#E1`",
        'A 5" jar, "so-called", and *"{}"* ([EV-001#E1](evidence.md); §1)',
        '| 2 | "a" | "{}" (EV-002#E1 and EV-001#E1) |',
        "> {} (EV-001#E1)",
        '> "{}" — the survey, EV-001#E1',
        "> {}\n>\n> — Example Fermentation Group (EV-001#E1)",
    ],
)
def test_forms_of_a_quotation_in_an_artifact(project, form):
    project.append(ARTIFACT, f"\n{form.format(WORDS)}\n")
    assert (project.rules(), project.check().quotes.verified) == ([], 7)
    project.append(ARTIFACT, f"\n{form.format(WRONG)}\n")
    assert project.rules() == ["quote/mismatch"]


def test_a_quotation_may_hold_quotation_marks(project):
    project.append(ARTIFACT, '\nIt says "when the "pH" fell below 5.4" (EV-001#E1).\n')
    assert project.marked(project.only()) == 'when the "pH" fell below 5.4'


def test_a_broken_citation_is_not_also_a_misquotation(project):
    project.append(ARTIFACT, f'\n"{WRONG}" (EV-001#E1, EV-007)\n')
    assert project.rules() == ["artifact/unknown-citation"]


def test_a_mismatch_shows_the_source_its_place_and_the_difference(project):
    project.replace("kb/flour.yaml", "five to nine", "five to six")
    output = project.cli("check", status=1).stdout
    assert (
        'sources/doi_10.5555_crumb.2025.031.md:6 says "That took five to nine days with' in output
    )
    assert "quoted: That took five to «six» days" in output
    assert "source: That took five to «nine» days" in output


@pytest.mark.parametrize(
    ("source", "path", "content"),
    [
        ("PMID:42", "sources/deep/pmid_42.TXT", WORDS),
        (
            "https://doi.org/10.5555/x",
            "sources/doi_10.5555_x.md",
            WORDS.replace("the pH", "[the *pH*](https://example.org)"),
        ),
        ("2301.10000", "sources/2301.10000.txt", WORDS),
        (
            "http://example.org/a/",
            "sources/any.md",
            "---\nurl: 'https://www.example.org/a'\n---\n> " + WORDS.replace(" the", "\n> the"),
        ),
        ("file://lab/my%20log.txt", "lab/my log.txt", WORDS),
        (
            "PMID:42",
            "sources/PMID_42.html",
            f"<h1>Title</h1><script>{WRONG}</script><p>{WORDS.replace('pH', '<i>p</i>&#72;')}</p>",
        ),
    ],
)
def test_how_a_copy_is_found_and_read(empty, source, path, content):
    empty.write(path, content)
    assert (cite(empty, source, WORDS), empty.rules()) == ((1, 0, 0), [])
    assert cite(empty, source, WRONG) == (0, 1, 0)


def test_a_superscript_in_html_is_not_flattened(empty):
    empty.write("sources/a.html", "<p>about 10<sup>6</sup> cells per m<sup>2</sup> grew</p>")
    assert cite(empty, "a", "per m2 grew") == cite(empty, "a", "per m² grew") == (1, 0, 0)
    assert (cite(empty, "a", "about 10⁶ cells"), cite(empty, "a", "about 106 cells")) == (
        (1, 0, 0),
        (0, 1, 0),
    )


def test_a_partial_copy_fails_only_what_resembles_it(empty):
    empty.write(
        "sources/a.md", f"---\npartial: true\ntitle: Young cultures\n---\nIn all jars {WORDS}."
    )
    assert cite(empty, "a", WRONG) == (0, 1, 0)
    assert cite(empty, "a", "The ovens were serviced twice a year") == (0, 0, 1)
    assert cite(empty, "a", "Young cultures") == (1, 0, 0)


def write_pdf(path, left=(), right=()):
    path.parent.mkdir(exist_ok=True)
    page = Canvas(str(path))
    for x, lines in ((50, left), (320, right)):
        for number, line in enumerate(lines):
            page.drawString(x, 750 - 14 * number, line)
    page.rect(10, 10, 20, 20)
    page.save()


def test_a_two_column_pdf_verifies_across_a_hyphenated_line_break(empty):
    left = ["In every jar the early fermen-", "tation stopped within 3 days of"]
    right = ["mixing, and the whole-", "grain jars recovered first."]
    write_pdf(empty.root / "sources/a.pdf", left, right)
    empty.write(".gitignore", "sources/\n")
    quotation = "the early fermentation stopped within 3 days of mixing, and the whole-grain jars"
    assert (cite(empty, "a", quotation), empty.rules()) == ((1, 0, 0), [])
    assert cite(empty, "a", quotation.replace("3", "8")) == (0, 1, 0)
    assert "page 1" in empty.only().message


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.pdf", None, "a scan with no text"),
        ("a.pdf", b"%PDF-1.7 cut", "damaged"),
        ("a.txt", WORDS.encode() + b"\xb0", "not UTF-8"),
        ("a.txt", b"", "no text"),
    ],
)
def test_an_unreadable_copy_leaves_its_quotations_unchecked(empty, name, content, reason):
    write_pdf(empty.root / "sources" / name) if content is None else empty.write(
        f"sources/{name}", content
    )
    assert cite(empty, "a", WORDS) == (0, 0, 1)
    assert reason in empty.check().notes[0]


@posix_only
def test_a_source_outside_the_repository_is_opened_only_in_a_configured_folder(empty, tmp_path):
    (tmp_path / "papers").mkdir()
    (paper := tmp_path / "papers/a.txt").write_text(WORDS)
    (empty.root / "sources").symlink_to(tmp_path / "papers")
    for source in ("../papers/a.txt", f"file://{paper}", "sources/a.txt", "a", ".git/HEAD"):
        assert cite(empty, source, WORDS) == (0, 0, 1)
    for source in ("../papers/a.txt", f"file://{paper}", "a"):
        assert cite(empty, source, WORDS, "sources: [../papers]\n") == (1, 0, 0)


def test_sources_add_files_a_copy_that_git_ignores(committed, tmp_path):
    assert "missing     https://example.net/rye" in committed.cli("sources", "list").stdout
    (page := tmp_path / "page.html").write_text("<p>Rye is quick.</p>")
    for _ in range(2):
        filed = committed.cli("sources", "add", "https://example.net/rye", page).stdout.strip()
    assert committed.read(filed) == page.read_text()
    assert committed.git("status", "--porcelain").stdout == ""
    assert "held        https://example.net/rye" in committed.cli("sources", "list").stdout
    page.write_text("<p>Another page.</p>")
    assert (
        "--force"
        in committed.cli("sources", "add", "https://example.net/rye", page, status=1).stderr
    )


def test_a_misspelt_key_in_the_setting_is_not_passed_over_in_silence(project):
    project.replace(CONFIG, "snippet", "Snippet")
    assert 'has both "reference" and "Snippet"' in project.check("kb").notes[0]

"""Each kind of copy, and PDFs as publishers make them."""

import pytest

from brenner_lint.prose import pdf
from tests.copies import docx, drawn, epub, lines, zipped
from tests.project import CONFIG

WORDS = "mould appeared in nine of the jars"


def counts(project, words, name=None, content=None, **options):
    if name:
        project.write(f"sources/PMID_1{name}", content)
    project.write(".gitignore", "sources/\n")
    project.write(CONFIG, "files: {document: [notes.md]}\n")
    project.write("notes.md", f'They say "{words}" (PMID:1).\n')
    quotes = project.check(**options).quotes
    return quotes.verified, quotes.failed, quotes.unchecked


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


KINDS = {
    ".xml": (
        '<!DOCTYPE article SYSTEM "absent.dtd"><article><body><sec><title>Results</title>'
        "<p>Then mould <italic>appeared</italic><fn><p>Green.</p></fn> in&nbsp;nine of the jars."
        "</p></sec></body></article>",
        'section "Results"',
    ),
    ".docx": (
        docx(f"{run('mould appe')}<w:del>{run('two ')}</w:del>{run('ared in nine of the jars')}"),
        "PMID_1.docx",
    ),
    ".epub": (epub("<p>Then mould <em>appeared</em> in nine of the jars.</p>"), "one a.xhtml"),
    ".vtt": (
        "WEBVTT\n\nNOTE by hand\n\ncue-1\n01:07.000 --> 01:09.000\n<v Host>mould appeared in\n\n"
        "01:09.000 --> 01:11.000\nmould appeared in\nnine<00:10.000><c> of</c> the jars\n",
        "at 01:07",
    ),
    ".SRT": (
        "\ufeff1\r\n00:01:07,000 --> 00:01:09,000\r\n{\\an8}mould appeared in\r\n\r\n"
        "2\r\n00:01:09,000 --> 00:01:11,000\r\n<i>nine of the jars</i>\r\n",
        "at 00:01:07",
    ),
    ".pdf": (
        drawn(lines("A first page."), lines("Then mould ap-", "peared in nine of the jars.")),
        "page 2",
    ),
}


@pytest.mark.parametrize("suffix", KINDS)
def test_a_copy_verifies_its_words_and_says_where_others_differ(empty, suffix):
    content, place = KINDS[suffix]
    assert counts(empty, WORDS, suffix, content) == (1, 0, 0)
    assert counts(empty, WORDS.replace("nine", "five")) == (0, 1, 0)
    assert place in empty.only().message


@pytest.mark.parametrize(
    "odd", ["<![a jar](jar.png)>", "<![ endif ]>", f"&#{'9' * 5000};"], ids=len
)
@pytest.mark.parametrize("suffix", [".html", ".epub", ".vtt"])
def test_markup_that_browsers_pass_over_does_not_hide_the_words(empty, suffix, odd):
    page = f"<p>{odd}</p><p>{WORDS}</p>"
    content = {".html": page, ".epub": epub(page), ".vtt": f"00:01.000 --> 00:02.000\n{page}\n"}
    assert counts(empty, WORDS, suffix, content[suffix]) == (1, 0, 0)


LOCKED = '<encryption><CipherReference URI="b/one%20a.xhtml"/></encryption>'
UNUSABLE = {
    "entities": (".xml", f'<!DOCTYPE a [<!ENTITY w "{WORDS}">]><a>&w;</a>', "declares entities"),
    "a file entity": (".xml", '<!DOCTYPE a [<!ENTITY w SYSTEM "notes.md">]><a>&w;</a>', "entities"),
    "deep": (".xml", "<a>" * 5000 + "</a>" * 5000, "nested more than"),
    "cut": (".xml", f"<article><p>{WORDS}", "damaged"),
    "not a zip": (".docx", b"\xd0\xcf\x11\xe0 a locked Word file", "damaged or encrypted"),
    "another zip": (".epub", zipped({"a.txt": WORDS}), "damaged or encrypted"),
    "encrypted": (".epub", epub(WORDS, {"META-INF/encryption.xml": LOCKED}), "encrypted"),
    "no cues": (".vtt", "WEBVTT\n", "no text"),
}


@pytest.mark.parametrize("case", UNUSABLE)
def test_an_unusable_copy_leaves_its_quotations_unchecked_with_the_reason(empty, case):
    suffix, content, reason = UNUSABLE[case]
    assert counts(empty, WORDS, suffix, content) == (0, 0, 1)
    assert reason in empty.check().notes[0]


def test_an_archive_is_not_unpacked_past_the_limit(empty):
    assert counts(empty, WORDS, ".docx", docx(" " * 51_000_000)) == (0, 0, 1)
    assert "more than 50 MB" in empty.check().notes[0]


def with_power(canvas):
    text = canvas.beginText(72, 700)
    text.textOut("Each of the jars held some 8 x 10")
    text.setRise(5)
    text.setFont("Helvetica", 7)
    text.textOut("7")
    text.setRise(0)
    text.setFont("Helvetica", 12)
    text.textOut(" cells by the third day.")
    canvas.drawText(text)


RAISED_RUN = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>7</w:t></w:r>'


@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        (".pdf", drawn(with_power)),
        (".xml", "<article><p>the jars held some 8 x 10<sup>7</sup> cells</p></article>"),
        (".docx", docx(run("the jars held some 8 x 10") + RAISED_RUN + run(" cells"))),
    ],
    ids=["pdf", "jats", "docx"],
)
def test_a_power_of_ten_is_not_flattened(empty, suffix, content):
    assert counts(empty, "the jars held some 8 x 10⁷ cells", suffix, content) == (1, 0, 0)
    assert counts(empty, "the jars held some 8 x 107 cells")[0] == 0


def test_a_greek_letter_in_a_symbol_font_never_verifies_the_latin_one(empty):
    def draw(canvas):
        text = canvas.beginText(72, 700)
        for font, piece in [
            ("Helvetica", "We gave 100 "),
            ("Symbol", "μ"),
            ("Helvetica", "M to each jar."),
        ]:
            text.setFont(font, 12)
            text.textOut(piece)
        canvas.drawText(text)

    assert counts(empty, "We gave 100 µM to each jar", ".pdf", drawn(draw))[1] == 0
    assert counts(empty, "We gave 100 mM to each jar")[0] == 0


def test_line_numbers_and_running_heads_are_not_part_of_a_sentence(empty):
    def page(number, first, last):
        def draw(canvas):
            canvas.drawString(72, 810, f"Journal of Jars, page {number}")
            filler = [
                f"and so on, for {'abcdefgh'[number] * n} more words in a line" for n in range(1, 9)
            ]
            lines(first, *filler, last)(canvas)
            lines(*map(str, range(number * 10, number * 10 + 10)), x=30)(canvas)

        return draw

    pages = [
        page(1, "It starts here", "and then mould appeared in"),
        page(2, "nine of the jars at last", "Two"),
    ]
    assert counts(empty, WORDS, ".pdf", drawn(*pages, page(3, "More", "End"))) == (1, 0, 0)


def test_a_copy_is_read_once_however_the_quotation_changes(empty, monkeypatch):
    reads, read = [], pdf.pages_of
    monkeypatch.setattr(pdf, "pages_of", lambda content: reads.append(1) or read(content))
    assert counts(empty, WORDS, ".pdf", KINDS[".pdf"][0], cache=True) == (1, 0, 0)
    assert counts(empty, WORDS.replace("nine", "five"), cache=True) == (0, 1, 0)
    assert "page 2" in empty.only(cache=True).message
    assert len(reads) == 1
    assert counts(empty, WORDS, ".pdf", drawn(lines("Other words.")), cache=True) == (0, 1, 0)

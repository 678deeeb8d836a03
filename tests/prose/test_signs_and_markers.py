"""No sign, formula, marker, label or column makes a true quotation fail or a false one pass."""

import pytest

from tests.copies import docx, drawn, epub, lines
from tests.prose.test_copies import counts, run

VERIFIED, UNCHECKED = (1, 0, 0), (0, 0, 1)


def in_word(middle):
    return ".docx", docx(f"{run('each jar was given ')}{middle}{run(' of the salt')}")


def in_jats(middle):
    return ".xml", f"<article><body><p>each jar was given {middle} of the salt</p></body></article>"


def in_page(middle):
    return ".html", f"<p>each jar was given {middle} of the salt</p>"


def symbol(font, code):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


def styled(look, text):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


IN_SYMBOL, HIDDEN = styled('<w:rFonts w:ascii="Symbol"/>', "m"), styled("<w:vanish/>", 0)
POWER = f"<oMath><sSup><sSupPr/><e>{run(10)}</e><sup>{run(7)}</sup></sSup></oMath>"
HALF = "<math><mfrac><mn>1</mn> <mn>2</mn></mfrac></math>"
# A copy, what it shows, what it does not show, and the verdict on the first.
SIGNS = [
    (in_word(symbol("Symbol", "F02D") + run(20)), "−20", "20", VERIFIED),
    (in_word(run("5 ") + IN_SYMBOL + run("g")), "5 µg", "5 mg", VERIFIED),
    (in_word(symbol("Wingdings", "F0E0") + run(20)), "→20", "20", UNCHECKED),
    (in_word(run("5 \uf06dg")), "5 µg", "5 g", UNCHECKED),
    (in_word(run(2) + HIDDEN), "2", "20", VERIFIED),
    (in_word(run(10) + styled('<w:position w:val="8"/>', 7)), "10⁷", "107", VERIFIED),
    (
        in_word(run("5 ") + styled('<w:u w:val="single"/>', "+") + run(" 2")),
        "5 ± 2",
        "5 + 2",
        UNCHECKED,
    ),
    (in_page("5 <u>+</u> 2"), "5 ± 2", "5 + 2", UNCHECKED),
    (in_word(POWER), "10⁷", "107", VERIFIED),
    (
        in_word(f"<oMath><f><num>{run(1)}</num><den>{run(2)}</den></f></oMath>"),
        "1/2",
        "12",
        VERIFIED,
    ),
    (in_jats(HALF), "1/2", "12", VERIFIED),
    (in_jats("<math><msqrt><mn>2</mn></msqrt></math>"), "√2", "2", VERIFIED),
    (in_jats("5 <inline-graphic/>g"), "5 µg", "5 g", UNCHECKED),
    (in_jats('all <target target-type="page">12</target>'), "all", "all 12", VERIFIED),
    (in_page(HALF), "1/2", "12", VERIFIED),
    (in_page('5 <font face="Symbol">m</font>g'), "5 µg", "5 mg", VERIFIED),
    (in_page('5 <img src="mu.gif">g'), "5 µg", "5 g", UNCHECKED),
    (in_page('2<span class="pagenum">14</span>'), "2", "214", VERIFIED),
]


@pytest.mark.parametrize(("copy", "shown", "other", "verdict"), SIGNS, ids=range(len(SIGNS)))
def test_signs_and_formulas(empty, copy, shown, other, verdict):
    assert counts(empty, f"each jar was given {shown} of the salt", *copy) == verdict
    assert counts(empty, f"each jar was given {other} of the salt") != VERIFIED


def cues(*said):
    timed = (f"00:0{at}.000 --> 00:0{at}.900\n{words}\n" for at, words in enumerate(said))
    return "\n".join(["WEBVTT\n", *timed])


BREAK = '<span epub:type="pagebreak">12</span><a role="doc-noteref">3</a>'
INTERRUPTED = [
    (".epub", epub(f"<p>the dough rose {BREAK} in an hour</p>")),
    (".epub", epub("<p>the <ruby>dough<rt>doh</rt></ruby> rose in an hour</p>")),
    (".vtt", cues("Ann Ng: the dough rose", "Ann Ng: in an hour", "Bo: or so")),
    (".vtt", cues("<v Ann>the dough rose", "<v Ann>in an hour", "<v Bo>or so")),
    (".vtt", cues(">> the dough rose", "in an hour", ">> or so")),
    (".txt", "Ann Ng  0:03\nthe dough rose\n\nAnn Ng  0:09\nin an hour\n\nBo  0:12\nor so\n"),
    (".md", "**Ann:** the dough rose\n\n**Ann:** in an [00:01:02] hour\n\n**Bo:** or so\n"),
    (".txt", "the dough [Pg 12] rose in\n\n13\n\fan hour"),
    (".txt", "Tea 1\nA\nB\fTea 2\nC\nthe dough rose\n\fTea 3\nin an hour\nD\n"),
    (
        ".txt",
        "[Ann Ng] 10:00:03\nthe dough rose\n[Ann Ng] 10:00:09\nin an hour\n[Bo] 10:00:12\nor so",
    ),
    (".txt", "[00:00.000 --> 00:02.000]  the dough rose\n[00:02.000 --> 00:04.000]  in an hour\n"),
    (".vtt", cues("the dough rose", "[Laughter] in an hour")),
    (".html", '<p>the dough rose<span class="sidenote">Of rye.</span> in an hour</p>'),
    (".html", "<p>the <ruby>dough<rt>doh</rt></ruby> rose <del>at once</del> in an hour</p>"),
    (".html", '<p>the dough <a>rose<span class="sr-only">(a link)</span></a> in an hour</p>'),
]


@pytest.mark.parametrize("copy", INTERRUPTED, ids=range(len(INTERRUPTED)))
def test_a_sentence_runs_past_markers_but_not_into_anothers_speech(empty, copy):
    assert counts(empty, "the dough rose in an hour", *copy) == VERIFIED
    assert counts(empty, "rose in an hour or so") != VERIFIED


@pytest.mark.parametrize("drop", [0, 7])
def test_columns_that_are_drawn_row_by_row(empty, drop):
    def draw(canvas):
        for row, word in enumerate(["rye", "oat", "corn", "spelt", "wheat", "millet"]):
            canvas.drawString(60, 700 - 20 * row, f"and on the left side we sowed {word}")
            canvas.drawString(320, 700 - 20 * row - drop, f"while on the right side grew {word}")

    assert counts(empty, "we sowed oat and on the left side", ".pdf", drawn(draw)) == VERIFIED
    assert counts(empty, "we sowed oat while on the right side") != VERIFIED


@pytest.mark.parametrize(("pictures", "verdict"), [(1, (0, 1, 0)), (5, UNCHECKED)])
def test_a_scan_with_a_cover_is_only_a_part_of_its_source(empty, pictures, verdict):
    def picture(canvas):
        canvas.addLiteral("q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q")

    pages = [*[lines("Terms of use apply to this copy.")] * 4, *[picture] * pictures]
    for _ in ("read", "cached"):
        assert (
            counts(empty, "the dough rose in an hour", ".pdf", drawn(*pages), cache=True) == verdict
        )

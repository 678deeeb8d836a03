"""The pairs here are invented and model-labelled."""

import re
import textwrap

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from brenner_lint.matching.matcher import match
from brenner_lint.matching.nearest import difference
from brenner_lint.matching.searchable import Searchable
from brenner_lint.matching.verdict import Verdict

SAME = [
    ("the dough\n   rose  twice", "The dough rose twice."),
    ("the baker’s “mother” dough", "“the baker's 'mother' dough”"),
    ("rye—not wheat—at −4 °C", "rye--not wheat--at -4 °C"),
    ("ﬁne ﬂour", "fine flour"),
    ("slow fermen\xad\ntation", "slow fermentation"),
    ("it rose to 12\xad", "it rose to 12"),
    ("slow fermen-\ntation of whole-\n grain", "slow fermentation of whole-grain"),
    ("pre- and post-bake", "pre-\nand post-bake"),
    ("pa\u0302te fermente\u0301e", "pâte fermentée"),
    ("pH ⩽ 4·5 in 5 µl", "pH ≤ 4.5 in 5 μl"),
    ("it **never** used `proof_time` _twice_", "it never used proof_time twice"),
    ("so the loaf fell, sadly", "[T]he loaf fell!"),
    ("it rose slowly", "it [the dough] rose slowly [sic]"),
    ("It rose. Nothing else did. It fell.", "It rose […] it fell"),
    ("ratio 0.6 [0.4, 0.8] in all jars, and so on", "ratio 0.6 [0.4, 0.8] in ... and so on"),
    ("MethodsWe baked daily", "We baked daily"),
    ("面团在两小时\n内发酵完成了", "两小时内发酵"),
    ("in 2019 300 jars", "300 jars"),
    ("it did not rise. Later it did rise", "it did ... rise"),
]
INEXACT = [
    ("Lactic Acid Bacteria", "lactic acid bacteria"),
    ("pâte fermentée", "pate fermentee"),
    ("salt, water and flour", "salt water, and flour"),
    ("5 g at 26 °C", "5g at 26°C"),
    ("1,200 loaves in 5 ml", "1200 loaves in 5 mL"),
    ("Quickrise® yeast", "Quickrise yeast"),
    ("the fermentation ended", "the fermenta"),
    ("α-amylase at 3±1, ≥4, ≤5, A→G, 2×3", "alpha-amylase at 3+/-1, >=4, </=5, A-->G, 2x3"),
    ("so it rose fast", "so [the dough] rose fast"),
    ("a whole-grain loaf", "a whole grain loaf"),
    ("CO₂ escaped", "CO2 escaped"),
    ("10⁵ per m² at 3 s⁻¹", "10^5 per m^2 at 3 s^-1"),
    ("at pH &lt; 4 it stops", "at pH < 4 it stops"),
    ("(the mean x\u0304)", "the mean x"),
]
DIFFERENT = [
    ("it rose 1.5 cm", "it rose 15 cm"),
    ("it rose 1.5 cm", "it rose 1,5 cm"),
    ("after 3-5 days", "after 35 days"),
    ("after 3-5 days", "5 days"),
    ("after 3-5 days", "after 3"),
    ("it rose to 12\xad\n34", "it rose to 12"),
    ("cooled to -4 °C", "cooled to 4 °C"),
    ("cooled to 4 °C", "cooled to −4 °C"),
    ("pH < 4", "pH ≤ 4"),
    ("x ≠ y here", "x = y here"),
    ("in >90% of jars", "90% of jars"),
    ("it fell by 12%", "it fell by 12"),
    ("cost $5 each", "cost €5 each"),
    ("10³ cells", "103 cells"),
    ("per m² of bench", "per m2 of bench"),
    ("so r = − 0.5", "so r = 0.5"),
    ("10⁻³ mol", "10³ mol"),
    ("a 5 m² bench", "a 5 m"),
    ("at 5 mM salt", "at 5 mm salt"),
    ("at 5 µM salt", "at 5 µm salt"),
    ("added 5 mg/kg daily", "added 5 mg"),
    ("the CD4- cells", "the CD4 cells"),
    ("unsalted dough", "salted dough"),
    ("un-\nsalted dough", "salted dough"),
    ("non-living starter", "living starter"),
    ("yeast doesn't swim", "yeast does"),
    ("yeast can't swim", "yeast can"),
    ("it was harmless", "it was harm"),
    ("it did not rise", "it [would] rise"),
    ("we used 3 jars", "we used [some] jars"),
    ("it was a very long and slow rise", "it was [a] rise"),
    ("ratio 0.6 [0.4, 0.8] overall", "ratio 0.6 [0.4, 0.9]"),
    ("first salt, then water", "then water ... first salt"),
    ("かがみ", "かかみ"),
]


@pytest.mark.parametrize(
    ("verdict", "source", "quotation"),
    [
        (verdict, *pair)
        for verdict, pairs in zip(Verdict, (SAME, INEXACT, DIFFERENT), strict=False)
        for pair in pairs
    ],
)
def test_verdict(verdict, source, quotation):
    found = match(quotation, Searchable(source))
    assert (found.verdict, found.dropped, found.added) == (verdict, "", "")


@pytest.mark.parametrize("quotation", ["", " ... ", "[no abstract]"])
def test_a_quotation_without_words_is_empty(quotation):
    assert match(quotation, Searchable("Some text ... here.")).verdict is Verdict.EMPTY


@pytest.mark.parametrize(
    ("quotation", "dropped", "added"),
    [
        ("The rye ... rise", "failed to", ""),
        ("The rye ... Salt", "", ""),
        ("Salt [never] helped", "", "never"),
    ],
)
def test_negations_that_are_dropped_or_added(quotation, dropped, added):
    found = match(quotation, Searchable("The rye failed to rise. Salt helped."))
    assert (found.holds, found.dropped, found.added) == (True, dropped, added)


WORDS = [
    "dough",
    "Rye",
    "not",
    "rose,",
    "jar.",
    "(pH",
    "4.5)",
    "12",
    "300",
    "-7",
    "+3",
    "<",
    "≥2",
    "5%",
    "mg",
]
WORDS += [
    "β-amylase",
    "whole-grain",
    "“sour”",
    "don't",
    "[8]",
    "naïve",
    "10–15",
    "—",
    "$9",
    "pre-",
    "ﬁne",
]
sources = st.lists(st.sampled_from(WORDS), min_size=1, max_size=25)


def wrapped(words, width):
    return textwrap.fill(" ".join(words), width, break_long_words=False, break_on_hyphens=False)


@st.composite
def slices(draw):
    words = draw(sources)
    start = draw(st.integers(0, len(words) - 1))
    return words, words[start : draw(st.integers(start + 1, len(words)))]


@settings(max_examples=500)
@given(slices(), st.integers(5, 60), st.integers(5, 60))
def test_a_rewrapped_slice_always_verifies(cut, source_width, quotation_width):
    words, quoted = cut
    assume(re.search(r"\w", "".join(quoted)))
    # These cut a number from its thousands or its comparison.
    assume(not (re.search(r"\d$", quoted[-1]) and "300" in words))
    assume(not (re.match(r"\W?\d", quoted[0]) and "<" in words))
    found = match(wrapped(quoted, quotation_width), Searchable(wrapped(words, source_width)))
    assert found.verdict is Verdict.SAME or (found.holds and found.clipped)


# Each new spelling is one that no source has, so it cannot match in another place.
CHANGES = [
    (r"\d", "6"),
    (r"\d", "66"),
    (r"^-(?=7)", ""),
    (r"^-(?=7)", "+"),
    (r"^\+", "-"),
    ("<", ">"),
    ("≥", "≤"),
    (r"^12", "-12"),
    (r"[A-Za-z]{2,}", "spelt"),
]


@settings(max_examples=500)
@given(slices(), st.integers(5, 60), st.data())
def test_one_changed_digit_sign_or_word_never_verifies(cut, width, data):
    words, quoted = cut
    changed = [
        [*quoted[:index], re.sub(old, new, word, count=1), *quoted[index + 1 :]]
        for index, word in enumerate(quoted)
        for old, new in CHANGES
        if re.search(old, word)
        if word != "[8]" or 0 < index < len(quoted) - 1  # at an end it may be an insertion
    ]
    assume(changed)
    quotation = " ".join(data.draw(st.sampled_from(changed)))
    assert not match(quotation, Searchable(wrapped(words, width))).holds


def test_a_difference_marks_no_word_that_is_only_set_in_other_type():
    found = difference("the baker’s whole‑grain ﬂour rose", "the baker's whole-grain flour fell")
    assert found.marked_quotation == "the baker’s whole‑grain ﬂour «rose»"

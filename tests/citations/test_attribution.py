"""Wherever a quotation and its citation stand, it is counted once."""

import json
import random
import re
from dataclasses import astuple
from itertools import accumulate

import pytest

from brenner_lint.engine.scopes import Alone
from brenner_lint.prose.sentences import sentence_ends
from brenner_lint.rules.registry import named
from tests.project import ARTIFACT, CONFIG, FINDINGS, THREAD

WORDS = "gas production ceased when the pH fell below 4.5"
COPY = "sources/doi_10.5555_crumb.2025.031.md"
FIRM = [
    'They saw "{}" (EV-001#E1).',
    "They saw “{}.” (Example et al., 2025, p. 3; EV-001#E1)",
    'They saw "{}" (Example, 2025) (EV-001#E1, Fig. 2).',
    'They saw "{}", p. 3 [EV-001#E1].',
    "Sie sahen „{}“ (EV-001#E1).",
    "Sie sahen »{}« (EV-001#E1).",
    "Ils ont vu « {} » (EV-001#E1).",
    "De såg ”{}” (EV-001#E1).",
    "彼らは「{}」(EV-001#E1)",
    'They saw "{}".[^a]\n\n[^a]: See EV-001#E1, p. 3.',
    'They saw "{}"^[EV-001#E1].',
    'They saw "{}" (https://doi.org/10.5555/CRUMB.2025.031).',
    'They saw "{}" ([the survey](https://doi.org/10.5555/crumb.2025.031)).',
    'They saw "<mark>{}</mark>" (EV-001#E1).',
    'They saw "=={}==" (EV-001#E1).',
    '- A 12" pot, and "{}" (EV-001#E1)\n- Another item',
    'An "unclosed mark, and then "{}" (EV-001#E1) in a 12" pot.',
    'A remark.^[They saw "{}" (EV-001#E1).]',
    "> {}\n\n(EV-001#E1)",
    "> {}\n\n— Example, 2025 (EV-001#E1)",
    "First this (§1). The survey (EV-001#E1) says:\n\n> {}",
    "> {}[^a]\n\n[^a]: EV-001#E1",
    "> [!quote] EV-001#E1\n> {}",
    '> [!quote|#ffd400] Highlight\n> <mark style="color: red">{}</mark> (EV-001#E1) ^a1b2',
    "> “{}” ([Example, 2025, p. 3](zotero://select/library/items/A)) (EV-001#E1)",
    '> [!note]\n> They saw "{}" (EV-001#E1).',
]
LOOSE = [
    'Example et al. (EV-001#E1, e.g. p. 3) report in Fig. 2 that "{}".',
    'There "{}" in every jar, i.e. all 24 (EV-001#E1).',
    '| a (§1) | "{}" in all (EV-001#E1) |',
]
UNATTRIBUTED = [
    'They saw "{}". The survey agrees (EV-001#E1).',
    'They saw "{}." EV-001#E1 agrees.',
    '- They saw "{}"\n- The survey agrees (EV-001#E1)',
    '| "{}" | (EV-001#E1) |',
    '**Claim**: They saw "{}"\n**Anchors**: EV-001#E1',
    'They saw "{}".[^a]\n\n[^a]: A remark.',
    'They saw `"{}"` (EV-001#E1).',
    "> [!warning]\n> {} (EV-001#E1)",
    "The survey is EV-001#E1.\n\n> {}",
]


def wrapped(placement, words, rng):
    """With line breaks between some of the quoted words, where the placement can take them."""
    line = next(line for line in placement.split("\n") if "{}" in line)
    joint = " " if line[0] == "|" else "\n> " if line[0] == ">" else "\n  "
    first, *rest = words.split()
    return placement.format(first + "".join(rng.choice([" ", " ", joint]) + word for word in rest))


def changed(rng):
    words = WORDS.split()
    index = rng.randrange(len(words))
    words[index] = "5.4" if words[index] == "4.5" else rng.choice(["rye", "soon", "7"])
    return " ".join(words)


@pytest.fixture
def notes(project):
    """Writes the thread's notes, and gives their verified, failed and unchecked quotations."""

    def notes(text):
        project.write(f"{THREAD}/notes.md", text + "\n")
        return astuple(project.check(f"{THREAD}/notes.md", scope=Alone).quotes)[:3]

    return notes


@pytest.mark.parametrize("placement", FIRM + LOOSE)
def test_a_true_quotation_verifies_and_a_changed_one_fails(notes, placement):
    rng = random.Random(placement)
    for _ in range(3):
        assert notes(wrapped(placement, WORDS, rng)) == (1, 0, 0)
        assert notes(wrapped(placement, changed(rng), rng)) == (0, 1, 0)


@pytest.mark.parametrize("seed", range(3))
def test_the_counts_add_up(notes, seed):
    rng = random.Random(seed)
    truths = [rng.random() < 0.5 for _ in range(40)]
    parts = [
        wrapped(rng.choice(FIRM + LOOSE), WORDS if is_true else changed(rng), rng).replace(
            "[^a]", f"[^{at}]"
        )
        for at, is_true in enumerate(truths)
    ]
    assert notes("\n\nThen more.\n\n".join(parts)) == (truths.count(True), truths.count(False), 0)


@pytest.mark.parametrize("placement", UNATTRIBUTED)
def test_words_without_a_citation_of_their_own_are_not_counted(notes, placement):
    assert notes(placement.format(WORDS.replace("4.5", "5.4"))) == (0, 0, 0)


def test_an_unlike_phrase_fails_only_if_it_is_firmly_attributed(notes):
    assert notes('It is "the long sulk of the jar" (EV-001#E1).') == (0, 1, 0)
    assert notes('In "the long sulk of the jar" nothing rises (EV-001#E1).') == (0, 0, 1)


def test_a_source_that_is_not_at_hand_may_hold_the_words(notes):
    assert notes('It is "the long sulk of the jar" (EV-001#E1; doi:10.5555/other).') == (0, 0, 1)


def test_a_citation_or_link_inside_the_marks_is_not_part_of_the_words(notes):
    inside = "gas production (EV-002) ceased when [the pH](https://example.org/ph) fell"
    assert notes(f'They saw "{inside}" (EV-001#E1).') == (1, 0, 0)


@pytest.mark.parametrize(
    ("source", "sentence", "rules"),
    [
        ("We did not see", 'They saw "{}" (EV-001).', ["quote/altered-meaning"]),
        ("We did not see", 'Nobody saw "{}" (EV-001).', []),
        ("We saw not only", 'They saw "{}" (EV-001).', []),
        ("Whether or not, then,", 'They saw "{}" (EV-001).', []),
    ],
)
def test_a_quotation_that_starts_after_a_negation(project, source, sentence, rules):
    project.append(COPY, f"\n{source} mould on the lid.\n")
    project.append(ARTIFACT, f"\n{sentence.format('mould on the lid')}\n")
    assert project.rules() == rules


def test_a_finding_in_a_thread_may_quote_an_excerpt(project, notes):
    finding = project.read(FINDINGS).partition("FINDING RR-002")[0]
    own = re.sub(
        r"(?m)^( +1\. \[\w+\]) \S+(.*?) (?:—|--) .*", rf'\1 [EV-001#E1]\2 -- "{WORDS}"', finding
    )
    assert own != finding
    true, false = notes(own), notes(own.replace("below 4.5", "below 5.4"))
    assert (true[1], false[1], true[0] - false[0]) == (0, 1, 1)
    notes(own.replace("EV-001#E1", "EV-009"))
    assert "artifact/unknown-citation" in project.rules()


def test_other_peoples_artifacts_folder_is_no_thread(empty):
    empty.write("artifacts/build/notes.md", "See EV-099#E1.[^a]\n")
    assert empty.check().files == 0


@pytest.mark.parametrize(
    ("copy", "snippet", "holds"),
    [
        ("Rye rose [3][4] sooner [5–7], as expected.", "Rye rose sooner, as expected", True),
        ("Rye rose [3] sooner [5], as expected.", "Rye rose [3] sooner, as expected", True),
        ("Rye rose [3] sooner [5], as expected.", "Rye rose [4] sooner, as expected", False),
        ("Rye rose sooner¹² than wheat.", "Rye rose sooner than wheat", True),
        ("It covered 4 cm² of the lid.", "It covered 4 cm of the lid", False),
        ("About 10<sup>7</sup> cells grew.", "About 10 cells grew", False),
        ("See [the log](log.md 'Day 1') &amp; ![a jar](a.png).", "See the log & a jar", True),
        ("See [the log](log.md) now.", "See [the log](log.md) now", True),
        ("It took 12\u202f500 hours.", "500 hours", False),
        ("In week 12 500 jars rose.", "500 jars rose", True),
        ("Text\n\n> 5 jars rose.", "5 jars rose", True),
        ("At most ≤ 5 jars rose.", "5 jars rose", False),
    ],
)
def test_a_markdown_copy(empty, copy, snippet, holds):
    empty.write(CONFIG, "quotes: [{files: [kb.json], source: from, text: words}]\n")
    empty.write("sources/a.md", copy)
    empty.write("kb.json", json.dumps({"from": "a", "words": snippet}))
    assert empty.check().quotes.verified == holds


def test_help_never_says_to_stop_quoting_and_knows_an_abstract(project):
    project.replace(
        "kb/flour.yaml", "five to nine days", "the ovens were serviced twice in every year"
    )
    project.replace("kb/flour.yaml", "That took", "And")
    assert "partial: true" in project.only().help
    assert not any("paraphrase" in rule.advice for rule in named("quote"))


@pytest.mark.parametrize(
    ("words", "rules_once_partial"),
    [("a starter collapse hotspot", []), ("starter collapse has 3 causes", ["quote/mismatch"])],
)
def test_help_names_partial_only_where_that_would_leave_the_words_unchecked(
    empty, words, rules_once_partial
):
    copy, abstract = "sources/doi_10.5555_rye.md", "It is common. Starter collapse has 2 causes.\n"
    empty.write(copy, abstract)
    empty.write("a.md", f'It is "{words}" (doi:10.5555/rye).\n')
    help = empty.only(documents=["a.md"]).help
    assert ("partial: true" in help) == (not rules_once_partial)
    empty.write(copy, f"---\npartial: true\n---\n{abstract}")
    assert empty.rules(documents=["a.md"]) == rules_once_partial


@pytest.mark.parametrize(
    "sentences",
    [
        ["Smith et al. saw it (Fig. 2, p. 3).", " J. Doe, e.g. Dr. Who, did not."],
        ["It fell to 4.5.", " pH rose vs. Week 1.", " No. 5 did not!"],
        ["They said so, etc.", " Then “it ended.”", " Or did it?"],
    ],
)
def test_sentences(sentences):
    assert list(sentence_ends("".join(sentences))) == list(accumulate(map(len, sentences)))

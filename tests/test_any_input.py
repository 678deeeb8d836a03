import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brenner_lint.sources.copies import Copy
from brenner_lint.syntax.file import File
from brenner_lint.trees.base import MemoryBlob
from tests.invariants import SAMPLES, VALID, check_file, check_match
from tests.test_copies import KINDS

PIECES = [
    *"\n\r\t \"'`*_#>|[](){},:-\\§é😀\u2028\0",
    "\n\n",
    "```",
    "<!--",
    "-->",
    "---\n",
    "null",
    "[]",
    "0",
    "1e9",
]
PIECES += [
    "EV-1#E1",
    "(EV-2)",
    "[3]",
    "[2-3]",
    "[1] ",
    "RR-003",
    "FINDING RR-4:",
    "EVIDENCE:",
    "&a ",
    "*a",
    "…",
    "~~",
]


def mutated(text, rng):
    for _ in range(rng.randint(1, 4)):
        at, lines = rng.randrange(len(text) + 1), text.split("\n")
        kind = rng.randrange(4)
        if kind < 2:
            text = text[:at] + rng.choice(PIECES) + text[at + kind * rng.randint(1, 12) :]
        else:
            line = lines.pop(rng.randrange(len(lines)))
            lines.insert(rng.randrange(len(lines) + 1), line if kind == 2 else "")
            text = "\n".join(lines)
    return text


@pytest.mark.parametrize("path", [path for paths in SAMPLES.values() for path in paths])
def test_damaged_files(path):
    rng, text = random.Random(path), (VALID / path).read_text("utf-8")
    for _ in range(300):
        check_file(path, mutated(text, rng).encode())


words = st.lists(
    st.sampled_from(
        [*PIECES, "a", "not", "5", ".5", "mW", "²", "β", "ﬁ", "\xad", "...", "酵", "≥"]
    ),
    max_size=12,
).map("".join)


@settings(max_examples=500)
@given(words | st.text(max_size=8), words | st.text(max_size=20))
def test_any_quotation_in_any_source(quotation, source):
    check_match(quotation, source + quotation)


@pytest.mark.parametrize("suffix", KINDS)
def test_a_damaged_copy_is_read_or_gives_a_reason(suffix):
    rng, whole = random.Random(suffix), KINDS[suffix][0]
    for _ in range(300):
        if isinstance(whole, str):
            content = mutated(whole, rng).encode()
        else:
            at = rng.randrange(len(whole))
            content = whole[:at] + rng.randbytes(2) + whole[at + rng.choice([2, 2, 40]) :]
        copy = Copy(File(f"a{suffix}", MemoryBlob(content)))
        assert copy.fault or all(passage.words.text.strip() for passage in copy.passages())


TEXTS = {
    "sources.lock": (
        '{"version": 1}\n{"id": "doi:10.5555/crumb.2025.031", "status": "found", "year": 2009, '
        '"title": "Tides", "authors": ["Ng"], "same_as": ["pmid:1"], "notices": [{"type": "a"}]}\n'
    ),
    "manuscript/refs.bib": (VALID / "manuscript/refs.bib").read_text("utf-8"),
    "manuscript/a.tex": (
        "\\bibliography{refs}\n``gas production ceased when'' \\cite[p.~3]{survey2025} % a\n"
        "In 3 of 24 jars (12\\%) $x$\\footnote{\\emph{See} \\href{r.csv#column=a}{0.5}}.\n"
    ),
    "manuscript/r.csv": 'arm;a\n"b";0,5\n',
}


@pytest.mark.parametrize("path", TEXTS)
def test_damaged_inputs_of_a_manuscript(project, path):
    rng = random.Random(path)
    for name, text in TEXTS.items():
        project.write(name, text)
    for _ in range(40):
        project.write(path, mutated(TEXTS[path], rng))
        assert project.check("manuscript").files

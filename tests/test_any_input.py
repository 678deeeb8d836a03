import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brenner_lint.sources.copies import Copy
from brenner_lint.syntax.file import File
from brenner_lint.trees.base import MemoryBlob
from tests.copies import with_drawing
from tests.invariants import check_copy, check_file, check_manuscript, check_match, check_quantities
from tests.prose.test_copies import KINDS
from tests.samples import COPIES, FILES, MANUSCRIPTS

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
PIECES += ["@", "$", "%", "=", "<", "\\cite{", "[^a]", "``", "10^3", "-->"]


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


FILE_TEXTS = {path: text for texts in FILES.values() for path, text in texts.items()}


@pytest.mark.parametrize(("path", "text"), FILE_TEXTS.items(), ids=list(FILE_TEXTS))
def test_damaged_files(path, text):
    rng = random.Random(path)
    for _ in range(300):
        check_file(path, mutated(text, rng).encode())


@pytest.mark.parametrize("suffix", MANUSCRIPTS)
def test_damaged_word_files_and_pdfs(suffix):
    rng = random.Random(suffix)
    for _ in range(300):
        check_manuscript(suffix, mutated(MANUSCRIPTS[suffix], rng).encode())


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


COPY_TEXTS = {suffix: text for texts in COPIES.values() for suffix, text in texts.items()}


@pytest.mark.parametrize(("suffix", "text"), COPY_TEXTS.items(), ids=list(COPY_TEXTS))
def test_damage_inside_a_copy(suffix, text):
    rng = random.Random(suffix)
    for _ in range(200):
        check_copy(suffix, mutated(text, rng).encode())


@given(st.text("0123456789.,·e×x^⁷⁻-−± %mgone\n\\{}()", max_size=60))
def test_any_text_holds_its_own_quantities(text):
    check_quantities(text)


@pytest.mark.parametrize("suffix", [*KINDS, ".txt", ".md", ".html"])
def test_an_empty_copy_gives_a_reason(suffix):
    assert Copy(File(f"a{suffix}", MemoryBlob(b""))).fault


def test_type_of_a_negative_size_is_read():
    drawing = b"BT /F1 -10 Tf -1 0 0 -1 72 700 Tm (The jars fell flat) Tj ET"
    copy = Copy(File("a.pdf", MemoryBlob(with_drawing(drawing))))
    assert [view.words.text.strip() for view in copy.passages()] == ["The jars fell flat"] * 2

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.invariants import SAMPLES, VALID, check_file, check_match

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

"""What a PDF's text layer does not say: which digits are raised, and which symbols are lies.

A symbol font often gives its signs the codes of letters, so that "µM" reads as "mM" and "=" as
"5". Such a font is known by its use: it sets single characters, and never spells a word.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from brenner_lint.matching.signs import GARBLED
from brenner_lint.prose.builder import raised
from brenner_lint.prose.pdf_pages import Run

# Fonts that set single characters too, and mean them: italics for variables, and TeX's math.
_HONEST_FONT = re.compile(
    r"(?i)ital|obli|bold|[-.]b?it?\b|\bCM|\bLM|MTMI|MTSY|[tp]x(?:mi|sy)|STIX|Cambria|Times|Arial|Helvet"
)
_WORD = re.compile(r"[A-Za-z][a-z]{2}|[A-Z]{4}|[0-9]{2}")
# What a symbol font's codes read as. A sign that reads as itself, such as "±", is believed.
_STAND_IN = re.compile(r"[0-9A-Za-z,.;:!?#$&@*_^`\"'{|}~\\/¼½¾¡¢£¤¥¦¨ª¬¯²³¹º¿À-ÖØ-öø-ÿ]")
_NO_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\uf8ff\ufffd]")
_RISE = 0.2  # of the size of the line's type
_SMALLER = 0.9


def symbol_fonts(runs: Iterable[Run]) -> set[str]:
    uses: Counter[str] = Counter()
    words: Counter[str] = Counter()
    for font, together in groupby(runs, key=lambda run: run.font):
        uses[font] += 1
        words[font] += bool(_WORD.search("".join(run.text for run in together)))
    return {
        font for font in uses if 10 * words[font] < uses[font] and not _HONEST_FONT.search(font)
    }


def line_text(runs: list[Run], lying_fonts: set[str]) -> str:
    """With raised characters marked, and `GARBLED` for each that cannot be trusted."""
    text, base = "", runs[0]
    for is_raised, together in groupby(runs, key=lambda run: _is_raised(run, base)):
        piece = ""
        for run in together:
            piece += _STAND_IN.sub(GARBLED, run.text) if run.font in lying_fonts else run.text
            base = base if is_raised or run.size < _SMALLER * base.size else run
        text += raised(piece, text) if is_raised else piece
    return _NO_CHARACTER.sub(GARBLED, text)


def _is_raised(run: Run, base: Run) -> bool:
    return run.size < _SMALLER * base.size and _RISE * base.size < run.y - base.y < base.size

"""The signs that the Symbol font shows for the codes of letters."""

import re

from brenner_lint.matching.signs import GARBLED

# From the code 0x20 on, and from 0xA1 on, where a "?" is a piece of a larger sign.
_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
_HIGH = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…???ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"
_SIGNS = dict(enumerate(_LOW, 0x20)) | dict(enumerate(_HIGH.replace("?", GARBLED), 0xA1))
_PRIVATE_START = 0xF000  # Word keeps a symbol font's codes from here on
_PRIVATE = re.compile("[\ue000-\uf8ff]")
_PICTURE_FONT = re.compile(r"(?i)dings|dingbats|MT Extra|Euclid (?:Symbol|Extra|Math)")


def as_shown(text: str, font: str) -> str:
    """A sign that only its font could name is `GARBLED`."""
    if font.lower() in ("symbol", "symbolmt", "symbol mt"):
        codes = (ord(char) - _PRIVATE_START * bool(_PRIVATE.match(char)) for char in text)
        return "".join(
            _SIGNS.get(code, char if code > 0xFF else GARBLED)
            for code, char in zip(codes, text, strict=True)
        )
    return re.sub(r"\S" if _PICTURE_FONT.search(font) else _PRIVATE, GARBLED, text)

"""A new value, in the style of the number that it replaces."""

import re
from decimal import Decimal

from brenner_lint.matching.signs import TO_SUPERSCRIPT
from brenner_lint.quantities.reading import Quantity

_PARTS = re.compile(r"(?P<digits>.*?)(?P<rest>[eE].*|\s?[x×*·]\s?10.*|\s[a-z]+)?", re.DOTALL)


def written_like(value: Decimal, old: str, quantity: Quantity) -> str:
    parts = _PARTS.fullmatch(old)
    assert parts
    digits, rest = parts["digits"], parts["rest"] or ""
    fraction = re.search(r"([.·])([0-9]+)\Z|(,)([0-9]{1,2})\Z", digits)
    point, places = (fraction[1] or ",", len(fraction[2] or fraction[4])) if fraction else (".", 0)
    if rest and not rest.strip().isalpha():  # a power of ten
        mantissa, _, power = f"{value:.{places}e}".replace("+", "").partition("e")
        return mantissa + (
            rest[0] + power if rest[0] in "eE" else f" × 10{power.translate(TO_SUPERSCRIPT)}"
        )
    scaled = value / quantity.step.scaleb(places) if rest else value
    separator = re.search(r"[0-9]([,\s])[0-9]{3}", digits)
    marks = {ord(","): separator[1] if separator else "", ord("."): point}
    return f"{scaled:,.{places}f}".translate(marks) + rest
